/* Random descriptions. Purely random numbers would nearly always overlap and never touch, so
 * most blocks are laid out one after another, as real ones are, and the rest go anywhere. */
#include "reference.h"

#include <stdlib.h>

struct generator {
    ref_random *random;
    ref_limits limits;
};

static ref_type *generate(struct generator *g, int depth);

static ref_map bounds_of(const ref_type *d)
{
    ref_map map = ref_type_map(d, 1);
    ref_map_free(&map);
    map.entries = NULL;
    return map;
}

static dloop_basic random_basic(struct generator *g)
{
    int64_t basic = ref_between(g->random, 0, DLOOP_BASIC_COUNT - 1);
    while (!(g->limits.basics >> basic & 1))
        basic = (basic + 1) % DLOOP_BASIC_COUNT;
    return (dloop_basic)basic;
}

/* Mostly 1 to usual, seldom 0, and seldom up to rare. */
static int64_t random_count(ref_random *random, int64_t usual, int64_t rare)
{
    if (ref_one_in(random, 24))
        return 0;
    return ref_between(random, 1, ref_one_in(random, 6) ? rare : usual);
}

/* The distance to the block after one of `length` steps of `unit`. */
static int64_t random_step(ref_random *random, int64_t length, int64_t unit)
{
    if (ref_one_in(random, 3))
        return length * unit;
    if (ref_one_in(random, 8))
        return ref_between(random, -length - 2, length + 2) * unit + ref_between(random, -3, 3);
    if (ref_one_in(random, 4))
        return length * unit + ref_between(random, 1, ref_one_in(random, 40) ? 9000 : 70);
    return (length + ref_between(random, 1, 3)) * unit;
}

static int64_t random_origin(ref_random *random)
{
    return ref_one_in(random, 3) ? ref_between(random, -40, 40) : 0;
}

/* Fills the lists. Some have equal lengths, and some equal steps too. */
static void lay_out_list(ref_random *random, ref_type *d, int64_t unit)
{
    bool equal = !d->blocklens || ref_one_in(random, 3), even = equal && ref_one_in(random, 3);
    int64_t length = random_count(random, 3, 12), at = random_origin(random);
    int64_t step = random_step(random, length, unit), sign = ref_one_in(random, 8) ? -1 : 1;
    if (!d->blocklens)
        d->blocklen = length;
    for (int64_t i = 0; i < d->count; i++) {
        length = equal ? length : random_count(random, 3, 12);
        if (d->blocklens)
            d->blocklens[i] = length;
        d->displacements[i] = sign * at;
        at += even ? step : random_step(random, length, unit);
    }
    if (ref_one_in(random, equal ? 3 : 10))
        ref_shuffle(random, d->displacements, d->count);
}

static void lay_out_subarray(ref_random *random, ref_type *d)
{
    for (int64_t i = 0; i < d->count; i++) {
        d->sizes[i] = ref_between(random, 1, d->count > 2 ? 5 : 12);
        d->subsizes[i] = ref_between(random, 1, d->sizes[i]);
        d->starts[i] = ref_between(random, 0, d->sizes[i] - d->subsizes[i]);
    }
}

static void lay_out_darray(ref_random *random, ref_type *d)
{
    d->size = 1;
    for (int64_t i = 0; i < d->count; i++) {
        int64_t how = ref_between(random, DLOOP_DISTRIBUTE_BLOCK, DLOOP_DISTRIBUTE_NONE);
        d->distributions[i] = how;
        d->gsizes[i] = ref_between(random, 1, d->count > 2 ? 5 : 14);
        d->psizes[i] = how == DLOOP_DISTRIBUTE_NONE ? 1 : ref_between(random, 1, 3);
        int64_t least = how == DLOOP_DISTRIBUTE_BLOCK ? (d->gsizes[i] - 1) / d->psizes[i] + 1 : 1;
        bool given = how != DLOOP_DISTRIBUTE_NONE && ref_one_in(random, 2);
        d->dargs[i] = given ? least + ref_between(random, 0, 2) : DLOOP_DEFAULT_DARG;
        d->size *= d->psizes[i];
    }
    d->rank = ref_between(random, 0, d->size - 1);
}

static void lay_out(ref_random *random, ref_type *d, const ref_map *old)
{
    bool in_bytes = d->combiner == DLOOP_COMBINER_HVECTOR ||
                    d->combiner == DLOOP_COMBINER_HINDEXED ||
                    d->combiner == DLOOP_COMBINER_HINDEXED_BLOCK;
    int64_t unit = in_bytes ? old->extent : 1;
    if (d->combiner == DLOOP_COMBINER_SUBARRAY || d->combiner == DLOOP_COMBINER_DARRAY) {
        d->order = ref_one_in(random, 2) ? DLOOP_ORDER_FORTRAN : DLOOP_ORDER_C;
        (d->combiner == DLOOP_COMBINER_DARRAY ? lay_out_darray : lay_out_subarray)(random, d);
    } else if (d->combiner == DLOOP_COMBINER_VECTOR || d->combiner == DLOOP_COMBINER_HVECTOR) {
        d->blocklen = random_count(random, 2, 12);
        d->stride = random_step(random, d->blocklen, unit);
        d->stride *= ref_one_in(random, 6) ? -1 : 1;
    } else if (d->combiner == DLOOP_COMBINER_RESIZED) {
        d->lb = random_origin(random);
        /* An extent of one element interleaves the copies, as in a transpose. */
        bool narrow = old->count && ref_one_in(random, 4);
        d->extent = narrow ? old->size / old->count : random_step(random, 1, old->true_extent);
        d->extent *= ref_one_in(random, 8) ? -1 : 1;
    } else if (d->displacements) {
        lay_out_list(random, d, unit);
    }
}

static ref_type *wrap(struct generator *g, dloop_combiner combiner, ref_type *child)
{
    ref_map old = bounds_of(child);
    bool array = combiner == DLOOP_COMBINER_SUBARRAY || combiner == DLOOP_COMBINER_DARRAY;
    int64_t count =
        array ? ref_between(g->random, 1, 3) : random_count(g->random, 5, old.count > 16 ? 9 : 80);
    ref_type *d = ref_new(combiner, combiner >= DLOOP_COMBINER_RESIZED ? 0 : count);
    d->children[0] = child;
    lay_out(g->random, d, &old);
    return d;
}

static dloop_combiner random_combiner(ref_random *random, dloop_combiner last)
{
    return (dloop_combiner)ref_between(random, DLOOP_COMBINER_CONTIGUOUS, last);
}

/* A member is new, or an earlier one again, or built on an earlier one. */
static ref_type *random_member(struct generator *g, const ref_type *d, int64_t i, int depth)
{
    if (i == 0 || !ref_one_in(g->random, 3))
        return generate(g, (int)ref_between(g->random, 0, depth));
    ref_type *earlier = ref_share(d->children[ref_between(g->random, 0, i - 1)]);
    if (depth == 0 || !ref_one_in(g->random, 3))
        return earlier;
    return wrap(g, random_combiner(g->random, DLOOP_COMBINER_HVECTOR), earlier);
}

static ref_type *random_struct(struct generator *g, int depth)
{
    ref_type *d = ref_new(DLOOP_COMBINER_STRUCT, random_count(g->random, 4, depth > 1 ? 5 : 14));
    int64_t at = random_origin(g->random);
    for (int64_t i = 0; i < d->count; i++) {
        d->children[i] = random_member(g, d, i, depth - 1);
        ref_map member = bounds_of(d->children[i]);
        d->blocklens[i] = random_count(g->random, 2, 9);
        d->displacements[i] = at - member.true_lb;
        at += random_step(g->random, d->blocklens[i], member.extent);
    }
    if (ref_one_in(g->random, 10))
        ref_shuffle(g->random, d->displacements, d->count);
    return d;
}

static bool within_limits(const struct generator *g, const ref_type *d)
{
    ref_map m = bounds_of(d);
    int64_t bounds[] = {m.lb, m.lb + m.extent, m.true_lb, m.true_lb + m.true_extent};
    bool within = m.count <= g->limits.entries;
    for (int i = 0; i < LENGTH(bounds); i++)
        within &= llabs(bounds[i]) <= g->limits.reach;
    return within;
}

static ref_type *generate(struct generator *g, int depth)
{
    ref_type *d;
    if (depth == 0) {
        d = ref_new(DLOOP_COMBINER_NAMED, 0);
        d->basic = random_basic(g);
        return d;
    }
    dloop_combiner combiner = random_combiner(g->random, DLOOP_COMBINER_DUP);
    if (combiner == DLOOP_COMBINER_STRUCT || ref_one_in(g->random, 6))
        d = random_struct(g, depth);
    else
        d = wrap(g, combiner, generate(g, depth - 1));
    while (d->child_count && !within_limits(g, d)) {
        ref_type *child = ref_share(d->children[0]);
        ref_free(d);
        d = child;
    }
    return d;
}

ref_type *ref_random_type(ref_random *random, ref_limits limits)
{
    struct generator g = {random,
                          {limits.depth ? limits.depth : 4, limits.entries ? limits.entries : 2000,
                           limits.reach ? limits.reach : 1 << 20,
                           limits.basics ? limits.basics : UINT64_MAX}};
    if (ref_one_in(random, 3)) /* operations need a single predefined type */
        g.limits.basics = UINT64_C(1) << random_basic(&g);
    return generate(&g, (int)ref_between(random, 1, g.limits.depth));
}
