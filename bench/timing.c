#include "timing.h"

#include <math.h>
#include <stdatomic.h>
#include <stddef.h>
#include <string.h>
#include <time.h>

#define MIN_BATCH_NS 2e5
#define ENOUGH_NS 2e7
enum { WARM_BATCHES = 5, COLD_BATCHES = 2, LINE = 64, EVICT_BYTES = 160 << 20 };

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Only reads, so that the timed call has no dirty lines to write back. */
static void evict(void)
{
    static char ballast[EVICT_BYTES];
    const volatile char *bytes = ballast;
    if (!bytes[0])
        memset(ballast, 1, sizeof ballast);
    for (size_t i = 0; i < sizeof ballast; i += LINE)
        (void)bytes[i];
    now_ns(); /* The clock is no part of what should be cold. */
}

static double batch_ns(void (*step)(void *), void *context, long repeats)
{
    const double start = now_ns();
    for (long i = 0; i < repeats; i++)
        step(context);
    atomic_thread_fence(memory_order_seq_cst); /* Stores count until they are done. */
    return now_ns() - start;
}

double best_ns(void (*step)(void *context), void *context, cache_state cache)
{
    long repeats = 1;
    while (batch_ns(step, context, repeats) < MIN_BATCH_NS && cache == WARM)
        repeats *= 2;

    const int batches = cache == WARM ? WARM_BATCHES : COLD_BATCHES;
    double best = INFINITY;
    const double start = now_ns();
    for (int i = 0; i < batches && now_ns() - start < ENOUGH_NS; i++) {
        if (cache == COLD)
            evict();
        const double ns = batch_ns(step, context, repeats);
        best = ns < best ? ns : best;
    }
    return best / (double)repeats;
}
