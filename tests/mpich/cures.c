/* Calls that stock MPICH 4.0 gets wrong inside its engine. Built with our prefix's mpicc alone,
 * and run on two ranks. */
#include <limits.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>

static bool unsigned_maximum(int rank)
{
    unsigned most = rank == 0 ? UINT_MAX : 1;
    MPI_Allreduce(MPI_IN_PLACE, &most, 1, MPI_UNSIGNED, MPI_MAX, MPI_COMM_WORLD);
    return most == UINT_MAX;
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const bool right = unsigned_maximum(rank);
    if (!right)
        puts("the maximum of unsigned numbers is wrong");
    MPI_Finalize();
    return !right;
}
