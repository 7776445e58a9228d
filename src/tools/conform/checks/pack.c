#include "buffer.h"

/* The packed form is the MPI's own affair, so it is read and written one element at a time. */

void check_pack(struct trial *t)
{
    int room = 0, end = 0, at = 0;
    CALL(MPI_Pack_size(t->count, t->type, MPI_COMM_SELF, &room));
    struct buffer from = holding(t, TYPED, t->element_count), to = holding(t, FLAT, 0);
    char *packed = zeroed(room + to.bytes, 1);
    CALL(MPI_Pack(from.origin, t->count, t->type, packed, room, &end, MPI_COMM_SELF));
    if (end > room)
        fault(t, "MPI_Pack takes %d bytes, and MPI_Pack_size promised %d", end, room);
    for (int i = 0; i < t->element_count && at < end; i++)
        CALL(MPI_Unpack(packed, end, &at, place(t, to, i), 1, t->elements[i].type, MPI_COMM_SELF));
    expect_values(t, to, t->element_count, "MPI_Pack");
    expect_number(t, "the position after MPI_Pack", end, at);
    free(from.start), free(to.start), free(packed);
}

void check_unpack(struct trial *t)
{
    struct buffer from = holding(t, FLAT, t->element_count), to = holding(t, TYPED, 0);
    int room = 2 * (int)from.bytes, end = 0, at = 0;
    char *packed = zeroed(room, 1);
    for (int i = 0; i < t->element_count; i++)
        CALL(
            MPI_Pack(place(t, from, i), 1, t->elements[i].type, packed, room, &end, MPI_COMM_SELF));
    CALL(MPI_Unpack(packed, end, &at, to.origin, t->count, t->type, MPI_COMM_SELF));
    expect_values(t, to, t->element_count, "MPI_Unpack");
    expect_number(t, "the position after MPI_Unpack", at, end);
    free(from.start), free(to.start), free(packed);
}
