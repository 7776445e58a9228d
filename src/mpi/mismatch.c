/* The handles of MPICH and of Open MPI differ even in size, so a program that brings the other one
 * is bound to fail, with a message that says nothing of the cause. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#ifdef OPEN_MPI
static const char ours[] = "Open MPI", other[] = "MPICH";
#else
static const char ours[] = "MPICH", other[] = "Open MPI";
#endif

__attribute__((constructor)) static void name_a_mismatch(void)
{
    enum { MPICH_ROOM = 8192 }; /* the larger of their MPI_MAX_LIBRARY_VERSION_STRING */
    char version[MPICH_ROOM + MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length;
    PMPI_Get_library_version(version, &length);
    if (strncmp(version, other, strlen(other)) == 0)
        fprintf(stderr,
                "dataloop: built for %s, but this program uses %s; configure dataloop with "
                "the program's MPICC\n",
                ours, other);
}
