/* Once a program's error handler has returned, MPICH 5 returns success. The rules would then trust
 * arguments that it refused, so each handler gets a relay in front that notes the error. */
#include "call.h"

#if HOST_FORGETS_HANDLED_ERRORS

/* A handler gets no context, so each distinct function needs a relay of its own. */
enum { RELAYS = 16 };
typedef void handler_fn(void *object, int *error, ...);
static handler_fn *_Atomic handlers[RELAYS];

static void relay(int slot, void *object, int *error)
{
    struct call *call = this_thread;
    if (call && call->busy) {
        call->raised = *error;
        call->special = true;
    }
    handlers[slot](object, error, NULL, 0);
}

// clang-format off
#define EACH_SLOT(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) \
                     f(8) f(9) f(10) f(11) f(12) f(13) f(14) f(15)
#define DEFINE_RELAY(slot) \
    static void relay##slot(void *object, int *error, ...) { relay(slot, object, error); }
#define NAME_RELAY(slot) relay##slot,
EACH_SLOT(DEFINE_RELAY)
static handler_fn *const relays[RELAYS] = {EACH_SLOT(NAME_RELAY)};
// clang-format on

static handler_fn *relay_for(handler_fn *handler)
{
    for (int slot = 0; handler && slot < RELAYS; slot++) {
        handler_fn *holder = NULL;
        if (atomic_compare_exchange_strong(&handlers[slot], &holder, handler) || holder == handler)
            return relays[slot];
    }
    return handler;
}

#define CREATE_ERRHANDLER(Kind)                                                                    \
    EXPORT int MPI_##Kind##_create_errhandler(MPI_##Kind##_errhandler_function *function,          \
                                              MPI_Errhandler *handler)                             \
    {                                                                                              \
        return PMPI_##Kind##_create_errhandler(                                                    \
            (MPI_##Kind##_errhandler_function *)relay_for((handler_fn *)function), handler);       \
    }
CREATE_ERRHANDLER(Comm)
CREATE_ERRHANDLER(Win)
CREATE_ERRHANDLER(File)

#endif
