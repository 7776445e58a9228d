/* A transfer: the figures of one operation, as the rules work them out from its arguments. It
 * refers to no MPI handle, so it can be booked, or taken back, after they were freed. */
#ifndef SIZING_TRANSFER_H
#define SIZING_TRANSFER_H

#include "functions.h"
#include "peers.h"
#include "usage.h"

enum side { SIDE_OUT, SIDE_IN, SIDES };
enum layer { LAYER_POINT_TO_POINT, LAYER_COLLECTIVE, LAYER_ONE_SIDED, LAYERS };

/* The key of a cell of the matrix, as this rank sees it: out to a peer, or in from it. */
static inline uint64_t cell_key(enum layer layer, enum side side, int peer)
{
    return (uint64_t)(layer + 1) << 33 | (uint64_t)side << 32 | (uint32_t)peer;
}

static inline enum layer cell_layer(uint64_t key)
{
    return (enum layer)((key >> 33) - 1);
}

static inline enum side cell_side(uint64_t key)
{
    return (enum side)(key >> 32 & 1);
}

/* Bytes, with the cell and the identity of the derived datatype that they fall to; 0 for none. */
struct flow {
    int64_t bytes;
    uint64_t cell, type;
};

/* Where a side's figure comes from, or 0 if it has none. With FROM_STATUS its flow holds the most
 * that can move. */
enum source { FROM_ARGUMENTS = 1, FROM_STATUS = 2 };

/* What a thread lends to the transfers that it works out. */
struct workspace {
    struct usages *usages;
    struct flow *shares;
    int share_room;
};

struct transfer {
    enum function function;
    uint8_t sources[SIDES];
    bool is_message; /* point-to-point, so its status also tells of cancellation */
    bool is_packing; /* out is packed and in is unpacked, and neither is traffic */
    bool upper_bound;
    /* A side that spreads over several cells or types leaves them out of its flow, and lists them
     * as shares in the workspace. */
    int share_count;
    struct flow flows[SIDES];
    struct workspace *workspace;
};

/* By members: an assignment would spill the registers, and stall on reading them back wider. */
static inline void transfer_copy(struct transfer *to, const struct transfer *t)
{
    const struct flow *out = &t->flows[SIDE_OUT], *in = &t->flows[SIDE_IN];
    *to = (struct transfer){t->function,
                            {t->sources[SIDE_OUT], t->sources[SIDE_IN]},
                            t->is_message,
                            t->is_packing,
                            t->upper_bound,
                            t->share_count,
                            {{out->bytes, out->cell, out->type}, {in->bytes, in->cell, in->type}},
                            t->workspace};
}

static inline bool transfer_has(const struct transfer *t, unsigned source)
{
    return (t->sources[SIDE_OUT] | t->sources[SIDE_IN]) & source;
}

/* The flow of count items, in no cell yet. With no items, the type is not read. */
static inline struct flow flow_of(struct workspace *workspace, int64_t count, MPI_Datatype handle)
{
    struct datatype *type = USUALLY(count) ? datatype_of(handle) : NULL;
    if (!type)
        return (struct flow){0};
    struct flow flow = {.type = type->identity};
    if (__builtin_mul_overflow(count, type->size, &flow.bytes)) /* only room can be so large */
        flow.bytes = INT64_MAX;
    if (flow.type)
        usages_introduce(workspace->usages, type);
    return flow;
}

/* The side is count items. */
static inline void transfer_set(struct transfer *t, enum side side, int64_t count,
                                MPI_Datatype type)
{
    t->flows[side] = flow_of(t->workspace, count, type);
    t->sources[side] = FROM_ARGUMENTS;
}

/* The side is as much of count items as the status will say. Where nothing can move, hosts may
 * leave the status unset. */
static inline void transfer_await(struct transfer *t, enum side side, int64_t count,
                                  MPI_Datatype type)
{
    transfer_set(t, side, count, type);
    if (t->flows[side].bytes)
        t->sources[side] = FROM_STATUS;
}

/* All of the side goes out to, or comes in from, the peer of this rank. */
static inline void transfer_route(struct transfer *t, enum layer layer, enum side side,
                                  struct peers *peers, int rank)
{
    if (peers)
        t->flows[side].cell = cell_key(layer, side, peers_world_rank(peers, rank));
}

void transfer_add_share(struct transfer *t, struct flow share);

#endif
