/* The one timing routine of the benchmarks. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

typedef enum cache_state { WARM, COLD } cache_state;

/* The nanoseconds of one call of step, in the best of a few batches. A warm batch repeats the
 * call for at least 0.2 ms. A cold batch is one call, after everything was pushed out of the
 * caches: data, code and the type's tables. */
double best_ns(void (*step)(void *context), void *context, cache_state cache);

#endif
