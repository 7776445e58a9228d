#include "trial.h"

void check_contents(struct trial *t)
{
    int n_ints = 0, n_addresses = 0, n_types = 0, combiner = 0;
    CALL(MPI_Type_get_envelope(t->type, &n_ints, &n_addresses, &n_types, &combiner));
    expect_number(t, "the combiner", combiner, t->combiner);
    expect_number(t, "the number of arguments", n_ints + n_addresses, t->argument_count);
    expect_number(t, "the number of datatypes", n_types, t->type_count);
    if (t->fault[0] || combiner == MPI_COMBINER_NAMED)
        return;

    int *ints = zeroed(n_ints, sizeof(int));
    MPI_Aint *addresses = zeroed(n_addresses, sizeof(MPI_Aint));
    MPI_Datatype *types = zeroed(n_types, sizeof(MPI_Datatype));
    CALL(MPI_Type_get_contents(t->type, n_ints, n_addresses, n_types, ints, addresses, types));
    for (int i = 0; i < t->argument_count; i++)
        expect_number(t, "an argument", i < n_ints ? ints[i] : addresses[i - n_ints],
                      t->arguments[i]);
    for (int i = 0; i < t->type_count && !t->fault[0]; i++) {
        CALL(MPI_Type_get_envelope(types[i], &n_ints, &n_addresses, &n_types, &combiner));
        if (combiner != MPI_COMBINER_NAMED)
            CALL(MPI_Type_free(&types[i]));
    }
    free(ints), free(addresses), free(types);
}
