#include "buffer.h"

void check_external32(struct trial *t)
{
    struct buffer from = holding(t, TYPED, t->element_count), to = holding(t, TYPED, 0);
    MPI_Aint room = (t->element_count + 1L) * WIDEST, size = 0, end = 0, at = 0;
    unsigned char *packed = zeroed(room, 1);
    CALL(MPI_Pack_external("external32", from.origin, t->count, t->type, packed, room, &end));
    expect_number(t, "the position after MPI_Pack_external", end, t->external_size);
    for (int i = 0; i < t->external_size; i++)
        if (packed[i] != t->external[i])
            fault(t, "byte %d from MPI_Pack_external is 0x%02x, not 0x%02x", i, packed[i],
                  t->external[i]);
    CALL(MPI_Pack_external_size("external32", t->count, t->type, &size));
    if (size < t->external_size)
        fault(t, "MPI_Pack_external_size is %ld, below %d", (long)size, t->external_size);
    if (!t->fault[0]) {
        CALL(MPI_Unpack_external("external32", packed, end, &at, to.origin, t->count, t->type));
        expect_values(t, to, t->element_count, "MPI_Unpack_external");
        expect_number(t, "the position after MPI_Unpack_external", at, end);
    }
    free(from.start), free(to.start), free(packed);
}
