#include "pending.h"

#include <pthread.h>

enum { SHARD_BITS = 6, SHARDS = 1 << SHARD_BITS };

atomic_bool pending_threaded;

/* uthash frees a table when it falls empty, so each begins with an anchor that stays. */
static struct shard {
    _Alignas(64) pthread_mutex_t lock;
    struct pending *table;
} shards[SHARDS] = {[0 ... SHARDS - 1] = {PTHREAD_MUTEX_INITIALIZER, NULL}};

static struct shard *shard_of(uint64_t key)
{
    return &shards[hash_key(key) >> (32 - SHARD_BITS)];
}

static inline struct pending *take(struct shard *shard, uint64_t key)
{
    struct pending *operation;
    TABLE_FIND(shard->table, key, operation);
    if (operation)
        HASH_DEL(shard->table, operation);
    return operation;
}

static __attribute__((noinline)) void add_anchor(struct shard *shard)
{
    struct pending *anchor = calloc(1, sizeof *anchor);
    if (anchor)
        TABLE_ADD(shard->table, anchor);
}

struct pending *pending_put(struct pending *operation)
{
    struct shard *shard = shard_of(operation->key);
    bool threaded = pending_threaded;
    if (threaded)
        pthread_mutex_lock(&shard->lock);
    if (!shard->table)
        add_anchor(shard);
    struct pending *displaced = take(shard, operation->key);
    TABLE_ADD(shard->table, operation);
    if (threaded)
        pthread_mutex_unlock(&shard->lock);
    return displaced;
}

struct pending *pending_take(uint64_t key)
{
    struct shard *shard = shard_of(key);
    bool threaded = pending_threaded;
    if (threaded)
        pthread_mutex_lock(&shard->lock);
    struct pending *operation = take(shard, key);
    if (threaded)
        pthread_mutex_unlock(&shard->lock);
    return operation;
}

void pending_drain(void (*visit)(void *context, struct pending *operation), void *context)
{
#define VISIT(operation) visit(context, operation)
    for (int i = 0; i < SHARDS; i++)
        TABLE_CLEAR(shards[i].table, VISIT);
}
