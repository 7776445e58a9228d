#include "collectives.h"

static int64_t add_block(struct transfer *t, enum side side, const struct blocks *blocks, int slot)
{
    int64_t count = blocks->counts         ? blocks->counts[slot]
                    : blocks->large_counts ? blocks->large_counts[slot]
                                           : blocks->count;
    struct flow block =
        flow_of(t->workspace, count, count && blocks->types ? blocks->types[slot] : blocks->type);
    t->sources[side] = FROM_ARGUMENTS;
    t->flows[side].bytes += block.bytes;
    transfer_add_share(t, block);
    return block.bytes;
}

static int rank_in_slot(const struct slots *slots, int slot)
{
    return slots->ranks ? slots->ranks[slot] : slot;
}

/* The receiver enters each delivered block in the matrix. One outside the world writes its own
 * report, so there the sender does. */
static void deliver(struct transfer *t, enum side side, struct peers *peers, int rank,
                    int64_t bytes)
{
    if (!bytes)
        return;
    int peer = peers_world_rank(peers, rank);
    if (side == SIDE_IN || peer == OUTSIDE)
        transfer_add_share(t, (struct flow){bytes, cell_key(LAYER_COLLECTIVE, side, peer), 0});
}

/* A block of its own for each live slot. */
static void add_each(struct transfer *t, enum side side, const struct blocks *blocks,
                     struct peers *peers, const struct slots *slots)
{
    for (int slot = 0; slot < slots->count; slot++) {
        int rank = rank_in_slot(slots, slot);
        if (rank != MPI_PROC_NULL)
            deliver(t, side, peers, rank, add_block(t, side, blocks, slot));
    }
}

static bool any_live(const struct slots *slots)
{
    for (int slot = 0; slot < slots->count; slot++)
        if (rank_in_slot(slots, slot) != MPI_PROC_NULL)
            return true;
    return false;
}

/* One block out, counted once, that every live slot receives. */
static void add_shared(struct transfer *t, const struct blocks *blocks, int index,
                       struct peers *peers, const struct slots *slots)
{
    if (!any_live(slots))
        return;
    int64_t bytes = add_block(t, SIDE_OUT, blocks, index);
    if (slots == &peers->everyone && !peers_reach_outside(peers))
        return;
    for (int slot = 0; slot < slots->count; slot++)
        if (rank_in_slot(slots, slot) != MPI_PROC_NULL)
            deliver(t, SIDE_OUT, peers, rank_in_slot(slots, slot), bytes);
}

static bool is_root(const struct peers *peers, int root)
{
    return peers && root == (peers->is_inter ? MPI_ROOT : peers->rank);
}

/* Whether this rank has a block of its own. An intracommunicator's root has one too. */
static bool is_leaf(const struct peers *peers, int root)
{
    return peers && root != MPI_ROOT && root != MPI_PROC_NULL;
}

void rule_bcast(struct transfer *t, const struct blocks *data, int root, MPI_Comm comm)
{
    struct peers *peers = peers_of_comm(comm);
    if (is_root(peers, root))
        add_shared(t, data, 0, peers, &peers->everyone);
    else if (is_leaf(peers, root))
        deliver(t, SIDE_IN, peers, root, add_block(t, SIDE_IN, data, 0));
}

void rule_rooted(struct transfer *t, enum side root_side, const struct blocks *all,
                 const struct blocks *own, int root, MPI_Comm comm)
{
    struct peers *peers = peers_of_comm(comm);
    enum side leaf_side = root_side == SIDE_IN ? SIDE_OUT : SIDE_IN;
    if (is_root(peers, root))
        add_each(t, root_side, all, peers, &peers->everyone);
    if (is_leaf(peers, root)) {
        bool in_place = own->in_place && is_root(peers, root);
        deliver(t, leaf_side, peers, root, add_block(t, leaf_side, in_place ? all : own, root));
    }
}

static const struct slots *sources(const struct peers *peers, enum partners partners)
{
    return partners == NEIGHBOURS ? &peers->sources : &peers->everyone;
}

static const struct slots *destinations(const struct peers *peers, enum partners partners)
{
    return partners == NEIGHBOURS ? &peers->destinations : &peers->everyone;
}

void rule_allgather(struct transfer *t, const struct blocks *sent, const struct blocks *received,
                    MPI_Comm comm, enum partners partners)
{
    struct peers *peers = peers_of_comm(comm);
    if (!peers)
        return;
    add_shared(t, sent->in_place ? received : sent, peers->rank, peers,
               destinations(peers, partners));
    add_each(t, SIDE_IN, received, peers, sources(peers, partners));
}

void rule_alltoall(struct transfer *t, const struct blocks *sent, const struct blocks *received,
                   MPI_Comm comm, enum partners partners)
{
    struct peers *peers = peers_of_comm(comm);
    if (!peers)
        return;
    add_each(t, SIDE_OUT, sent->in_place ? received : sent, peers, destinations(peers, partners));
    add_each(t, SIDE_IN, received, peers, sources(peers, partners));
}

void rule_reduce(struct transfer *t, const struct blocks *data, int root, MPI_Comm comm)
{
    const struct peers *peers = peers_of_comm(comm);
    if (is_leaf(peers, root))
        add_block(t, SIDE_OUT, data, 0);
    if (is_root(peers, root))
        add_block(t, SIDE_IN, data, 0);
}

void rule_allreduce(struct transfer *t, const struct blocks *data)
{
    add_block(t, SIDE_OUT, data, 0);
    add_block(t, SIDE_IN, data, 0);
}

void rule_exscan(struct transfer *t, const struct blocks *data, MPI_Comm comm)
{
    const struct peers *peers = peers_of_comm(comm);
    add_block(t, SIDE_OUT, data, 0);
    if (peers && peers->rank > 0)
        add_block(t, SIDE_IN, data, 0);
}

void rule_reduce_scatter(struct transfer *t, const struct blocks *data, MPI_Comm comm)
{
    const struct peers *peers = peers_of_comm(comm);
    if (!peers)
        return;
    for (int rank = 0; rank < peers->local_size; rank++)
        add_block(t, SIDE_OUT, data, rank);
    add_block(t, SIDE_IN, data, peers->rank);
}
