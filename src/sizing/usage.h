/* The bytes that each derived datatype carried. A program may make new types for ever, so a full
 * table drops its lighter half. */
#ifndef SIZING_USAGE_H
#define SIZING_USAGE_H

#include "datatype.h"

struct carried {
    int64_t bytes, packed, blocks;
    struct datatype type; /* only its identity, until a table that saw the type is merged in */
};

struct usage {
    uint64_t key;
    UT_hash_handle hh;
    struct carried carried;
};

struct usages {
    struct usage *table;
    bool trimmed;
};

/* The figures of a datatype, at 0 if it is new. type is optional. NULL if memory ran out. */
struct carried *usages_get(struct usages *usages, uint64_t identity, const struct datatype *type);

void usages_add(struct usages *usages, const struct carried *more);

/* Puts the heaviest first in the table's order. */
void usages_sort(struct usages *usages);

double carried_mean_run(const struct carried *carried);

#endif
