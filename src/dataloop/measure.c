/* The standard's type-map formulas, applied to a type's blocks without unrolling them. */
#include "dataloop/build.h"
#include "dataloop/survey.h"

/* Where the copies of one child lie, by the offsets of their origins. */
struct spread {
    int64_t copies;
    bool too_many;       /* to count, which only matters if they hold data */
    int64_t low, high;   /* in memory */
    int64_t first, last; /* in packed order */
    bool overflow;       /* of one of those four */
    uint64_t joins;      /* copies whose first byte follows the last byte of the one before */
    bool negative;       /* some length is */
};

/* The bounds of the markers, and faults. The type itself gathers what concerns its data. */
struct tally {
    int64_t lb, ub;
    bool marked, markers_overflow, overflow, negative;
};

/* How far apart the origins of two copies are when they join. */
static uint64_t joining_distance(const dloop_type *child)
{
    return (uint64_t)child->end - (uint64_t)child->first;
}

static uint64_t joins_inside(const dloop_type *child, int64_t copies, int64_t blocks)
{
    return joining_distance(child) == (uint64_t)child->extent ? (uint64_t)(copies - blocks) : 0;
}

/* One block, at offset 0. */
static inline struct spread spread_block(const dloop_type *child, int64_t length)
{
    struct spread s = {.negative = length < 0};
    if (length <= 0)
        return s;
    s.copies = length;
    s.last = times(length - 1, child->extent, &s.overflow);
    s.low = lesser(0, s.last);
    s.high = greater(0, s.last);
    s.joins = joins_inside(child, length, 1);
    return s;
}

/* Repeats a block at count offsets, of which the first and last are given and the extremes. */
static inline void repeat_block(struct spread *s, int64_t count, int64_t first, int64_t last,
                                int64_t one_extreme, int64_t other_extreme)
{
    s->copies = times(s->copies, count, &s->too_many);
    s->joins *= (uint64_t)count;
    s->first = first;
    s->last = plus(s->last, last, &s->overflow);
    s->low = plus(s->low, lesser(one_extreme, other_extreme), &s->overflow);
    s->high = plus(s->high, greater(one_extreme, other_extreme), &s->overflow);
}

static struct spread spread_strided(const struct blocks *b)
{
    struct spread s = spread_block(b->child, b->length);
    if (!s.copies || !b->count)
        return (struct spread){.negative = s.negative};
    bool blocks_join = (uint64_t)b->stride - (uint64_t)s.last == joining_distance(b->child);
    int64_t last = plus(b->first, times(b->count - 1, b->stride, &s.overflow), &s.overflow);
    repeat_block(&s, b->count, b->first, last, b->first, last);
    s.joins += blocks_join ? (uint64_t)b->count - 1 : 0;
    return s;
}

static struct spread spread_equal_blocks(const struct blocks *b)
{
    struct spread s = spread_block(b->child, b->length);
    if (!s.copies || !b->count)
        return (struct spread){.negative = s.negative};
    const int64_t *at = b->displacements, count = b->count, unit = b->unit;
    const uint64_t distance = joining_distance(b->child) + (uint64_t)s.last;
    const uint64_t step = unit == -1 ? -distance : unit ? (uint64_t)((int64_t)distance / unit) : 0;
    const struct survey list = dloopi_survey(at, count, step);
    bool overflow = false;
    repeat_block(&s, count, times(at[0], unit, &overflow), times(at[count - 1], unit, &overflow),
                 times(list.low, unit, &overflow), times(list.high, unit, &overflow));
    s.overflow |= overflow;
    if (step * (uint64_t)unit == distance) /* else no whole number of units joins two blocks */
        s.joins += unit ? list.steps : (uint64_t)count - 1;
    return s;
}

static struct spread spread_unequal_blocks(const struct blocks *b)
{
    struct spread s = {.low = INT64_MAX, .high = INT64_MIN};
    const uint64_t distance = joining_distance(b->child);
    const int64_t extent = b->child->extent;
    int64_t blocks = 0;
    for (int64_t i = 0; i < b->count; i++) {
        int64_t length = b->lengths[i];
        if (length <= 0) {
            s.negative |= length < 0;
            continue;
        }
        int64_t at = times(b->displacements[i], b->unit, &s.overflow);
        if (blocks++)
            s.joins += (uint64_t)at - (uint64_t)s.last == distance;
        else
            s.first = at;
        s.last = plus(at, times(length - 1, extent, &s.overflow), &s.overflow);
        s.low = lesser(s.low, extent < 0 ? s.last : at);
        s.high = greater(s.high, extent < 0 ? at : s.last);
        s.copies = plus(s.copies, length, &s.too_many);
    }
    if (!s.too_many)
        s.joins += joins_inside(b->child, s.copies, blocks);
    return s;
}

static inline void add_markers(struct tally *tally, const dloop_type *child, const struct spread *s)
{
    bool overflow = s->overflow;
    tally->lb = lesser(tally->lb, plus(s->low, child->lb, &overflow));
    tally->ub = greater(tally->ub, plus(s->high, child->lb + child->extent, &overflow));
    /* The markers that set no bound must fit too. */
    plus(s->high, child->lb, &overflow);
    plus(s->low, child->lb + child->extent, &overflow);
    tally->marked = true;
    tally->markers_overflow |= overflow;
}

/* Returns whether all of it fits. */
static inline bool add_data(dloop_type *type, const dloop_type *child, const struct spread *s)
{
    bool overflow = s->overflow || s->too_many, external_overflow = false;
    int64_t low = plus(s->low, child->true_lb, &overflow);
    int64_t high = plus(s->high, child->true_ub, &overflow);
    int64_t size = plus(type->size, times(s->copies, child->size, &overflow), &overflow);
    if (overflow)
        return false;
    int64_t first = s->first + child->first;
    if (type->size) {
        type->runs -= first == type->end;
        low = lesser(low, type->true_lb);
        high = greater(high, type->true_ub);
    } else {
        type->first = first;
    }
    type->period = !type->size || type->period == child->period ? child->period : type;
    type->size = size;
    type->true_lb = low;
    type->true_ub = high;
    type->end = s->last + child->end;
    type->runs += s->copies * child->runs - (int64_t)s->joins;
    type->elements += s->copies * child->elements;
    type->basics |= child->basics;
    type->alignment = (int)greater(type->alignment, child->alignment);
    int64_t external = times(s->copies, child->external_size, &external_overflow);
    external_overflow |= external < 0 || type->external_size < 0;
    external = plus(type->external_size, external, &external_overflow);
    type->external_size = external_overflow ? -1 : external;
    return true;
}

static inline void add_copies(dloop_type *type, struct tally *tally, const dloop_type *child,
                              const struct spread *s)
{
    tally->negative |= s->negative;
    if (!s->copies && !s->too_many)
        return;
    if (child->marked)
        add_markers(tally, child, s);
    if (child->size && !add_data(type, child, s))
        tally->overflow = true;
}

static void add_members(dloop_type *type, struct tally *tally)
{
    const struct blocks *b = &type->blocks;
    for (int64_t i = 0; i < b->count; i++) {
        int64_t at = b->displacements[i];
        struct spread s = spread_block(b->children[i], b->lengths[i]);
        repeat_block(&s, 1, at, at, at, at);
        add_copies(type, tally, b->children[i], &s);
    }
}

static int measure_data(dloop_type *type, struct tally *tally)
{
    const struct blocks *b = &type->blocks;
    *tally = (struct tally){.lb = INT64_MAX, .ub = INT64_MIN, .negative = b->count < 0};
    type->size = type->true_lb = type->true_ub = type->first = type->end = 0;
    type->runs = type->elements = type->external_size = 0;
    type->basics = 0;
    type->period = NULL;
    type->alignment = 1;
    if (b->children) {
        add_members(type, tally);
    } else if (!tally->negative) {
        struct spread s = b->lengths         ? spread_unequal_blocks(b)
                          : b->displacements ? spread_equal_blocks(b)
                                             : spread_strided(b);
        add_copies(type, tally, b->child, &s);
    }
    minus(type->true_ub, type->true_lb, &tally->overflow);
    return tally->negative ? DLOOP_ERR_COUNT : tally->overflow ? DLOOP_ERR_OVERFLOW : DLOOP_OK;
}

static int set_bounds(dloop_type *type, int64_t lb, int64_t extent, bool marked, bool overflow)
{
    type->lb = lb;
    type->extent = extent;
    type->marked = marked;
    plus(lb, extent, &overflow);
    return overflow ? DLOOP_ERR_OVERFLOW : DLOOP_OK;
}

int dloopi_measure(dloop_type *type)
{
    struct tally tally;
    int error = measure_data(type, &tally);
    if (error)
        return error;
    bool overflow = tally.markers_overflow;
    int64_t span = type->true_ub - type->true_lb;
    int64_t padding = -span & (type->alignment - 1); /* the standard's epsilon */
    int64_t extent =
        tally.marked ? minus(tally.ub, tally.lb, &overflow) : plus(span, padding, &overflow);
    return set_bounds(type, tally.marked ? tally.lb : type->true_lb, extent, tally.marked,
                      overflow);
}

int dloopi_measure_within(dloop_type *type, int64_t lb, int64_t extent)
{
    struct tally tally;
    int error = measure_data(type, &tally);
    return error ? error : set_bounds(type, lb, extent, true, false);
}
