/* Builds the shape of a type from the inside out, and stops at the first two parts that meet. */
#include "dataloop/overlap.h"
#include "dataloop/table.h"

#include <stdlib.h>

enum { STEPS_PER_BLOCK = 16 };

/* The functions that return a shape return NULL to stop, and take NULL for a child. */
struct builder {
    struct table known; /* the shape of some copies of a type */
    struct shape *newest;
    bool out_of_memory;
    struct search search;
};

static struct shape *new_shape(struct builder *b, int64_t width, int64_t pieces)
{
    struct shape *shape = NULL;
    size_t bytes;
    if (!__builtin_mul_overflow(pieces, sizeof *shape->pieces, &bytes) && bytes < PTRDIFF_MAX)
        shape = dloopi_allocate(b->known.allocator, sizeof *shape + bytes);
    b->out_of_memory = !shape;
    if (shape) {
        *shape = (struct shape){.width = width, .older = b->newest};
        b->newest = shape;
    }
    return shape;
}

/* Copies overlap if and only if the first meets one of the others. */
static const struct shape *repeat(struct builder *b, int64_t count, int64_t stride,
                                  const struct shape *child)
{
    if (!child || count == 1)
        return child;
    stride = magnitude(stride);
    struct shape *shape = stride ? new_shape(b, (count - 1) * stride + child->width, 0) : NULL;
    if (!shape || (is_solid(child) && stride == child->width))
        return shape;
    shape->count = count;
    shape->stride = stride;
    shape->child = child;
    if (stride >= child->width)
        return shape;
    const struct shape others = {shape->width - stride, count - 1, stride, child, NULL};
    return dloopi_shapes_meet(&b->search, child, &others, (uint64_t)shape->width - 1) ? NULL
                                                                                      : shape;
}

/* The width of a shape without its outer repeats that step by whole rows. */
static int64_t width_in_row(const struct shape *shape, int64_t row)
{
    int64_t width = shape->width;
    for (; shape->child; shape = shape->child)
        if (shape->stride % row == 0)
            width -= (shape->count - 1) * shape->stride;
    return width;
}

static bool fits_in_row(const struct shape *list, int64_t row)
{
    for (const struct piece *piece = list->pieces; piece < list->pieces + list->count; piece++)
        if (piece->low + width_in_row(piece->shape, row) > row)
            return false;
    return true;
}

/* Pieces may be columns of a matrix, which all span each other but can only meet if they do so
 * within a row. Returns the shortest such row, or one longer than any stride. */
static int64_t row_of(const struct shape *list)
{
    int64_t row = INT64_MAX;
    for (const struct shape *shape = list->pieces[0].shape; shape->child; shape = shape->child)
        if (shape->stride < row && fits_in_row(list, shape->stride))
            row = shape->stride;
    return row;
}

static bool pieces_meet(struct builder *b, const struct shape *list)
{
    const struct piece *end = list->pieces + list->count;
    const int64_t row = row_of(list);
    for (const struct piece *one = list->pieces; one < end; one++) {
        const int64_t width = width_in_row(one->shape, row);
        for (const struct piece *next = one + 1; next < end && next->low - one->low < width; next++)
            if (dloopi_shapes_meet(&b->search, one->shape, next->shape,
                                   (uint64_t)(next->low - one->low + next->shape->width - 1)))
                return true;
    }
    return false;
}

static int by_low(const void *a, const void *b)
{
    int64_t x = ((const struct piece *)a)->low, y = ((const struct piece *)b)->low;
    return (x > y) - (x < y);
}

/* Sorts the pieces and checks them. Equal ones, evenly spaced, are a repeat. */
static const struct shape *arrange(struct builder *b, struct shape *list)
{
    struct piece *pieces = list->pieces;
    bool ascending = true, even = true;
    for (int64_t i = 1; i < list->count; i++)
        ascending &= pieces[i - 1].low <= pieces[i].low;
    if (!ascending)
        qsort(pieces, (size_t)list->count, sizeof *pieces, by_low);
    const int64_t stride = list->count > 1 ? pieces[1].low : 0;
    for (int64_t i = 0, reach = 0; i < list->count; i++) {
        pieces[i].reach = reach = greater(reach, pieces[i].low + pieces[i].shape->width - 1);
        even &= !i ||
                (pieces[i].shape == pieces[0].shape && pieces[i].low - pieces[i - 1].low == stride);
    }
    if (even)
        return repeat(b, list->count, stride, pieces[0].shape);
    return pieces_meet(b, list) ? NULL : list;
}

static const struct shape *shape_of(struct builder *b, const dloop_type *type, int64_t copies);

static const struct shape *shape_of_list(struct builder *b, const dloop_type *type)
{
    const struct blocks *blocks = &type->blocks;
    struct shape *list = new_shape(b, type->true_ub - type->true_lb, blocks->count);
    if (!list)
        return NULL;
    b->search.steps_left += STEPS_PER_BLOCK * blocks->count;
    for (int64_t i = 0; i < blocks->count; i++) {
        const dloop_type *child = block_child(blocks, i);
        int64_t length = block_length(blocks, i);
        if (!length || !child->size)
            continue;
        struct piece *piece = &list->pieces[list->count++];
        int64_t lowest = block_displacement(blocks, i) + lesser(0, (length - 1) * child->extent);
        piece->low = lowest + child->true_lb - type->true_lb;
        if (!(piece->shape = shape_of(b, child, length)))
            return NULL;
    }
    return arrange(b, list);
}

static const struct shape *shape_of_item(struct builder *b, const dloop_type *type)
{
    const struct blocks *blocks = &type->blocks;
    if (type->size > type->true_ub - type->true_lb)
        return NULL;
    if (type->runs == 1)
        return new_shape(b, type->size, 0);
    if (blocks->displacements || blocks->children)
        return shape_of_list(b, type);
    return repeat(b, blocks->count, blocks->stride, shape_of(b, blocks->child, blocks->length));
}

static const struct shape *shape_of(struct builder *b, const dloop_type *type, int64_t copies)
{
    struct entry entry = {.key = {.type = type, .numbers = {copies}}};
    const struct entry *known = dloopi_look_up(&b->known, &entry.key);
    if (known)
        return known->pointer;
    entry.pointer = copies == 1 ? shape_of_item(b, type)
                                : repeat(b, copies, type->extent, shape_of(b, type, 1));
    if (entry.pointer && dloopi_remember(&b->known, &entry))
        b->out_of_memory = true;
    return b->out_of_memory ? NULL : entry.pointer;
}

int dloopi_overlap_by_shape(const dloop_type *type, const dloop_allocator *allocator, int64_t steps,
                            dloop_overlap *overlap)
{
    struct builder b = {.known = {.allocator = allocator}, .search = {.steps_left = steps}};
    *overlap = shape_of_item(&b, type)   ? DLOOP_OVERLAP_NO
               : b.search.steps_left < 0 ? DLOOP_OVERLAP_UNKNOWN
                                         : DLOOP_OVERLAP_YES;
    while (b.newest) {
        struct shape *older = b.newest->older;
        dloopi_release(allocator, b.newest);
        b.newest = older;
    }
    release_table(&b.known);
    return b.out_of_memory ? DLOOP_ERR_NOMEM : DLOOP_OK;
}
