/* A transfer: the figures of one operation, as the rules work them out from its arguments. It
 * refers to no MPI handle, so it can be booked, or taken back, after they were freed. */
#ifndef SIZING_TRANSFER_H
#define SIZING_TRANSFER_H

#include "datatype.h"
#include "functions.h"
#include "peers.h"

enum side { SIDE_OUT, SIDE_IN, SIDE_PACKED, SIDE_UNPACKED, SIDES };
enum { TRAFFIC_SIDES = SIDE_IN + 1 };
enum layer { LAYER_POINT_TO_POINT, LAYER_COLLECTIVE, LAYER_ONE_SIDED, LAYERS };

/* A cell of the matrix, as this rank sees it: the bytes out to a peer, or in from it. */
union cell_key {
    struct {
        int32_t peer;
        uint16_t layer, side;
    };
    uint64_t whole;
};

/* The part of the bytes that falls to one cell or one derived datatype. */
struct share {
    enum { SHARE_CELL, SHARE_TYPE, SHARE_PACKED_TYPE, SHARE_STATUS_TYPE } kind;
    uint64_t key; /* a cell_key, or the datatype's identity */
    int64_t bytes;
    const struct datatype *type; /* NULL once the call has returned */
};

struct transfer {
    enum function function;
    uint8_t sides;   /* a bit for each side that the arguments give, even as 0 bytes */
    bool is_message; /* point-to-point, so its status also tells of cancellation */
    bool needs_status, upper_bound;
    enum side status_side;
    int64_t status_room; /* the most that the status can rightly say */
    int64_t bytes[SIDES];
    int share_count, share_room;
    struct share *shares;
};

bool transfer_grow(struct transfer *t);

static inline void transfer_add_share(struct transfer *t, struct share share)
{
    if (t->share_count < t->share_room || transfer_grow(t))
        t->shares[t->share_count++] = share;
}

/* Credits a block of bytes to the datatype that carries it, if that is a derived one. */
static inline void transfer_credit(struct transfer *t, enum side side, int64_t bytes,
                                   const struct datatype *type)
{
    if (!type || !type->identity || !bytes)
        return;
    struct share share = {side >= SIDE_PACKED ? SHARE_PACKED_TYPE : SHARE_TYPE, type->identity,
                          bytes, type};
    transfer_add_share(t, share);
}

/* Adds count items to a side, and returns their bytes. With no items, the type is not read. */
static inline int64_t transfer_add_items(struct transfer *t, enum side side, int64_t count,
                                         MPI_Datatype handle)
{
    const struct datatype *type = count ? datatype_of(handle) : NULL;
    int64_t bytes = type ? count * type->size : 0;
    t->sides |= 1 << side;
    t->bytes[side] += bytes;
    transfer_credit(t, side, bytes, type);
    return bytes;
}

/* Enters bytes in the matrix. They go out to, or come in from, the peer of this rank. */
static inline void transfer_add_cell(struct transfer *t, enum layer layer, enum side side,
                                     struct peers *peers, int rank, int64_t bytes)
{
    if (!peers || !bytes)
        return;
    union cell_key key = {{peers_world_rank(peers, rank), layer, side}};
    transfer_add_share(t, (struct share){.kind = SHARE_CELL, .key = key.whole, .bytes = bytes});
}

/* Adds bytes that are already known. With none, the type is not read. */
void transfer_add_bytes(struct transfer *t, enum side side, int64_t bytes, MPI_Datatype handle);

/* The status will tell how many bytes of count items moved. */
void transfer_await_status(struct transfer *t, enum side side, int64_t count, MPI_Datatype handle);

#endif
