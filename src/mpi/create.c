/* Makes one of the engine's constructor calls on the host. */
#include "host.h"

#include <stdlib.h>

/* The integers of a call in each width that the host's constructors take, at the same indices. */
struct arguments {
    MPI_Count *counts;
    MPI_Aint *addresses;
    int *ints;
};

/* The index from which the integers are byte offsets. */
static int64_t first_address(const dloop_contents *c)
{
    switch (c->combiner) {
    case DLOOP_COMBINER_RESIZED:
        return 0;
    case DLOOP_COMBINER_HVECTOR:
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return 2;
    case DLOOP_COMBINER_HINDEXED:
    case DLOOP_COMBINER_STRUCT:
        return 1 + c->integers[0];
    default:
        return c->integer_count;
    }
}

/* Whether the integers from one index up to another fit in an int. */
static bool fit_int(const struct arguments *a, int64_t from, int64_t to)
{
    while (from < to && a->ints[from] == a->counts[from])
        from++;
    return from >= to;
}

static bool fit_small_call(const dloop_contents *c, const struct arguments *a)
{
    for (int64_t i = first_address(c); i < c->integer_count; i++)
        if (a->addresses[i] != a->counts[i])
            return false;
    return fit_int(a, 0, first_address(c));
}

static void translate_constants(const dloop_contents *c, struct arguments *a)
{
    int64_t last = c->integer_count - 1;
    if (c->combiner == DLOOP_COMBINER_SUBARRAY || c->combiner == DLOOP_COMBINER_DARRAY)
        a->ints[last] = dloopi_mpi_orders[c->integers[last]];
    if (c->combiner != DLOOP_COMBINER_DARRAY)
        return;
    int64_t n = c->integers[2];
    for (int64_t i = 3 + n; i < 3 + 2 * n; i++) {
        a->ints[i] = dloopi_mpi_distributions[c->integers[i]];
        if (c->integers[i + n] == DLOOP_DEFAULT_DARG)
            a->ints[i + n] = MPI_DISTRIBUTE_DFLT_DARG;
    }
}

static int small_call(dloop_combiner combiner, const int *i, const MPI_Aint *a,
                      const MPI_Datatype *old, MPI_Datatype *out)
{
    switch (combiner) {
    case DLOOP_COMBINER_CONTIGUOUS:
        return PMPI_Type_contiguous(i[0], *old, out);
    case DLOOP_COMBINER_VECTOR:
        return PMPI_Type_vector(i[0], i[1], i[2], *old, out);
    case DLOOP_COMBINER_HVECTOR:
        return PMPI_Type_create_hvector(i[0], i[1], a[2], *old, out);
    case DLOOP_COMBINER_INDEXED:
        return PMPI_Type_indexed(i[0], i + 1, i + 1 + i[0], *old, out);
    case DLOOP_COMBINER_HINDEXED:
        return PMPI_Type_create_hindexed(i[0], i + 1, a + 1 + i[0], *old, out);
    case DLOOP_COMBINER_INDEXED_BLOCK:
        return PMPI_Type_create_indexed_block(i[0], i[1], i + 2, *old, out);
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return PMPI_Type_create_hindexed_block(i[0], i[1], a + 2, *old, out);
    case DLOOP_COMBINER_STRUCT:
        return PMPI_Type_create_struct(i[0], i + 1, a + 1 + i[0], old, out);
    case DLOOP_COMBINER_SUBARRAY:
        return PMPI_Type_create_subarray(i[0], i + 1, i + 1 + i[0], i + 1 + 2 * i[0],
                                         i[1 + 3 * i[0]], *old, out);
    case DLOOP_COMBINER_DARRAY:
        return PMPI_Type_create_darray(i[0], i[1], i[2], i + 3, i + 3 + i[2], i + 3 + 2 * i[2],
                                       i + 3 + 3 * i[2], i[3 + 4 * i[2]], *old, out);
    case DLOOP_COMBINER_RESIZED:
        return PMPI_Type_create_resized(*old, a[0], a[1], out);
    default:
        return PMPI_Type_dup(*old, out);
    }
}

#if MPI_VERSION >= 4
static int large_call(dloop_combiner combiner, const int *i, const MPI_Count *c,
                      const MPI_Datatype *old, MPI_Datatype *out)
{
    switch (combiner) {
    case DLOOP_COMBINER_CONTIGUOUS:
        return PMPI_Type_contiguous_c(c[0], *old, out);
    case DLOOP_COMBINER_VECTOR:
        return PMPI_Type_vector_c(c[0], c[1], c[2], *old, out);
    case DLOOP_COMBINER_HVECTOR:
        return PMPI_Type_create_hvector_c(c[0], c[1], c[2], *old, out);
    case DLOOP_COMBINER_INDEXED:
        return PMPI_Type_indexed_c(c[0], c + 1, c + 1 + c[0], *old, out);
    case DLOOP_COMBINER_HINDEXED:
        return PMPI_Type_create_hindexed_c(c[0], c + 1, c + 1 + c[0], *old, out);
    case DLOOP_COMBINER_INDEXED_BLOCK:
        return PMPI_Type_create_indexed_block_c(c[0], c[1], c + 2, *old, out);
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return PMPI_Type_create_hindexed_block_c(c[0], c[1], c + 2, *old, out);
    case DLOOP_COMBINER_STRUCT:
        return PMPI_Type_create_struct_c(c[0], c + 1, c + 1 + c[0], old, out);
    case DLOOP_COMBINER_SUBARRAY:
        return PMPI_Type_create_subarray_c(i[0], c + 1, c + 1 + i[0], c + 1 + 2 * i[0],
                                           i[1 + 3 * i[0]], *old, out);
    case DLOOP_COMBINER_DARRAY:
        return PMPI_Type_create_darray_c(i[0], i[1], i[2], c + 3, i + 3 + i[2], i + 3 + 2 * i[2],
                                         i + 3 + 3 * i[2], i[3 + 4 * i[2]], *old, out);
    case DLOOP_COMBINER_RESIZED:
        return PMPI_Type_create_resized_c(*old, c[0], c[1], out);
    default:
        return PMPI_Type_dup(*old, out);
    }
}

/* Even the large-count darray takes its process grid in ints. */
static bool fit_large_call(const dloop_contents *c, const struct arguments *a)
{
    return c->combiner != DLOOP_COMBINER_DARRAY ||
           (fit_int(a, 0, 3) && fit_int(a, 3 + c->integers[2], c->integer_count));
}
#endif

static int call(const dloop_contents *c, struct arguments *a, const MPI_Datatype old[], bool large,
                MPI_Datatype *out)
{
    bool small = fit_small_call(c, a);
#if MPI_VERSION >= 4
    large = (large || !small) && fit_large_call(c, a);
#endif
    translate_constants(c, a);
#if MPI_VERSION >= 4
    if (large)
        return from_host(large_call(c->combiner, a->ints, a->counts, old, out));
#endif
    (void)large;
    return small ? from_host(small_call(c->combiner, a->ints, a->addresses, old, out))
                 : DLOOP_ERR_OVERFLOW;
}

int dloop_mpi_create(const dloop_contents *contents, const MPI_Datatype old[], bool large,
                     MPI_Datatype *out)
{
    if (!contents || contents->combiner == DLOOP_COMBINER_NAMED || !old || !out)
        return DLOOP_ERR_ARG;
    size_t n = contents->integer_count;
    struct arguments a = {.counts =
                              calloc(n + 1, sizeof(MPI_Count) + sizeof(MPI_Aint) + sizeof(int))};
    if (!a.counts)
        return DLOOP_ERR_NOMEM;
    a.addresses = (MPI_Aint *)(a.counts + n);
    a.ints = (int *)(a.addresses + n);
    for (size_t i = 0; i < n; i++) {
        a.counts[i] = contents->integers[i];
        a.addresses[i] = (MPI_Aint)contents->integers[i];
        a.ints[i] = (int)contents->integers[i];
    }
    MPI_Datatype made = MPI_DATATYPE_NULL;
    int error = call(contents, &a, old, large, &made);
    if (!error && made == MPI_DATATYPE_NULL) /* an error handler of the program's has run */
        error = DLOOP_ERR_ARG;
    if (!error)
        *out = made;
    free(a.counts);
    return error;
}
