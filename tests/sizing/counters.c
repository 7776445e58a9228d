/* A program that only runs collectives, with MPI_Send, MPI_Isend and MPI_Sendrecv replaced by
 * counters. Each rank prints its count after MPI_Finalize, so that the report's traffic shows. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

static int calls;

int MPI_Send(const void *buffer, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm)
{
    calls++;
    return PMPI_Send(buffer, count, type, dest, tag, comm);
}

int MPI_Isend(const void *buffer, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    calls++;
    return PMPI_Isend(buffer, count, type, dest, tag, comm, request);
}

int MPI_Sendrecv(const void *sent, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                 void *received, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
                 MPI_Comm comm, MPI_Status *status)
{
    calls++;
    return PMPI_Sendrecv(sent, sendcount, sendtype, dest, sendtag, received, recvcount, recvtype,
                         source, recvtag, comm, status);
}

int main(void)
{
    int sent[64] = {0}, received[64];
    MPI_Datatype type;
    MPI_Init(NULL, NULL);
    MPI_Type_vector(2, 1, 2, MPI_INT, &type);
    MPI_Type_commit(&type);
    MPI_Bcast(sent, 1, type, 0, MPI_COMM_WORLD);
    MPI_Alltoall(sent, 1, type, received, 1, type, MPI_COMM_WORLD);
    MPI_Allreduce(sent, received, 3, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Type_free(&type);
    MPI_Finalize();
    printf("%d\n", calls);
    /* A library's call would indeed come here. */
    return dlsym(RTLD_DEFAULT, "MPI_Send") != (void *)MPI_Send;
}
