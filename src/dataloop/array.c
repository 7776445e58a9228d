/* Subarrays and distributed arrays, lowered to nests of parts. */
#include "dataloop/build.h"

/* The index of the dimension that varies i-th fastest. */
static int64_t dimension(int64_t i, int64_t ndims, dloop_order order)
{
    return order == DLOOP_ORDER_FORTRAN ? i : ndims - 1 - i;
}

static bool is_order(dloop_order order)
{
    return order == DLOOP_ORDER_C || order == DLOOP_ORDER_FORTRAN;
}

static bool lies_inside(int64_t ndims, const int64_t sizes[], const int64_t subsizes[],
                        const int64_t starts[])
{
    for (int64_t d = 0; d < ndims; d++)
        if (sizes[d] < 1 || subsizes[d] < 0 || starts[d] < 0 || starts[d] > sizes[d] - subsizes[d])
            return false;
    return ndims > 0;
}

/* Each dimension joins the blocks so far if it can, and else wraps them in a part. */
static int lower_subarray(dloop_type *type, int64_t ndims, const int64_t sizes[],
                          const int64_t subsizes[], const int64_t starts[], dloop_order order)
{
    dloop_type *part = type + 1;
    struct blocks b = {.count = 1, .length = 1, .child = type->contents.types[0]};
    int64_t stride = b.child->extent, first = 0, whole = stride;
    bool overflow = false, empty = !b.child->size;
    for (int64_t d = 0; d < ndims; d++) {
        whole = times(whole, sizes[d], &overflow);
        empty |= !subsizes[d];
    }
    for (int64_t i = 0; i < ndims && !empty && !overflow; i++) {
        int64_t d = dimension(i, ndims, order), n = subsizes[d];
        if (b.count == 1 && b.length * b.child->extent == stride) {
            b.length = times(b.length, n, &overflow);
        } else if (b.count == 1) {
            b.count = n;
            b.stride = stride;
        } else if (n > 1) {
            overflow = dloopi_make_part(part, &b, stride) != DLOOP_OK;
            b = (struct blocks){.count = n, .length = 1, .stride = stride, .child = part++};
        }
        first += starts[d] * stride;
        stride *= sizes[d];
    }
    b.count = empty ? 0 : b.count;
    b.first = first;
    type->blocks = b;
    return overflow ? DLOOP_ERR_OVERFLOW : dloopi_measure_within(type, 0, whole);
}

int dloop_type_subarray(int64_t ndims, const int64_t sizes[], const int64_t subsizes[],
                        const int64_t starts[], dloop_order order, const dloop_type *old,
                        dloop_type **out)
{
    if (!is_order(order))
        return DLOOP_ERR_ARG;
    struct integers stretches[] = {
        {&ndims, 1}, {sizes, ndims}, {subsizes, ndims}, {starts, ndims}, {&(int64_t){order}, 1}};
    size_t parts = ndims > 2 ? (size_t)ndims - 2 : 0;
    struct call call = {DLOOP_COMBINER_SUBARRAY, stretches, 5, &old, 1, ndims,
                        parts * sizeof *old,     NULL};
    dloop_type *type;
    int error = dloopi_start(&call, out, &type);
    if (error)
        return error;
    error = lies_inside(ndims, sizes, subsizes, starts)
                ? lower_subarray(type, ndims, sizes, subsizes, starts, order)
                : DLOOP_ERR_SUBARRAY;
    return dloopi_finish(type, error, out);
}

struct grid {
    int64_t size, rank, ndims;
    const int64_t *gsizes, *distributions, *dargs, *psizes;
    dloop_order order;
};

/* One dimension of a darray: whole blocks, and perhaps one that the array's end cuts short. */
struct share {
    dloop_type all, whole_blocks;
    int64_t lengths[2], displacements[2];
    const dloop_type *children[2];
};

static int64_t divide_up(int64_t positive, int64_t divisor)
{
    return (positive - 1) / divisor + 1;
}

/* Every distribution is a cyclic one with some block size. It is below 1 if there is none. */
static int64_t block_size(const struct grid *grid, int64_t d)
{
    int64_t darg = grid->dargs[d], least = divide_up(grid->gsizes[d], grid->psizes[d]);
    if (grid->distributions[d] == DLOOP_DISTRIBUTE_NONE)
        return grid->psizes[d] == 1 ? least : -1;
    if (grid->distributions[d] == DLOOP_DISTRIBUTE_CYCLIC)
        return darg == DLOOP_DEFAULT_DARG ? 1 : darg;
    return darg == DLOOP_DEFAULT_DARG ? least : darg >= least ? darg : -1;
}

static int check_grid(const struct grid *grid)
{
    int64_t processes = 1;
    bool bad = grid->ndims < 1 || grid->rank < 0 || grid->rank >= grid->size;
    for (int64_t d = 0; d < grid->ndims; d++) {
        if (grid->distributions[d] < 0 || grid->distributions[d] > DLOOP_DISTRIBUTE_NONE)
            return DLOOP_ERR_ARG;
        bad |= grid->gsizes[d] < 1 || grid->psizes[d] < 1 || block_size(grid, d) < 1;
        processes = times(processes, grid->psizes[d], &bad);
    }
    return bad || processes != grid->size ? DLOOP_ERR_GRID : DLOOP_OK;
}

/* The grid is in row-major order, whatever the array's order. */
static int64_t coordinate(const struct grid *grid, int64_t d)
{
    int64_t rank = grid->rank;
    for (int64_t later = d + 1; later < grid->ndims; later++)
        rank /= grid->psizes[later];
    return rank % grid->psizes[d];
}

/* Describes the rank's share of dimension d, whose bytes are known to fit. */
static int lower_share(const struct grid *grid, int64_t d, const dloop_type *child,
                       struct share *share, struct blocks *b)
{
    int64_t size = block_size(grid, d), processes = grid->psizes[d], own = coordinate(grid, d);
    int64_t whole = grid->gsizes[d] / size, rest = grid->gsizes[d] % size, extent = child->extent;
    *b = (struct blocks){.length = size, .child = child};
    if (own < whole) {
        b->count = divide_up(whole - own, processes);
        b->first = own * size * extent;
        b->stride = b->count > 1 ? processes * size * extent : 0;
    }
    if (!rest || whole % processes != own)
        return DLOOP_OK;
    int64_t rest_at = whole * size * extent;
    if (!b->count) {
        *b = (struct blocks){.count = 1, .length = rest, .first = rest_at, .child = child};
        return DLOOP_OK;
    }
    *share = (struct share){.lengths = {1, rest},
                            .displacements = {0, rest_at},
                            .children = {&share->whole_blocks, child}};
    int error = dloopi_make_part(&share->whole_blocks, b, rest_at);
    *b = (struct blocks){.count = 2,
                         .lengths = share->lengths,
                         .displacements = share->displacements,
                         .unit = 1,
                         .children = share->children};
    return error;
}

static int lower_darray(dloop_type *type, const struct grid *grid)
{
    struct share *shares = (struct share *)(type + 1);
    const dloop_type *child = type->contents.types[0];
    for (int64_t i = 0;; i++) {
        int64_t d = dimension(i, grid->ndims, grid->order), extent;
        if (__builtin_mul_overflow(child->extent, grid->gsizes[d], &extent))
            return DLOOP_ERR_OVERFLOW;
        int error = lower_share(grid, d, child, &shares[i], &type->blocks);
        if (!error && i == grid->ndims - 1)
            return dloopi_measure_within(type, 0, extent);
        if (error || (error = dloopi_make_part(&shares[i].all, &type->blocks, extent)))
            return error;
        child = &shares[i].all;
    }
}

int dloop_type_darray(int64_t size, int64_t rank, int64_t ndims, const int64_t gsizes[],
                      const int64_t distributions[], const int64_t dargs[], const int64_t psizes[],
                      dloop_order order, const dloop_type *old, dloop_type **out)
{
    if (!is_order(order))
        return DLOOP_ERR_ARG;
    struct grid grid = {size, rank, ndims, gsizes, distributions, dargs, psizes, order};
    struct integers stretches[] = {{(int64_t[]){size, rank, ndims}, 3},
                                   {gsizes, ndims},
                                   {distributions, ndims},
                                   {dargs, ndims},
                                   {psizes, ndims},
                                   {&(int64_t){order}, 1}};
    size_t part_bytes = (size_t)ndims * sizeof(struct share);
    struct call call = {DLOOP_COMBINER_DARRAY, stretches, 6, &old, 1, ndims, part_bytes, NULL};
    dloop_type *type;
    int error = dloopi_start(&call, out, &type);
    if (error)
        return error;
    error = check_grid(&grid);
    return dloopi_finish(type, error ? error : lower_darray(type, &grid), out);
}
