/* What the bridge asks of the host MPI. */
#ifndef DLOOP_MPI_HOST_H
#define DLOOP_MPI_HOST_H

#include "dataloop_mpi.h"

static inline int from_host(int mpi_error)
{
    return mpi_error == MPI_SUCCESS ? DLOOP_OK : DLOOP_ERR_ARG;
}

/* A constructor call as the host reports it, with the integers in the engine's order. */
struct host_call {
    int combiner; /* the host's */
    int64_t integer_count, type_count;
    int64_t *integers;
    MPI_Datatype *types;
};

/* Fills *call, which dloopi_mpi_forget() then releases, even after a failure. */
int dloopi_mpi_decode(MPI_Datatype datatype, struct host_call *call);
void dloopi_mpi_forget(struct host_call *call);

/* The engine's name for the host's combiner: DLOOP_COMBINER_NAMED for all that make predefined
 * types, and for unknown ones. */
dloop_combiner dloopi_mpi_combiner(int combiner);

/* The engine's counterpart of a predefined datatype of `size` bytes, or DLOOP_NO_BASIC. */
dloop_basic dloopi_mpi_predefined(MPI_Datatype datatype, const struct host_call *call,
                                  int64_t size);

/* The host's constants, indexed by dloop_order and by dloop_distribution. */
extern const int dloopi_mpi_orders[2], dloopi_mpi_distributions[3];

#endif
