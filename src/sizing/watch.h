/* Follows requests through the calls that start, complete and free them. Such a call begins with
 * watch_requests() and ends with one of the functions that take its result. */
#ifndef SIZING_WATCH_H
#define SIZING_WATCH_H

#include "call.h"

void watch_requests(struct call *call, int count, MPI_Request requests[]);

/* The array to give the host: the program's, or ours in place of MPI_STATUSES_IGNORE. */
MPI_Status *watch_statuses(struct call *call, MPI_Status statuses[]);

void watch_started(struct call *call, int result);
void watch_freed(struct call *call, int result);

/* flag, index and indices are NULL for a call that has no such argument. The second returns
 * the result to give the program. */
void watch_completed_one(struct call *call, int result, const int *flag, const int *index,
                         const MPI_Status *status);
int watch_completed_many(struct call *call, int result, const int *flag, const int *done,
                         const int indices[], const MPI_Status statuses[]);

/* From now on, statuses are asked whether their operation was cancelled. */
void watch_cancellations(void);

#endif
