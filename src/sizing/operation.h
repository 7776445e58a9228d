/* When a transfer is booked: its arguments' figures at each start, its status's at completion. */
#ifndef SIZING_OPERATION_H
#define SIZING_OPERATION_H

#include "call.h"

void operation_report(const struct call *call, enum function function, int64_t out, int64_t in);

/* Books the side if its figure comes from the arguments, and returns that figure. */
static inline int64_t book_argument(struct call *call, const struct transfer *t, enum side side,
                                    enum booking sign)
{
    if (t->sources[side] != FROM_ARGUMENTS)
        return 0;
    ledger_book_side(&call->ledger, t, side, t->flows[side].bytes, sign);
    return sign * t->flows[side].bytes;
}

/* MPI_Get_count is the quicker, up to 2 GiB. */
static inline int64_t status_bytes(const MPI_Status *status)
{
    int few;
    MPI_Count many;
    PMPI_Get_count(status, MPI_BYTE, &few);
    if (USUALLY(few != MPI_UNDEFINED))
        return few;
    PMPI_Get_elements_x(status, MPI_BYTE, &many);
    return many;
}

/* Books the side if its figure comes from the status, and returns that figure. */
static inline int64_t book_status(struct call *call, const struct transfer *t, enum side side,
                                  const MPI_Status *status)
{
    if (t->sources[side] != FROM_STATUS)
        return 0;
    int64_t bytes = status_bytes(status);
    /* More than there was room for is a truncation, which Open MPI's Testany does not report. */
    if (bytes < 0 || (t->is_message && bytes > t->flows[side].bytes))
        return 0;
    ledger_book_side(&call->ledger, t, side, bytes, BOOK);
    return bytes;
}

/* Books the arguments' figures with this sign, unless it is 0, and the status's, if given. */
static inline void book(struct call *call, const struct transfer *t, const struct flow shares[],
                        int sign, const MPI_Status *status)
{
    int64_t out = 0, in = 0;
    if (sign) {
        out += book_argument(call, t, SIDE_OUT, sign);
        in += book_argument(call, t, SIDE_IN, sign);
        if (t->share_count)
            ledger_book_shares(&call->ledger, shares, t->share_count, sign);
    }
    if (status) {
        out += book_status(call, t, SIDE_OUT, status);
        in += book_status(call, t, SIDE_IN, status);
    }
    if (RARELY(call->hooks) && !t->is_packing &&
        ((sign && transfer_has(t, FROM_ARGUMENTS)) || (status && transfer_has(t, FROM_STATUS))))
        operation_report(call, t->function, out, in);
}

/* A blocking call's transfer is over. status is NULL if the call has none. */
static inline void operation_done(struct call *call, const struct transfer *t,
                                  const MPI_Status *status)
{
    book(call, t, call->workspace.shares, BOOK, status);
}

/* If it is still active it keeps what was booked, and what its status would tell is unknown. */
void operation_abandon(struct call *call, struct pending *operation);

/* Frees one that is not active. */
static inline void operation_free(struct call *call, struct pending *operation)
{
    if (RARELY(operation->shares))
        free(operation->shares);
    if (call->spare_count < MAX_SPARES)
        call->spares[call->spare_count++] = operation;
    else
        free(operation);
}

/* Puts it in the table. A handle that is there already is one that all completed sends share, or
 * one whose completion we did not see. Either way its operation is over. */
static inline void operation_keep(struct call *call, uint64_t key, struct pending *operation)
{
    struct pending *displaced = pending_put(key, operation);
    if (RARELY(displaced))
        operation_abandon(call, displaced);
}

void operation_copy_shares(struct pending *operation);

/* A copy of the transfer that outlasts the call, or NULL if it moves nothing. */
static inline struct pending *operation_create(struct call *call, const struct transfer *t,
                                               bool persistent)
{
    if (!transfer_has(t, FROM_ARGUMENTS | FROM_STATUS))
        return NULL;
    struct pending *operation = USUALLY(call->spare_count) ? call->spares[--call->spare_count]
                                                           : noted(malloc(sizeof *operation));
    if (!operation)
        return NULL;
    transfer_copy(&operation->transfer, t);
    operation->shares = NULL;
    operation->persistent = persistent;
    operation->active = !persistent;
    if (t->share_count)
        operation_copy_shares(operation);
    return operation;
}

static inline void operation_begun(struct call *call, const struct transfer *t, uint64_t key)
{
    book(call, t, call->workspace.shares, BOOK, NULL);
    struct pending *operation = operation_create(call, t, false);
    if (operation)
        operation_keep(call, key, operation);
}

/* A persistent operation, which waits to be started. */
void operation_prepared(struct call *call, const struct transfer *t, uint64_t key, MPI_Comm comm);
void operation_start(struct call *call, struct pending *operation);
void operation_fail(struct call *call, struct pending *operation);

/* status is NULL if the operation failed or was cancelled. */
static inline void operation_complete(struct call *call, struct pending *operation,
                                      const MPI_Status *status)
{
    if (operation->active && status)
        book(call, &operation->transfer, NULL, 0, status);
    else if (operation->active)
        operation_fail(call, operation);
    operation->active = false;
}

/* Completes the file's split collective, and books it to the call that ends it. */
void operation_split_ended(struct call *call, uint64_t key, int result, const MPI_Status *status);

/* Abandons all that are in the table. ledger is optional. No thread may be inside a wrapper. */
void operations_abandon_all(struct ledger *ledger);

#endif
