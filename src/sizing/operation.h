/* When a transfer is booked: its arguments' figures at each start, its status's at completion. */
#ifndef SIZING_OPERATION_H
#define SIZING_OPERATION_H

#include "call.h"
#include "pending.h"

/* The call's transfer is over, has begun, or is a persistent one that waits to be started. */
void operation_done(struct call *call, const MPI_Status *status);
void operation_begun(struct call *call, uint64_t key);
void operation_prepared(struct call *call, uint64_t key, MPI_Comm comm);

/* Completes the file's split collective, and books it to the call that ends it. */
void operation_split_ended(struct call *call, uint64_t key, int result, const MPI_Status *status);

/* These work on an operation that was taken out of the table. */

void operation_start(struct call *call, struct pending *operation);

/* status is NULL if the operation failed or was cancelled. */
void operation_complete(struct call *call, struct pending *operation, const MPI_Status *status);

/* Puts it back in the table. */
void operation_keep(struct call *call, struct pending *operation);

/* Frees it. If it is active it keeps what was booked, and what its status would tell is unknown. */
void operation_abandon(struct ledger *ledger, struct pending *operation);

#endif
