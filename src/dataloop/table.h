/* A hash table in memory from an allocator. It keeps a walk from visiting a shared type twice. */
#ifndef DLOOP_TABLE_H
#define DLOOP_TABLE_H

#include "dataloop/type.h"

struct key {
    const dloop_type *type, *other; /* type is never NULL */
    int64_t numbers[3];
};

struct entry {
    struct key key;
    union {
        int64_t numbers[2];
        const void *pointer;
    };
};

struct table {
    const dloop_allocator *allocator;
    struct entry *entries;
    size_t count, room;
};

/* Entries may move when one is added. */
const struct entry *dloopi_look_up(const struct table *table, const struct key *key);

/* The key must be new. Errors: DLOOP_ERR_NOMEM. */
int dloopi_remember(struct table *table, const struct entry *entry);

static inline void release_table(struct table *table)
{
    dloopi_release(table->allocator, table->entries);
}

#endif
