/* The two ways to tell whether a type covers a byte twice: by its shape, and by its runs. */
#ifndef DLOOP_OVERLAP_H
#define DLOOP_OVERLAP_H

#include "dataloop/type.h"

/* A set of bytes, measured from its lowest. It is count copies of a child, stride bytes apart, or
 * count pieces, or else solid. */
struct shape {
    int64_t width;
    int64_t count, stride;
    const struct shape *child;
    struct shape *older; /* the one allocated before it */
    struct piece {
        int64_t low;   /* ascending */
        int64_t reach; /* the highest byte of this piece and of those before it */
        const struct shape *shape;
    } pieces[];
};

static inline bool is_solid(const struct shape *shape)
{
    return !shape->count;
}

/* Each repeat on the way down to a solid at least doubles the size, and there are two sides. */
enum { MAX_TERMS = 2 * 64 };

/* Stands for any multiple of stride, from 0 to most times it. */
struct term {
    uint64_t stride, most;
};

struct search {
    int64_t steps_left;
    int term_count;
    struct term terms[MAX_TERMS];
    /* The terms by rising stride, each with what it and the lesser ones add up to and divide by. */
    struct sum {
        struct term term;
        uint64_t reach, divisor;
    } sums[MAX_TERMS];
};

/* Whether two shapes share a byte, when b's highest lies distance above a's lowest. Also true if
 * the search has run out of steps, which leaves steps_left negative. */
bool dloopi_shapes_meet(struct search *search, const struct shape *a, const struct shape *b,
                        uint64_t distance);

/* Errors of both: DLOOP_ERR_NOMEM. The first gives up after about that many steps. */
int dloopi_overlap_by_shape(const dloop_type *type, const dloop_allocator *allocator, int64_t steps,
                            dloop_overlap *overlap);
int dloopi_overlap_by_runs(const dloop_type *type, const dloop_allocator *allocator,
                           dloop_overlap *overlap);

#endif
