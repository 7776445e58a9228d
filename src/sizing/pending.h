/* The operations that have a request, by handle. Any thread may complete one, so the table is
 * shared, in shards that are locked only if several threads may call MPI at once. */
#ifndef SIZING_PENDING_H
#define SIZING_PENDING_H

#include <sched.h>

#include "transfer.h"

/* Whoever takes it out of the table owns it. */
struct pending {
    struct transfer transfer;
    struct flow *shares;
    MPI_Comm comm; /* of a persistent operation */
    bool persistent;
    bool active; /* its arguments' figures are booked, and its completion is still to come */
};

enum { SHARD_BITS = 6, SHARDS = 1 << SHARD_BITS };

extern struct shard {
    _Alignas(64) struct map operations;
    atomic_bool locked;
} pending_shards[SHARDS];

extern atomic_bool pending_threaded;

/* A shard is held for a few nanoseconds, far less than a mutex would take. */
static inline struct shard *shard_lock(uint64_t key)
{
    struct shard *shard = &pending_shards[hash_key(key) >> (32 - SHARD_BITS)];
    while (pending_threaded && atomic_exchange_explicit(&shard->locked, true, memory_order_acquire))
        sched_yield();
    return shard;
}

static inline void shard_unlock(struct shard *shard)
{
    atomic_store_explicit(&shard->locked, false, memory_order_release);
}

/* Enters an operation. Returns the one that had its key before, if any, or the operation itself if
 * memory ran out. */
static inline struct pending *pending_put(uint64_t key, struct pending *operation)
{
    struct shard *shard = shard_lock(key);
    struct map_slot *slot = map_enter(&shard->operations, key);
    struct pending *displaced = slot ? slot->pointer : operation;
    if (slot)
        slot->pointer = operation;
    shard_unlock(shard);
    return displaced;
}

/* Removes and returns the operation, or NULL. */
static inline struct pending *pending_take(uint64_t key)
{
    struct shard *shard = shard_lock(key);
    struct pending *operation = map_take(&shard->operations, key);
    shard_unlock(shard);
    return operation;
}

static inline struct pending *pending_of(MPI_Request request)
{
    return request == MPI_REQUEST_NULL ? NULL : pending_take(REQUEST_KEY(request));
}

#endif
