#include "buffer.h"

#include <stdint.h>

void check_short_buffer(struct trial *t)
{
    struct buffer from = holding(t, TYPED, t->element_count), to = holding(t, FLAT, 0);
    int room = (int)t->size * t->count - 1, at = 0;
    if (MPI_Pack(from.origin, t->count, t->type, to.start, room, &at, MPI_COMM_SELF) == MPI_SUCCESS)
        fault(t, "MPI_Pack reports success for a buffer that is one byte short");
    free(from.start), free(to.start);
}

void check_overflow(struct trial *t)
{
    MPI_Datatype huge;
    MPI_Aint lb = 0, extent = 0;
    if (MPI_Type_create_hvector(5, 1, INTPTR_MAX / 2 + 1, t->type, &huge) != MPI_SUCCESS)
        return;
    if (MPI_Type_get_extent(huge, &lb, &extent) == MPI_SUCCESS && extent != MPI_UNDEFINED)
        fault(t, "a vector that spans the whole address space is given the extent %ld",
              (long)extent);
    MPI_Type_free(&huge);
}
