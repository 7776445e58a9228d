#include "buffer.h"

#if MPI_VERSION >= 4

/* The large counts are the arguments in their order, less those that stay ints. */
static void expect_large_contents(struct trial *t)
{
    MPI_Count n_ints = 0, n_addresses = 0, n_counts = 0, n_types = 0;
    int combiner = 0;
    CALL(MPI_Type_get_envelope_c(t->large, &n_ints, &n_addresses, &n_counts, &n_types, &combiner));
    expect_number(t, "the combiner", combiner, t->combiner);
    expect_number(t, "the number of arguments", n_ints + n_addresses + n_counts, t->argument_count);
    if (t->fault[0] || combiner == MPI_COMBINER_NAMED)
        return;
    int *ints = zeroed(n_ints, sizeof(int));
    int first = combiner == MPI_COMBINER_DARRAY ? 3 : combiner == MPI_COMBINER_SUBARRAY;
    MPI_Aint *addresses = zeroed(n_addresses, sizeof(MPI_Aint));
    MPI_Count *counts = zeroed(n_counts, sizeof(MPI_Count));
    MPI_Datatype *types = zeroed(n_types, sizeof(MPI_Datatype));
    CALL(MPI_Type_get_contents_c(t->large, n_ints, n_addresses, n_counts, n_types, ints, addresses,
                                 counts, types));
    for (int i = 0; i < n_counts && first + i < t->argument_count; i++)
        expect_number(t, "a large-count argument", counts[i], t->arguments[first + i]);
    for (int i = 0; i < t->type_count && !t->fault[0]; i++) {
        CALL(MPI_Type_get_envelope_c(types[i], &n_ints, &n_addresses, &n_counts, &n_types,
                                     &combiner));
        if (combiner != MPI_COMBINER_NAMED)
            CALL(MPI_Type_free(&types[i]));
    }
    free(ints), free(addresses), free(counts), free(types);
}

static void expect_large_pack(struct trial *t)
{
    struct buffer from = holding(t, TYPED, t->element_count), to = holding(t, FLAT, 0);
    MPI_Count room = 0, end = 0, at = 0;
    MPI_Datatype flat = flat_type(t, t->element_count);
    CALL(MPI_Pack_size_c(t->count, t->large, MPI_COMM_SELF, &room));
    char *packed = zeroed(room + to.bytes, 1);
    CALL(MPI_Pack_c(from.origin, t->count, t->large, packed, room, &end, MPI_COMM_SELF));
    CALL(MPI_Unpack_c(packed, end, &at, to.origin, 1, flat, MPI_COMM_SELF));
    expect_values(t, to, t->element_count, "MPI_Pack_c");
    MPI_Type_free(&flat);
    free(from.start), free(to.start), free(packed);
}

void check_large(struct trial *t)
{
    MPI_Count size = 0, lb = 0, extent = 0, plain_lb = 0, plain_extent = 0;
    CALL(MPI_Type_size_c(t->large, &size));
    CALL(MPI_Type_get_extent_c(t->large, &lb, &extent));
    CALL(MPI_Type_get_extent_c(t->type, &plain_lb, &plain_extent));
    expect_number(t, "the size of the large-count type", size, t->size);
    if (size > 0) {
        expect_number(t, "the lb of the large-count type", lb, plain_lb);
        expect_number(t, "the extent of the large-count type", extent, plain_extent);
    }
    expect_large_contents(t);
    if (!t->fault[0])
        expect_large_pack(t);
}

#endif
