/* Follows requests through the calls that start, complete and free them. Such a call begins with
 * watch_requests() and ends with one of the functions that take its result. */
#ifndef SIZING_WATCH_H
#define SIZING_WATCH_H

#include "operation.h"

bool watch_grow(struct watch *watch, int count);

/* Once the host has freed a request, another thread can get the same handle. So with threads, the
 * operations are claimed before the call. Without, only those that it completed are looked up. */
static inline void watch_requests(struct call *call, int count, MPI_Request requests[])
{
    struct watch *watch = &call->watch;
    bool usable =
        requests && count > 0 && (USUALLY(count <= watch->room) || watch_grow(watch, count));
    watch->count = usable ? count : 0;
    watch->requests = requests;
    watch->claimed = pending_threaded;
    for (int i = 0; i < watch->count; i++)
        watch->entries[i] =
            (struct watched){requests[i], watch->claimed ? pending_of(requests[i]) : NULL};
}

/* The array to give the host: the program's, or ours in place of MPI_STATUSES_IGNORE. */
MPI_Status *watch_statuses(struct call *call, MPI_Status statuses[]);

/* Until MPI_Cancel is first called, statuses need not be asked about it. */
extern atomic_bool ever_cancelled;

/* The operation of a request, the first time that it is asked for. */
static inline struct pending *watch_claim(struct watch *watch, int index)
{
    if (index < 0 || index >= watch->count)
        return NULL;
    struct watched *entry = &watch->entries[index];
    struct pending *operation = watch->claimed ? entry->claim : pending_of(entry->before);
    *entry = (struct watched){MPI_REQUEST_NULL, NULL};
    return operation;
}

/* Under the handle that the request has now, since Open MPI may replace it at a start. */
static inline void watch_keep(struct call *call, int index, struct pending *operation)
{
    operation_keep(call, REQUEST_KEY(call->watch.requests[index]), operation);
}

static inline bool was_cancelled(const struct pending *operation, const MPI_Status *status)
{
    int cancelled = 0;
    if (RARELY(ever_cancelled) && operation->active && operation->transfer.is_message)
        PMPI_Test_cancelled(status, &cancelled);
    return cancelled;
}

/* status is NULL if the request failed. */
static inline void watch_settle(struct call *call, int index, const MPI_Status *status)
{
    struct pending *operation = watch_claim(&call->watch, index);
    if (!operation)
        return;
    operation_complete(call, operation, status && was_cancelled(operation, status) ? NULL : status);
    if (operation->persistent && call->watch.requests[index] != MPI_REQUEST_NULL)
        watch_keep(call, index, operation);
    else
        operation_free(call, operation);
}

/* Returns the claims that are left. A failing call may free requests that it does not name. */
void watch_sweep(struct call *call);

static inline void watch_finish(struct call *call, int result)
{
    if (call->watch.claimed || result != MPI_SUCCESS)
        watch_sweep(call);
}

void watch_started(struct call *call, int result);
void watch_freed(struct call *call, int result);

/* Whether the call was refused for its arguments, so that it completed and wrote nothing. */
bool watch_is_refusal(int error);

/* flag and index are NULL for a call that has no such argument. */
static inline void watch_completed_one(struct call *call, int result, const int *flag,
                                       const int *index, const MPI_Status *status)
{
    if (USUALLY(result == MPI_SUCCESS) ? !flag || *flag : !watch_is_refusal(result))
        watch_settle(call, index ? *index : 0, result == MPI_SUCCESS ? status : NULL);
    watch_finish(call, result);
}

/* Likewise flag and indices. Returns the result to give the program. */
int watch_completed_many(struct call *call, int result, const int *flag, const int *done,
                         const int indices[], const MPI_Status statuses[]);

#endif
