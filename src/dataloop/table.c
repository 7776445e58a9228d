#include "dataloop/table.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static bool same_key(const struct key *a, const struct key *b)
{
    return a->type == b->type && a->other == b->other &&
           !memcmp(a->numbers, b->numbers, sizeof a->numbers);
}

/* The key's entry, or the empty one where it belongs. */
static struct entry *place_of(const struct table *table, const struct key *key)
{
    uint64_t hash = mix(mix(0, (uintptr_t)key->type), (uintptr_t)key->other);
    for (size_t i = 0; i < sizeof key->numbers / sizeof *key->numbers; i++)
        hash = mix(hash, (uint64_t)key->numbers[i]);
    for (;; hash++) {
        struct entry *entry = &table->entries[hash & (table->room - 1)];
        if (!entry->key.type || same_key(&entry->key, key))
            return entry;
    }
}

const struct entry *dloopi_look_up(const struct table *table, const struct key *key)
{
    const struct entry *entry = table->count ? place_of(table, key) : NULL;
    return entry && entry->key.type ? entry : NULL;
}

static bool grow(struct table *table)
{
    struct table grown = {table->allocator, NULL, table->count, table->room ? 2 * table->room : 16};
    size_t bytes;
    if (__builtin_mul_overflow(grown.room, sizeof *grown.entries, &bytes) ||
        !(grown.entries = dloopi_allocate(table->allocator, bytes)))
        return false;
    memset(grown.entries, 0, bytes);
    for (size_t i = 0; i < table->room; i++)
        if (table->entries[i].key.type)
            *place_of(&grown, &table->entries[i].key) = table->entries[i];
    release_table(table);
    *table = grown;
    return true;
}

int dloopi_remember(struct table *table, const struct entry *entry)
{
    if (table->count >= table->room / 4 * 3 && !grow(table))
        return DLOOP_ERR_NOMEM;
    *place_of(table, &entry->key) = *entry;
    table->count++;
    return DLOOP_OK;
}
