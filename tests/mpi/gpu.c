/* Stands in for a host with GPU support, and prints who served one MPI_Pack. */
#include <mpi.h>
#include <stdio.h>

static const char *server = "engine";

#ifdef OPEN_MPI
int MPIX_Query_cuda_support(void)
#else
int PMPIX_Query_cuda_support(void)
#endif
{
    return 1;
}

int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
              int *position, MPI_Comm comm)
{
    (void)inbuf, (void)datatype, (void)outbuf, (void)outsize, (void)position, (void)comm;
    if (incount > 0)
        server = "host";
    return MPI_SUCCESS;
}

int main(void)
{
    int user = 0, packed, at = 0;
    MPI_Init(NULL, NULL);
    MPI_Pack(&user, 1, MPI_INT, &packed, sizeof packed, &at, MPI_COMM_SELF);
    puts(server);
    return MPI_Finalize();
}
