/* libdataloop-size: the bytes out of and in to each MPI call. Linking or preloading the library is
 * enough to get a report (docs/sizing.md). This header is for building a profiler of your own. */
#ifndef DATALOOP_SIZE_H
#define DATALOOP_SIZE_H

#include <stdbool.h>
#include <stdint.h>

#include <dataloop.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Each hook is optional. It runs on the thread that called MPI, so under MPI_THREAD_MULTIPLE
 * several run at once. function is a static string, such as "MPI_Isend". MPI calls that a hook
 * makes are neither counted nor hooked. */
typedef struct dloop_size_hooks {
    /* Around each wrapped call, unless MPI_Pcontrol has paused counting. result is the call's
     * error code. nanoseconds is the time between the two hooks, or 0 while timing is off. */
    void (*enter)(void *context, const char *function);
    void (*leave)(void *context, const char *function, int result, int64_t nanoseconds);

    /* Whenever traffic is booked; total is in + out. function is the one that created the
     * operation: "MPI_Irecv" is reported from inside MPI_Wait, and "MPI_Send_init" from inside
     * each MPI_Start. Negative figures take back an operation that failed or was cancelled. */
    void (*report)(void *context, const char *function, int64_t total, int64_t in, int64_t out);

    void *context;
} dloop_size_hooks;

/* Replaces the hooks; NULL removes them. Any thread may do so at any time, also before MPI_Init.
 * A call keeps the hooks that it began with, and *hooks must stay valid until such calls end. */
void dloop_size_set_hooks(const dloop_size_hooks *hooks);

/* Times calls from now on, or stops. Timing is off unless DATALOOP_TIMING is 1. */
void dloop_size_set_timing(bool on);

/* Pairs the rank of the largest size with that of the smallest, the second largest with the second
 * smallest, and so on, and sets partners[r] to the partner of rank r. Of two equal sizes, the lower
 * rank's counts as the larger. With an odd number of ranks, the middle one is its own partner.
 * It takes O(n log n) time and makes no MPI call.
 *
 * Returns DLOOP_OK, or leaves partners untouched and returns
 *   DLOOP_ERR_COUNT  ranks is negative;
 *   DLOOP_ERR_ARG    ranks is positive and an array is NULL;
 *   DLOOP_ERR_NOMEM  allocation failed. */
int dloop_size_pair(int ranks, const int64_t sizes[], int partners[]);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
