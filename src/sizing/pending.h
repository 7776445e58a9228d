/* The operations that have a request, by handle. Any thread may complete one, so the table is
 * shared, in shards that are locked only if the program may call MPI from several threads at once.
 */
#ifndef SIZING_PENDING_H
#define SIZING_PENDING_H

#include "transfer.h"

/* One allocation, which whoever takes it out of the table owns. */
struct pending {
    uint64_t key;
    UT_hash_handle hh;
    MPI_Comm comm; /* of a persistent operation */
    bool persistent;
    bool active; /* its arguments' figures are booked, and its completion is still to come */
    struct transfer transfer;
    struct share shares[];
};

extern atomic_bool pending_threaded;

/* Enters an operation, and returns the one that had its key before, if any. */
struct pending *pending_put(struct pending *operation);

/* Removes and returns the operation, or NULL. */
struct pending *pending_take(uint64_t key);

/* Empties the table into visit. No other thread may be inside a wrapper. */
void pending_drain(void (*visit)(void *context, struct pending *operation), void *context);

#endif
