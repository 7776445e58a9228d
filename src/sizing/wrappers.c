/* Defines each MPI function in the table of calls. */
#define _GNU_SOURCE
#include <dlfcn.h>

#include "call.h"
#include "collectives.h"
#include "handles.h"
#include "operation.h"
#include "rules.h"
#include "watch.h"

const char *const function_names[FUNCTIONS] = {
#define WRAP(name, ...) #name,
#include "forms.h"
};

/* Programs make these by the million. With all their steps inlined, the transfer stays in
 * registers. */
__attribute__((flatten)) __typeof__(MPI_Send) MPI_Send;
__attribute__((flatten)) __typeof__(MPI_Isend) MPI_Isend;
__attribute__((flatten)) __typeof__(MPI_Recv) MPI_Recv;
__attribute__((flatten)) __typeof__(MPI_Irecv) MPI_Irecv;
__attribute__((flatten)) __typeof__(MPI_Wait) MPI_Wait;

/* The definition that follows ours in the search order, or the host's if that came before. */
static void *next_definition(enum function function, void *host)
{
    static void *_Atomic known[FUNCTIONS];
    void *next = atomic_load_explicit(&known[function], memory_order_relaxed);
    if (!next) {
        next = dlsym(RTLD_NEXT, function_names[function]);
        next = next ? next : host;
        atomic_store_explicit(&known[function], next, memory_order_relaxed);
    }
    return next;
}

#define PROFILED(name) P##name
#define NEXT(name) ((__typeof__(&P##name))next_definition(FUNCTION_##name, (void *)P##name))

/* EACH(f, (a, b), (c, d)) is f(a, b), f(c, d). */
#define EACH(f, ...)                                                                               \
    PASTE(EACH, FOURTEENTH(__VA_ARGS__, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1))(f, __VA_ARGS__)
#define FOURTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, ...) n
#define EACH1(f, first) f first
#define EACH2(f, first, ...) f first, EACH1(f, __VA_ARGS__)
#define EACH3(f, first, ...) f first, EACH2(f, __VA_ARGS__)
#define EACH4(f, first, ...) f first, EACH3(f, __VA_ARGS__)
#define EACH5(f, first, ...) f first, EACH4(f, __VA_ARGS__)
#define EACH6(f, first, ...) f first, EACH5(f, __VA_ARGS__)
#define EACH7(f, first, ...) f first, EACH6(f, __VA_ARGS__)
#define EACH8(f, first, ...) f first, EACH7(f, __VA_ARGS__)
#define EACH9(f, first, ...) f first, EACH8(f, __VA_ARGS__)
#define EACH10(f, first, ...) f first, EACH9(f, __VA_ARGS__)
#define EACH11(f, first, ...) f first, EACH10(f, __VA_ARGS__)
#define EACH12(f, first, ...) f first, EACH11(f, __VA_ARGS__)
#define EACH13(f, first, ...) f first, EACH12(f, __VA_ARGS__)
#define DECLARE(type, name) type name
#define PASS(type, name) name

#define WRAP(name, via, before, after, ...)                                                        \
    EXPORT int name(EACH(DECLARE, __VA_ARGS__))                                                    \
    {                                                                                              \
        struct call *call = call_enter(FUNCTION_##name);                                           \
        if (!call)                                                                                 \
            return via(name)(EACH(PASS, __VA_ARGS__));                                             \
        before;                                                                                    \
        int returned = via(name)(EACH(PASS, __VA_ARGS__));                                         \
        int result = call_outcome(call, returned);                                                 \
        after;                                                                                     \
        return call_leave(call, HOST_FORGETS_HANDLED_ERRORS ? returned : result);                  \
    }
#include "forms.h"
