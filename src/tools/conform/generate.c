/* Random types, rich in what most tests leave out: empty, backward, odd and overlapping parts. */
#include "types.h"

enum { MAX_BLOCKS = 5, MAX_DIMENSIONS = 3, MAX_SIZE = 1 << 15, MAX_REACH = 1 << 18 };

/* A constructor call in the making. */
struct call {
    uint64_t *state;
    int64_t integers[4 + 4 * MAX_BLOCKS], count;
};

/* SplitMix64. */
int64_t random_between(uint64_t *state, int64_t low, int64_t high)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return low + (int64_t)((z ^ z >> 31) % (uint64_t)(high - low + 1));
}

static bool one_in(uint64_t *state, int64_t n)
{
    return random_between(state, 1, n) == 1;
}

static int64_t add(struct call *call, int64_t value)
{
    return call->integers[call->count++] = value;
}

static int64_t some(uint64_t *state, int64_t most)
{
    return one_in(state, 12) ? 0 : random_between(state, 1, most);
}

/* Now and then long enough for an MPI's vector kernels and fragments. */
static int64_t repeats(uint64_t *state)
{
    return some(state, one_in(state, 10) ? 200 : 4);
}

/* Mostly just clear of `least`, so that most types may be received into. */
static int64_t step(uint64_t *state, int64_t least, int64_t unit)
{
    int64_t distance = one_in(state, 5) ? random_between(state, 0, 3) * unit
                                        : least + random_between(state, 0, 2) * unit;
    if (unit > 1 && one_in(state, 4))
        distance += random_between(state, 1, 2) == 1 ? unit / 2 : 1;
    return one_in(state, 4) ? -distance : distance;
}

/* Blocks one after another, in bytes or in extents, of which some change places. */
static void add_blocks(struct call *call, bool one_length, bool bytes, int64_t n,
                       const dloop_type *const types[], bool one_type)
{
    add(call, n);
    const int64_t *lengths = call->integers + call->count;
    for (int64_t i = 0; i < (one_length ? 1 : n); i++)
        add(call, some(call->state, 3));
    int64_t *offsets = call->integers + call->count;
    int64_t next =
        one_in(call->state, 3) ? random_between(call->state, -4, 4) * (bytes ? 8 : 1) : 0;
    for (int64_t i = 0; i < n; i++) {
        const dloop_type *type = types[one_type ? 0 : i];
        int64_t unit = bytes ? dloop_type_alignment(type) : 1;
        next +=
            (unit - next % unit) % unit + (one_in(call->state, 2) ? step(call->state, 0, unit) : 0);
        add(call, next);
        next += lengths[one_length ? 0 : i] * (bytes ? dloop_type_extent(type) : 1);
    }
    if (n > 1 && one_in(call->state, 3)) {
        int64_t other = random_between(call->state, 1, n - 1), first = offsets[0];
        offsets[0] = offsets[other];
        offsets[other] = first;
    }
}

static void add_subarray(struct call *call)
{
    int64_t n = add(call, random_between(call->state, 1, MAX_DIMENSIONS));
    int64_t *sizes = call->integers + 1, *subsizes = sizes + n, *starts = subsizes + n;
    for (int64_t i = 0; i < n; i++) {
        sizes[i] = random_between(call->state, 1, 5);
        subsizes[i] = random_between(call->state, 1, sizes[i]);
        starts[i] = random_between(call->state, 0, sizes[i] - subsizes[i]);
    }
    call->count += 3 * n;
    add(call, random_between(call->state, DLOOP_ORDER_C, DLOOP_ORDER_FORTRAN));
}

static void add_darray(struct call *call)
{
    int64_t n = random_between(call->state, 1, MAX_DIMENSIONS), size = 1;
    int64_t *gsizes = call->integers + 3, *distributions = gsizes + n, *dargs = distributions + n,
            *psizes = dargs + n;
    for (int64_t i = 0; i < n; i++) {
        gsizes[i] = random_between(call->state, 1, 7);
        distributions[i] =
            random_between(call->state, DLOOP_DISTRIBUTE_BLOCK, DLOOP_DISTRIBUTE_NONE);
        bool whole = distributions[i] == DLOOP_DISTRIBUTE_NONE;
        dargs[i] = whole || one_in(call->state, 2) ? DLOOP_DEFAULT_DARG
                                                   : random_between(call->state, 1, 4);
        psizes[i] = whole ? 1 : random_between(call->state, 1, 3);
        size *= psizes[i];
    }
    add(call, size);
    add(call, random_between(call->state, 0, size - 1));
    add(call, n);
    call->count += 4 * n;
    add(call, random_between(call->state, DLOOP_ORDER_C, DLOOP_ORDER_FORTRAN));
}

static void add_integers(struct call *call, dloop_combiner combiner, int64_t blocks,
                         const dloop_type *const types[])
{
    uint64_t *state = call->state;
    int64_t extent = dloop_type_extent(types[0]), alignment = dloop_type_alignment(types[0]),
            length;
    switch (combiner) {
    case DLOOP_COMBINER_CONTIGUOUS:
        add(call, repeats(state));
        break;
    case DLOOP_COMBINER_VECTOR:
    case DLOOP_COMBINER_HVECTOR:
        add(call, repeats(state));
        length = add(call, some(state, 3));
        add(call, combiner == DLOOP_COMBINER_VECTOR ? step(state, length, 1)
                                                    : step(state, length * extent, alignment));
        break;
    case DLOOP_COMBINER_SUBARRAY:
        add_subarray(call);
        break;
    case DLOOP_COMBINER_DARRAY:
        add_darray(call);
        break;
    case DLOOP_COMBINER_RESIZED:
        add(call, one_in(state, 2) ? 0 : step(state, 0, alignment));
        add(call, step(state, extent, alignment));
        break;
    case DLOOP_COMBINER_DUP:
        break;
    default:
        add_blocks(call,
                   combiner == DLOOP_COMBINER_INDEXED_BLOCK ||
                       combiner == DLOOP_COMBINER_HINDEXED_BLOCK,
                   combiner != DLOOP_COMBINER_INDEXED && combiner != DLOOP_COMBINER_INDEXED_BLOCK,
                   blocks, types, combiner != DLOOP_COMBINER_STRUCT);
    }
}

static dloop_type *random_basic(uint64_t *state)
{
    static const dloop_basic common[] = {DLOOP_CHAR,   DLOOP_CHAR,          DLOOP_SHORT,
                                         DLOOP_INT,    DLOOP_INT,           DLOOP_FLOAT,
                                         DLOOP_DOUBLE, DLOOP_DOUBLE_COMPLEX};
    dloop_basic basic = one_in(state, 5)
                            ? (dloop_basic)random_between(state, 0, DLOOP_BASIC_COUNT - 1)
                            : common[random_between(state, 0, sizeof common / sizeof *common - 1)];
    return dloop_type_retain(dloop_type_basic(basic == DLOOP_PACKED ? DLOOP_BYTE : basic));
}

static bool is_small(const dloop_type *type)
{
    return dloop_type_size(type) <= MAX_SIZE && dloop_type_true_extent(type) <= MAX_REACH &&
           dloop_type_extent(type) <= MAX_REACH && dloop_type_extent(type) >= -MAX_REACH;
}

static dloop_type *random_nest(uint64_t *state, int64_t depth)
{
    if (depth == 0)
        return random_basic(state);
    dloop_combiner combiner =
        one_in(state, 8)
            ? DLOOP_COMBINER_STRUCT
            : (dloop_combiner)random_between(state, DLOOP_COMBINER_CONTIGUOUS, DLOOP_COMBINER_DUP);
    int64_t blocks = some(state, MAX_BLOCKS),
            type_count = combiner == DLOOP_COMBINER_STRUCT ? blocks : 1;
    const dloop_type *types[MAX_BLOCKS] = {random_nest(state, depth - 1)};
    for (int64_t i = 1; i < type_count; i++)
        types[i] = random_nest(state, random_between(state, 0, depth - 1));

    struct call call = {.state = state};
    add_integers(&call, combiner, blocks, types);
    dloop_type *type = NULL;
    dloop_type_create(&(dloop_contents){combiner, call.count, type_count, call.integers, types},
                      &type);
    if (!type || !is_small(type)) {
        dloop_type_free(type);
        type = dloop_type_retain(types[0]);
    }
    for (int i = 0; i < MAX_BLOCKS; i++)
        dloop_type_free(types[i]);
    return type;
}

dloop_type *random_type(uint64_t *state)
{
    return random_nest(state, random_between(state, 1, 4));
}
