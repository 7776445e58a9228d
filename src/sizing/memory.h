/* Allocation and hash tables. Running out of memory loses figures, never the program's run. */
#ifndef SIZING_MEMORY_H
#define SIZING_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* Set once any figure was lost, and stated in the report. */
extern atomic_bool figures_lost;

/* Returns the result of an allocation, and notes if it failed. */
static inline void *noted(void *memory)
{
    if (!memory)
        figures_lost = true;
    return memory;
}

/* Every table has a uint64_t key. Handles differ in few bits, so those are spread. */
static inline uint32_t hash_key(uint64_t key)
{
    return (uint32_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

#define HASH_FUNCTION(key, length, hash) ((hash) = hash_key(*(const uint64_t *)(key)))
#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#define TABLE_FIND(table, wanted, entry) HASH_FIND(hh, table, &(wanted), sizeof(uint64_t), entry)

/* Frees the entry and sets it to NULL if there is no room for it. */
#define TABLE_ADD(table, entry)                                                                    \
    do {                                                                                           \
        HASH_ADD(hh, table, key, sizeof(uint64_t), entry);                                         \
        if (!noted((entry)->hh.tbl)) {                                                             \
            free(entry);                                                                           \
            (entry) = NULL;                                                                        \
        }                                                                                          \
    } while (0)

/* Empties the table, then passes each entry to release. */
#define TABLE_CLEAR(table, release)                                                                \
    do {                                                                                           \
        __typeof__(table) entry_ = (table), next_;                                                 \
        HASH_CLEAR(hh, table);                                                                     \
        for (; entry_; entry_ = next_) {                                                           \
            next_ = entry_->hh.next;                                                               \
            release(entry_);                                                                       \
        }                                                                                          \
    } while (0)

#endif
