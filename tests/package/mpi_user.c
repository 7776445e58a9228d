/* A user of the bridge, in both C11 and C++. It calls MPI_Pack too, for the preloaded libraries. */
#include <dataloop_mpi.h>
#include <dataloop_size.h>

struct particle {
    double position[3];
    char kind;
};

int main(int argc, char **argv)
{
    struct particle particle = {{1, 2, 3}, 'k'};
    char packed[25] = "";
    int position = 0;
    MPI_Datatype datatype;
    const dloop_type *type;
    MPI_Init(&argc, &argv);
    if (DLOOP_MPI_STRUCT(struct particle, &datatype, position, kind) != 0)
        return 1;
    MPI_Type_commit(&datatype);
    MPI_Pack(&particle, 1, datatype, packed, sizeof packed, &position, MPI_COMM_SELF);
    bool right = dloop_mpi_import(datatype, &type) == 0 && dloop_type_size(type) == position &&
                 packed[24] == 'k';
    MPI_Type_free(&datatype);
    MPI_Finalize();
    return !right;
}
