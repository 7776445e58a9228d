#include "usage.h"

#include <stddef.h>

_Atomic uint64_t usage_era = 1;

/* A type that is posted and has carried nothing yet weighs one item, which it is about to carry. */
static int64_t weight(const struct carried *carried)
{
    int64_t bytes = carried->bytes + carried->packed;
    return bytes ? bytes : carried->type.size;
}

static int heaviest_first(const void *first, const void *second)
{
    const struct carried *a = *(struct carried *const *)first,
                         *b = *(struct carried *const *)second;
    if (weight(a) != weight(b))
        return weight(a) > weight(b) ? -1 : 1;
    return (a->type.identity > b->type.identity) - (a->type.identity < b->type.identity);
}

size_t usages_heaviest_first(const struct usages *usages, struct carried *order[MAX_USAGES])
{
    size_t count = 0;
    MAP_EACH (&usages->by_identity, slot)
        order[count++] = slot->pointer;
    qsort(order, count, sizeof(struct carried *), heaviest_first);
    return count;
}

/* The order is on the heap, since the program's threads may have small stacks. */
static bool drop_lighter_half(struct usages *usages)
{
    struct carried **order = noted(calloc(MAX_USAGES, sizeof(struct carried *)));
    if (!order)
        return false;
    size_t count = usages_heaviest_first(usages, order);
    for (size_t place = count / 2; place < count; place++)
        free(map_take(&usages->by_identity, order[place]->type.identity));
    free(order);
    usages->trimmed = true;
    usage_era++;
    return true;
}

struct carried *usages_insert(struct usages *usages, uint64_t identity)
{
    if (usages->by_identity.used == MAX_USAGES && !drop_lighter_half(usages))
        return NULL;
    struct carried *carried = noted(calloc(1, sizeof *carried));
    struct map_slot *slot = carried ? map_enter(&usages->by_identity, identity) : NULL;
    if (!slot) {
        free(carried);
        return NULL;
    }
    carried->type.identity = identity;
    slot->pointer = carried;
    return carried;
}

void usages_describe(struct usages *usages, const struct datatype *type)
{
    struct carried *carried = usages_get(usages, type->identity);
    if (carried && type->size)
        memcpy(&carried->type, type, offsetof(struct datatype, identity));
}

void usages_clear(struct usages *usages)
{
    MAP_EACH (&usages->by_identity, slot)
        free(slot->pointer);
    map_clear(&usages->by_identity);
}

void usages_add(struct usages *usages, const struct carried *more)
{
    usages_describe(usages, &more->type);
    struct carried *sum = usages_get(usages, more->type.identity);
    if (!sum)
        return;
    sum->bytes += more->bytes;
    sum->packed += more->packed;
    sum->blocks += more->blocks;
}

/* Runs are linear in items and blocks, so they need no counter of their own. */
double carried_mean_run(const struct carried *carried)
{
    const struct datatype *type = &carried->type;
    double bytes = (double)(carried->bytes + carried->packed), blocks = (double)carried->blocks;
    double runs = bytes / (double)type->size * (double)(type->runs - type->joined) +
                  blocks * (double)type->joined;
    if (!type->runs || blocks < 1)
        return 0;
    return bytes / (runs > blocks ? runs : blocks);
}
