/* Counting the runs of a plain dataloop without visiting them. */
#ifndef DLOOP_RUNS_H
#define DLOOP_RUNS_H

#include "compiler/program.h"

/* Fills in runs, end and the run marks of a loop whose children have theirs. Mark k is the number
 * of runs that begin in the first k * RUN_MARK_SPACING children. */
void dloopi_index_runs(struct loop *loop);

/* The runs that begin in the first `bytes` bytes of a loop; bytes is positive. */
int64_t dloopi_runs_within(const struct loop *loop, int64_t bytes);

/* Where in the packed stream a run begins. The loop has that run. */
int64_t dloopi_run_start(const struct loop *loop, int64_t run);

#endif
