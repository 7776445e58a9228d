#include "usage.h"

enum { MAX_USAGES = 4096 };

/* A type that is posted and has carried nothing yet weighs one item, which it is about to carry. */
static int64_t weight(const struct carried *carried)
{
    int64_t bytes = carried->bytes + carried->packed;
    return bytes ? bytes : carried->type.size;
}

static int heaviest_first(const struct usage *a, const struct usage *b)
{
    int64_t first = weight(&a->carried), second = weight(&b->carried);
    if (first != second)
        return first > second ? -1 : 1;
    return a->key < b->key ? -1 : 1;
}

void usages_sort(struct usages *usages)
{
    HASH_SORT(usages->table, heaviest_first);
}

static void drop_lighter_half(struct usages *usages)
{
    usages_sort(usages);
    struct usage *usage = usages->table, *next;
    HASH_CLEAR(hh, usages->table);
    for (int place = 0; usage; usage = next, place++) {
        next = usage->hh.next;
        if (place < MAX_USAGES / 2)
            TABLE_ADD(usages->table, usage);
        else
            free(usage);
    }
    usages->trimmed = true;
}

static __attribute__((noinline)) struct usage *insert(struct usages *usages, uint64_t identity)
{
    if (HASH_COUNT(usages->table) == MAX_USAGES)
        drop_lighter_half(usages);
    struct usage *usage = noted(calloc(1, sizeof *usage));
    if (usage) {
        usage->key = usage->carried.type.identity = identity;
        TABLE_ADD(usages->table, usage);
    }
    return usage;
}

struct carried *usages_get(struct usages *usages, uint64_t identity, const struct datatype *type)
{
    struct usage *usage;
    TABLE_FIND(usages->table, identity, usage);
    if (!usage)
        usage = insert(usages, identity);
    if (!usage)
        return NULL;
    if (type && !usage->carried.type.size)
        usage->carried.type = *type;
    return &usage->carried;
}

void usages_add(struct usages *usages, const struct carried *more)
{
    struct carried *sum = usages_get(usages, more->type.identity, &more->type);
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
