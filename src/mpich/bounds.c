/* The lb and extent of stock MPICH, which are yaksa's. They depart from the standard thus:
 * - There are no markers: the bounds are the hull of the blocks' bounds, with data or without.
 * - A struct is padded if and only if its members are of different types.
 * - Constructors with one length for all blocks apply their formula to a length of 0 too. */
#include "layer.h"

struct hull {
    int64_t lb, ub;
    bool overflow;
};

bool layer_blocks_are_null(const struct blocks *blocks)
{
    if (blocks->combiner == DLOOP_COMBINER_CONTIGUOUS && blocks->length == 0)
        return true;
    if (!blocks->lengths)
        return blocks->count == 0 || dloop_type_size(block_type(blocks, 0)->engine) == 0;
    for (intptr_t i = 0; i < blocks->count; i++)
        if (blocks->lengths[i] > 0 && dloop_type_size(block_type(blocks, i)->engine) > 0)
            return false;
    return true;
}

bool layer_blocks_are_one_item(const struct blocks *blocks)
{
    return blocks->count == 1 && block_length(blocks, 0) == 1 &&
           (!blocks->displacements || blocks->displacements[0] == 0);
}

static bool counts_in_extents(dloop_combiner combiner)
{
    return combiner == DLOOP_COMBINER_VECTOR || combiner == DLOOP_COMBINER_INDEXED ||
           combiner == DLOOP_COMBINER_INDEXED_BLOCK;
}

static void add_block(struct hull *hull, const struct blocks *blocks, intptr_t i)
{
    const dloop_type *old = block_type(blocks, i)->engine;
    const int64_t extent = dloop_type_extent(old);
    int64_t start = blocks->displacements ? blocks->displacements[i] : 0, reach, lb, ub;

    if (!blocks->displacements)
        hull->overflow |= __builtin_mul_overflow(i, blocks->stride, &start);
    if (counts_in_extents(blocks->combiner))
        hull->overflow |= __builtin_mul_overflow(start, extent, &start);
    hull->overflow |= __builtin_add_overflow(start, dloop_type_lb(old), &lb);
    hull->overflow |= __builtin_add_overflow(lb, extent, &ub);

    int64_t *far_end = extent > 0 ? &ub : &lb;
    hull->overflow |= __builtin_mul_overflow(block_length(blocks, i) - 1, extent, &reach);
    hull->overflow |= __builtin_add_overflow(*far_end, reach, far_end);
    if (lb < hull->lb)
        hull->lb = lb;
    if (ub > hull->ub)
        hull->ub = ub;
}

static bool mixes_types(const struct blocks *blocks)
{
    for (intptr_t i = 1; blocks->types && i < blocks->count; i++)
        if (block_type(blocks, i)->identity != block_type(blocks, 0)->identity)
            return true;
    return false;
}

bool layer_bounds(const struct blocks *blocks, struct bounds *bounds)
{
    struct hull hull = {INT64_MAX, INT64_MIN, false};
    /* Of evenly spaced blocks, only the first and the last matter. */
    const intptr_t step = blocks->displacements || blocks->count == 1 ? 1 : blocks->count - 1;

    bounds->alignment = 1;
    for (uintptr_t at = 0; at < (uintptr_t)blocks->count; at += step) {
        const intptr_t i = (intptr_t)at;
        if (blocks->lengths && blocks->lengths[i] == 0)
            continue;
        add_block(&hull, blocks, i);
        if (block_type(blocks, i)->alignment > bounds->alignment)
            bounds->alignment = block_type(blocks, i)->alignment;
    }
    bounds->lb = hull.lb;
    if (hull.overflow || __builtin_sub_overflow(hull.ub, hull.lb, &bounds->extent))
        return false;

    const int64_t excess = mixes_types(blocks) ? bounds->extent % bounds->alignment : 0;
    return excess == 0 ||
           !__builtin_add_overflow(bounds->extent, bounds->alignment - excess, &bounds->extent);
}
