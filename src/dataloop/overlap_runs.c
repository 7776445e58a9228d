/* Lists all the runs of a type and sorts them. Offsets wrap, since only those of bytes must fit. */
#include "dataloop/overlap.h"
#include "dataloop/table.h"

#include <stdlib.h>

struct run {
    uint64_t start, end; /* from the true lb */
};

struct lister {
    struct table known; /* the first run and the origin of a copy of a type that is listed */
    struct run *runs;
    int64_t count;
};

static bool joins(const struct lister *l, uint64_t start)
{
    return l->count && l->runs[l->count - 1].end == start;
}

static void append(struct lister *l, uint64_t start, uint64_t end)
{
    if (joins(l, start))
        l->runs[l->count - 1].end = end;
    else
        l->runs[l->count++] = (struct run){start, end};
}

/* The earlier copy's outer runs may have joined their neighbours, so the type gives its ends. */
static void list_again(struct lister *l, const dloop_type *type, uint64_t origin,
                       const struct entry *earlier)
{
    const struct run *runs = l->runs + earlier->numbers[0];
    const uint64_t shift = origin - (uint64_t)earlier->numbers[1];
    for (int64_t i = 0; i < type->runs; i++)
        append(l, i ? runs[i].start + shift : origin + (uint64_t)type->first,
               i < type->runs - 1 ? runs[i].end + shift : origin + (uint64_t)type->end);
}

static int list_item(struct lister *l, const dloop_type *type, uint64_t origin);

static int list_blocks(struct lister *l, const struct blocks *b, uint64_t origin)
{
    int error = DLOOP_OK;
    for (int64_t i = 0; i < b->count && !error; i++) {
        const dloop_type *child = block_child(b, i);
        const int64_t length = block_length(b, i);
        if (!length || !child->size)
            continue;
        uint64_t at = origin + (uint64_t)block_displacement(b, i);
        if (dloop_type_is_contiguous(child, length))
            append(l, at + (uint64_t)child->first,
                   at + (uint64_t)child->first + (uint64_t)(length * child->size));
        else
            for (int64_t k = 0; k < length && !error; k++)
                error = list_item(l, child, at + (uint64_t)(k * child->extent));
    }
    return error;
}

static int list_item(struct lister *l, const dloop_type *type, uint64_t origin)
{
    const uint64_t start = origin + (uint64_t)type->first;
    if (type->runs == 1) {
        append(l, start, start + (uint64_t)type->size);
        return DLOOP_OK;
    }
    struct entry entry = {.key = {.type = type},
                          .numbers = {l->count - joins(l, start), (int64_t)origin}};
    const struct entry *earlier = dloopi_look_up(&l->known, &entry.key);
    if (earlier) {
        list_again(l, type, origin, earlier);
        return DLOOP_OK;
    }
    int error = list_blocks(l, &type->blocks, origin);
    return error ? error : dloopi_remember(&l->known, &entry);
}

static int by_start(const void *a, const void *b)
{
    uint64_t x = ((const struct run *)a)->start, y = ((const struct run *)b)->start;
    return (x > y) - (x < y);
}

int dloopi_overlap_by_runs(const dloop_type *type, const dloop_allocator *allocator,
                           dloop_overlap *overlap)
{
    struct lister l = {.known = {.allocator = allocator},
                       .runs = dloopi_allocate(allocator, (size_t)type->runs * sizeof *l.runs)};
    int error = l.runs ? list_item(&l, type, -(uint64_t)type->true_lb) : DLOOP_ERR_NOMEM;
    if (!error) {
        qsort(l.runs, (size_t)l.count, sizeof *l.runs, by_start);
        *overlap = DLOOP_OVERLAP_NO;
        for (int64_t i = 1; i < l.count; i++)
            if (l.runs[i].start < l.runs[i - 1].end)
                *overlap = DLOOP_OVERLAP_YES;
    }
    dloopi_release(allocator, l.runs);
    release_table(&l.known);
    return error;
}
