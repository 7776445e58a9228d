/* What the parts of the worker share: the layout being timed, and the ways to move it. */
#ifndef BENCH_WORKER_H
#define BENCH_WORKER_H

#include <dataloop.h>
#include <err.h>

/* The room of each buffer. bench/workers.py makes a file of three times as much. */
#define BUFFER_BYTES ((int64_t)1 << 30)

#define INLINE static inline __attribute__((always_inline))

typedef struct region {
    char *start;
    int64_t bytes;
} region;

typedef struct layout {
    const char *name;
    dloop_type *type;
    int64_t count, bytes;
    char *user, *packed; /* user is where the type's offsets count from */
    region span;         /* the pages of the user's buffer that hold the data */
    char *spare;         /* for the target of a copy, or a list of runs */
    char *target;        /* lies in spare as user lies in span */
    dloop_type *strided; /* one item with the same signature; NULL for a mixed one */
    int64_t listed;      /* runs in spare */
    struct prepared *prepared;
} layout;

/* Where a method leaves its result. */
typedef enum output { NOTHING, PACKED, USER, TARGET, STRIDED, RUN_LIST } output;

typedef struct method {
    const char *name;
    void (*step)(void *context);
    output output;
    /* Optional. Does what is not to be timed, and returns the context for step, or NULL if the
     * method does not serve this layout. Without it, the context is the layout. */
    void *(*prepare)(layout *);
} method;

/* Each list ends with a method that has no name. */
extern const method engine_methods[], host_methods[], floor_methods[], hand_methods[],
    hand_sum_methods[];

/* Zeroed memory that lasts until the next layout. Then release, if given, is called on it. */
void *scratch(int64_t count, size_t size, void (*release)(void *));

/* Ends the worker if an engine call failed. Inline, since it is timed with the call. */
INLINE void must(int error)
{
    if (error)
        errx(1, "%s", dloop_strerror(error));
}

#endif
