/* An MPI_Pack to preload, which spoils a vector of three or more blocks in the way that FAULT
 * names. */
#include <mpi.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_victim(MPI_Datatype datatype)
{
    int ints, addresses, types, combiner, arguments[3];
    MPI_Aint unused;
    MPI_Datatype old;
    MPI_Type_get_envelope(datatype, &ints, &addresses, &types, &combiner);
    if (combiner != MPI_COMBINER_VECTOR)
        return false;
    MPI_Type_get_contents(datatype, 3, 0, 1, arguments, &unused, &old);
    return arguments[0] >= 3 && arguments[1] > 0 && arguments[2] > 0;
}

static bool chosen(const char *fault)
{
    const char *choice = getenv("FAULT");
    return choice && strcmp(choice, fault) == 0;
}

int MPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
             int *position, MPI_Comm comm)
{
    int error = PMPI_Pack(inbuf, incount, datatype, outbuf, outsize, position, comm);
    if (!is_victim(datatype) || *position == 0)
        return error;
    if (chosen("wrong"))
        ((char *)outbuf)[*position - 1] ^= 1;
    if (chosen("crash"))
        raise(SIGSEGV);
    if (chosen("hang"))
        pause();
    return chosen("error") ? MPI_ERR_OTHER : error;
}

/* With FAULT=put, the data never arrive. */
int MPI_Put(const void *origin, int count, MPI_Datatype datatype, int rank, MPI_Aint offset,
            int target_count, MPI_Datatype target_type, MPI_Win window)
{
    if (chosen("put") && is_victim(target_type))
        return MPI_SUCCESS;
    return PMPI_Put(origin, count, datatype, rank, offset, target_count, target_type, window);
}
