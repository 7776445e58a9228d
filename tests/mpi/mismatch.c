/* Stands in for an MPI whose version is $VERSION, or with "other" for the one that we do not have.
 */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#ifdef OPEN_MPI
#define OTHER "MPICH Version: 4.0.2"
#else
#define OTHER "Open MPI v4.1.4"
#endif

int PMPI_Get_library_version(char *version, int *length)
{
    const char *text = getenv("VERSION");
    text = !text || strcmp(text, "other") == 0 ? OTHER : text;
    *length = (int)strlen(text);
    memcpy(version, text, *length + 1);
    return MPI_SUCCESS;
}

int main(int argc, char **argv)
{
    (void)argv;
    return argc > 1 ? MPI_Pack_size(0, MPI_INT, MPI_COMM_SELF, &argc) : 0; /* links the drop-in */
}
