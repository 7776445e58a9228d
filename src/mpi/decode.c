/* Reads one datatype's envelope and contents into the form that the engine's constructors take. */
#include "host.h"

#include <stdlib.h>

#if MPI_VERSION >= 4
typedef MPI_Count length;
#else
typedef int length;
#endif

struct envelope {
    length ints, addresses, counts, types;
    int combiner;
};

/* MPICH 5 returns success after a program's own error handler has run, so an invalid handle may
 * show only in the missing answer. */
static int get_envelope(MPI_Datatype datatype, struct envelope *e)
{
    *e = (struct envelope){.combiner = MPI_UNDEFINED};
#if MPI_VERSION >= 4
    PMPI_Type_get_envelope_c(datatype, &e->ints, &e->addresses, &e->counts, &e->types,
                             &e->combiner);
#else
    PMPI_Type_get_envelope(datatype, &e->ints, &e->addresses, &e->types, &e->combiner);
#endif
    return e->combiner == MPI_UNDEFINED ? DLOOP_ERR_ARG : DLOOP_OK;
}

dloop_combiner dloopi_mpi_combiner(int combiner)
{
    switch (combiner) {
    case MPI_COMBINER_CONTIGUOUS:
        return DLOOP_COMBINER_CONTIGUOUS;
    case MPI_COMBINER_VECTOR:
        return DLOOP_COMBINER_VECTOR;
    case MPI_COMBINER_HVECTOR:
        return DLOOP_COMBINER_HVECTOR;
    case MPI_COMBINER_INDEXED:
        return DLOOP_COMBINER_INDEXED;
    case MPI_COMBINER_HINDEXED:
        return DLOOP_COMBINER_HINDEXED;
    case MPI_COMBINER_INDEXED_BLOCK:
        return DLOOP_COMBINER_INDEXED_BLOCK;
    case MPI_COMBINER_HINDEXED_BLOCK:
        return DLOOP_COMBINER_HINDEXED_BLOCK;
    case MPI_COMBINER_STRUCT:
        return DLOOP_COMBINER_STRUCT;
    case MPI_COMBINER_SUBARRAY:
        return DLOOP_COMBINER_SUBARRAY;
    case MPI_COMBINER_DARRAY:
        return DLOOP_COMBINER_DARRAY;
    case MPI_COMBINER_RESIZED:
        return DLOOP_COMBINER_RESIZED;
    case MPI_COMBINER_DUP:
        return DLOOP_COMBINER_DUP;
#if defined(MPICH_VERSION) || OMPI_ENABLE_MPI1_COMPAT
    case MPI_COMBINER_HVECTOR_INTEGER:
        return DLOOP_COMBINER_HVECTOR;
    case MPI_COMBINER_HINDEXED_INTEGER:
        return DLOOP_COMBINER_HINDEXED;
    case MPI_COMBINER_STRUCT_INTEGER:
        return DLOOP_COMBINER_STRUCT;
#endif
    default:
        return DLOOP_COMBINER_NAMED;
    }
}

/* The constructor's order is ints, then addresses or large counts, except that the large counts of
 * an array follow its ndims. Returns how many ints come first. */
static int64_t leading_ints(const struct envelope *e)
{
    if (e->counts && e->combiner == MPI_COMBINER_SUBARRAY)
        return 1;
    return e->counts && e->combiner == MPI_COMBINER_DARRAY ? 3 : e->ints;
}

static int get_contents(MPI_Datatype datatype, const struct envelope *e, struct host_call *call)
{
    MPI_Count *counts = malloc(e->counts * sizeof(MPI_Count) + e->addresses * sizeof(MPI_Aint) +
                               e->ints * sizeof(int) + 1);
    if (!counts)
        return DLOOP_ERR_NOMEM;
    MPI_Aint *addresses = (MPI_Aint *)(counts + e->counts);
    int *ints = (int *)(addresses + e->addresses);
#if MPI_VERSION >= 4
    int error = PMPI_Type_get_contents_c(datatype, e->ints, e->addresses, e->counts, e->types, ints,
                                         addresses, counts, call->types);
#else
    int error = PMPI_Type_get_contents(datatype, e->ints, e->addresses, e->types, ints, addresses,
                                       call->types);
#endif
    if (error == MPI_SUCCESS) {
        int64_t lead = leading_ints(e), wide = e->addresses + e->counts;
        for (int64_t i = 0; i < e->ints; i++)
            call->integers[i < lead ? i : i + wide] = ints[i];
        for (int64_t i = 0; i < wide; i++)
            call->integers[lead + i] = i < e->addresses ? addresses[i] : counts[i - e->addresses];
        call->integer_count = e->ints + wide;
        call->type_count = e->types;
    }
    free(counts);
    return from_host(error);
}

/* An unknown value becomes one past the engine's enumeration, which its constructors refuse. */
static void translate(int64_t *value, const int host_values[], int count)
{
    int i = 0;
    while (i < count && host_values[i] != *value)
        i++;
    *value = i;
}

static void translate_constants(struct host_call *call)
{
    if (call->combiner == MPI_COMBINER_SUBARRAY || call->combiner == MPI_COMBINER_DARRAY)
        translate(&call->integers[call->integer_count - 1], dloopi_mpi_orders, 2);
    if (call->combiner != MPI_COMBINER_DARRAY)
        return;
    int64_t ndims = (call->integer_count - 4) / 4;
    int64_t *distributions = call->integers + 3 + ndims, *dargs = distributions + ndims;
    for (int64_t i = 0; i < ndims; i++) {
        translate(&distributions[i], dloopi_mpi_distributions, 3);
        if (dargs[i] == MPI_DISTRIBUTE_DFLT_DARG)
            dargs[i] = DLOOP_DEFAULT_DARG;
    }
}

int dloopi_mpi_decode(MPI_Datatype datatype, struct host_call *call)
{
    struct envelope e;
    *call = (struct host_call){.combiner = MPI_COMBINER_NAMED};
    int error = get_envelope(datatype, &e);
    if (error || e.combiner == MPI_COMBINER_NAMED)
        return error;
    call->combiner = e.combiner;
    call->integers = calloc((size_t)e.ints + e.addresses + e.counts + 1, sizeof(int64_t));
    call->types = calloc((size_t)e.types + 1, sizeof(MPI_Datatype));
    error = call->integers && call->types ? get_contents(datatype, &e, call) : DLOOP_ERR_NOMEM;
    if (!error)
        translate_constants(call);
    return error;
}

void dloopi_mpi_forget(struct host_call *call)
{
    struct envelope e;
    for (int64_t i = 0; i < call->type_count; i++)
        if (get_envelope(call->types[i], &e) == DLOOP_OK &&
            dloopi_mpi_combiner(e.combiner) != DLOOP_COMBINER_NAMED)
            PMPI_Type_free(&call->types[i]);
    free(call->integers);
    free(call->types);
}
