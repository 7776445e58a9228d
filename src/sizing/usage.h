/* The bytes that each derived datatype carried. A program may make new types for ever, so a full
 * table drops its lighter half. */
#ifndef SIZING_USAGE_H
#define SIZING_USAGE_H

#include "datatype.h"

struct carried {
    int64_t bytes, packed, blocks;
    struct datatype type; /* only its identity, until a table that saw the type is merged in */
};

enum { MAX_USAGES = 4096 };

struct usages {
    struct map by_identity; /* of struct carried */
    bool trimmed;
};

/* Begins at 1, and counts the times that any table was trimmed. */
extern _Atomic uint64_t usage_era;

struct carried *usages_insert(struct usages *usages, uint64_t identity);
void usages_describe(struct usages *usages, const struct datatype *type);

/* The figures of a datatype, at 0 if it is new. NULL if memory ran out. */
static inline struct carried *usages_get(struct usages *usages, uint64_t identity)
{
    const struct map_slot *slot = map_find(&usages->by_identity, identity);
    return USUALLY(slot) ? slot->pointer : usages_insert(usages, identity);
}

/* Sees to it that some table has the description of a type, which may be freed before its bytes
 * are booked. That takes a copy only once in each era. */
static inline void usages_introduce(struct usages *usages, struct datatype *type)
{
    if (RARELY(type->introduced != usage_era)) {
        type->introduced = usage_era;
        usages_describe(usages, type);
    }
}

void usages_add(struct usages *usages, const struct carried *more);

/* Returns how many there are. */
size_t usages_heaviest_first(const struct usages *usages, struct carried *order[MAX_USAGES]);

void usages_clear(struct usages *usages);

double carried_mean_run(const struct carried *carried);

#endif
