#include "transfer.h"

bool transfer_grow(struct transfer *t)
{
    int room = 2 * t->share_room + 4;
    struct share *shares = noted(realloc(t->shares, room * sizeof *shares));
    if (!shares)
        return false;
    t->shares = shares;
    t->share_room = room;
    return true;
}

void transfer_add_bytes(struct transfer *t, enum side side, int64_t bytes, MPI_Datatype handle)
{
    t->sides |= 1 << side;
    t->bytes[side] += bytes;
    transfer_credit(t, side, bytes, bytes ? datatype_of(handle) : NULL);
}

void transfer_await_status(struct transfer *t, enum side side, int64_t count, MPI_Datatype handle)
{
    const struct datatype *type = count ? datatype_of(handle) : NULL;
    /* Where nothing can move, hosts may leave the status unset. */
    if (!type || !type->size) {
        t->sides |= 1 << side;
        return;
    }
    t->needs_status = true;
    t->status_side = side;
    if (__builtin_mul_overflow(count, type->size, &t->status_room))
        t->status_room = INT64_MAX;
    if (type->identity)
        transfer_add_share(t, (struct share){SHARE_STATUS_TYPE, type->identity, 0, type});
}
