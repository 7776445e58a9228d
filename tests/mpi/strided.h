/* Types that differ only in their stride, to show which one a handle was served with. */
#ifndef STRIDED_H
#define STRIDED_H

#include <mpi.h>
#include <stdbool.h>

enum { STRIDES = 61 };

static inline MPI_Datatype strided(int number)
{
    MPI_Datatype datatype;
    MPI_Type_vector(2, 1, 2 + number % STRIDES, MPI_INT, &datatype);
    MPI_Type_commit(&datatype);
    return datatype;
}

static inline bool packs_as_strided(MPI_Datatype datatype, int number, MPI_Comm comm)
{
    int user[STRIDES + 2] = {1}, packed[2] = {0}, at = 0;
    user[2 + number % STRIDES] = 2;
    MPI_Pack(user, 1, datatype, packed, sizeof packed, &at, comm);
    return packed[0] == 1 && packed[1] == 2;
}

#endif
