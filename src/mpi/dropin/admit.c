#include "admit.h"
#include "dropin.h"

/* Makes the call for no items, so that the host objects to an invalid or uncommitted datatype. */
static int ask_host(enum call call, MPI_Datatype datatype, MPI_Comm comm)
{
    char in = 0, out;
    int result = 0;
    MPI_Aint position = 0;
    switch (call) {
    case CALL_MOVE:
        return PMPI_Pack(&in, 0, datatype, &out, 0, &result, comm);
    case CALL_SIZE:
        return PMPI_Pack_size(0, datatype, comm, &result);
    case CALL_EXTERNAL_MOVE:
        return PMPI_Pack_external("external32", &in, 0, datatype, &out, 0, &position);
    default: /* MPICH's MPI_Pack_external_size crashes on valid types */
        return MPI_SUCCESS;
    }
}

struct admission dloopi_admit_new(enum call call, MPI_Datatype datatype, MPI_Comm comm)
{
    struct admission admission = {0};
    const struct slot *refused = cache_find(datatype);
    if (refused) /* or imported by another thread just now */
        return (struct admission){.type = refused->type};
    if (dloopi_may_be_device_memory() || dloopi_in_delete_callback() ||
        datatype == MPI_DATATYPE_NULL)
        return admission;
    admission.error = ask_host(call, datatype, comm);
    if (admission.error == MPI_SUCCESS)
        dloop_mpi_import(datatype, &admission.type);
    return admission;
}

static int error_class(int error)
{
    switch (error) {
    case DLOOP_ERR_TRUNCATE:
        return MPI_ERR_TRUNCATE;
    case DLOOP_ERR_COUNT:
    case DLOOP_ERR_OVERFLOW:
        return MPI_ERR_COUNT;
    case DLOOP_ERR_RANGE:
        return MPI_ERR_CONVERSION;
    case DLOOP_ERR_NOMEM:
        return MPI_ERR_NO_MEM;
    default:
        return MPI_ERR_ARG;
    }
}

/* MPI 4.0 moved these errors to MPI_COMM_SELF, and hosts followed with MPI 4.1. */
static MPI_Comm comm_for_unbound_errors(void)
{
    int world_exists = 0;
    PMPI_Initialized(&world_exists);
    if (!world_exists)
        return MPI_COMM_NULL;
    return MPI_VERSION * 10 + MPI_SUBVERSION > 40 ? MPI_COMM_SELF : MPI_COMM_WORLD;
}

int dloopi_raise(MPI_Comm comm, int error)
{
    MPI_Aint unused;
    if (comm == MPI_COMM_NULL)
        comm = comm_for_unbound_errors();
    if (comm != MPI_COMM_NULL)
        PMPI_Comm_call_errhandler(comm, error_class(error));
    else /* with sessions alone, only a failing call reaches the initial error handler */
        PMPI_Pack_external_size("external32", -1, MPI_BYTE, &unused);
    return error_class(error);
}
