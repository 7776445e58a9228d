/* Seeded traffic on shuffled communicators, for laws.jq. All ranks draw the same numbers. */
#include "scenes.h"

#include <stdlib.h>

#include "reference.h"

enum { MAX_RANKS = 8, MAX_ITEMS = 20, SLOT = 4 * MAX_ITEMS, COMMUNICATORS = 3, CALLS = 3 };

static ref_random dice;
static int sent[MAX_RANKS * SLOT], received[MAX_RANKS * SLOT];

/* What rank `from` has for rank `to` is items[from][to] of type. */
struct pattern {
    MPI_Comm comm;
    MPI_Datatype type;
    int rank, root, items[MAX_RANKS][MAX_RANKS];
    int to[MAX_RANKS], from[MAX_RANKS], places[MAX_RANKS];
};

static int draw(int below)
{
    return (int)ref_between(&dice, 0, below - 1);
}

static void draw_pattern(struct pattern *p)
{
    MPI_Type_vector(1 + draw(2), 1, 1 + draw(2), MPI_INT, &p->type);
    MPI_Type_commit(&p->type);
    p->root = draw(ranks);
    for (int cell = 0; cell < ranks * ranks; cell++)
        p->items[cell / ranks][cell % ranks] = draw(3) ? draw(MAX_ITEMS) : 0;
    for (int peer = 0; peer < ranks; peer++) {
        p->to[peer] = p->items[p->rank][peer];
        p->from[peer] = p->items[peer][p->rank];
        p->places[peer] = peer * MAX_ITEMS;
    }
}

static void messages(const struct pattern *p)
{
    MPI_Request requests[2 * MAX_RANKS];
    int indices[2 * MAX_RANKS], done = 0;
    for (int peer = 0; peer < ranks; peer++) {
        MPI_Irecv(received + peer * SLOT, MAX_ITEMS, p->type, peer, 0, p->comm, &requests[peer]);
        MPI_Isend(sent, p->to[peer], p->type, peer, 0, p->comm, &requests[ranks + peer]);
    }
    while (done != MPI_UNDEFINED)
        MPI_Waitsome(2 * ranks, requests, &done, indices, no_statuses);
}

static void moves(const struct pattern *p)
{
    MPI_Datatype t = p->type;
    int own = p->items[p->root][p->rank];
    MPI_Bcast(received, p->items[0][0] + 1, t, p->root, p->comm);
    MPI_Gatherv(sent, p->to[p->root], t, received, p->from, p->places, t, p->root, p->comm);
    MPI_Scatterv(sent, p->to, p->places, t, received, own, t, p->root, p->comm);
    MPI_Allgatherv(sent, own, t, received, p->items[p->root], p->places, t, p->comm);
    MPI_Alltoallv(sent, p->to, p->places, t, received, p->from, p->places, t, p->comm);
}

static void reductions(const struct pattern *p)
{
    int count = 1 + draw(MAX_ITEMS);
    MPI_Reduce(sent, received, count, MPI_INT, MPI_MAX, p->root, p->comm);
    MPI_Allreduce(sent, received, count, MPI_INT, MPI_MAX, p->comm);
    MPI_Scan(sent, received, count, MPI_INT, MPI_MAX, p->comm);
    MPI_Exscan(sent, received, count, MPI_INT, MPI_MAX, p->comm);
    MPI_Reduce_scatter(sent, received, p->items[p->root], MPI_INT, MPI_MAX, p->comm);
}

static void neighbours(const struct pattern *p)
{
    int sources[MAX_RANKS], destinations[MAX_RANKS], from[MAX_RANKS], to[MAX_RANKS];
    int in = 0, out = 0;
    MPI_Comm graph;
    for (int peer = 0; peer < ranks; peer++) {
        sources[in] = destinations[out] = peer;
        from[in] = p->from[peer];
        to[out] = p->to[peer];
        in += p->from[peer] > 0;
        out += p->to[peer] > 0;
    }
    MPI_Dist_graph_create_adjacent(p->comm, in, sources, from, out, destinations, to, MPI_INFO_NULL,
                                   0, &graph);
    MPI_Neighbor_alltoallv(sent, to, p->places, p->type, received, from, p->places, p->type, graph);
    MPI_Comm_free(&graph);
}

void scene_random(const char *seed)
{
    static void (*const kinds[])(const struct pattern *) = {messages, moves, reductions,
                                                            neighbours};
    struct pattern pattern;
    int64_t order[MAX_RANKS] = {0, 1, 2, 3, 4, 5, 6, 7};
    dice.state = strtoull(seed, NULL, 10);
    begin(MPI_THREAD_SINGLE);
    for (int round = 0; round < COMMUNICATORS; round++) {
        ref_shuffle(&dice, order, ranks);
        pattern.rank = (int)order[me];
        MPI_Comm_split(MPI_COMM_WORLD, 0, pattern.rank, &pattern.comm);
        for (int call = 0; call < CALLS * 4; call++) {
            draw_pattern(&pattern);
            kinds[call % 4](&pattern);
            MPI_Type_free(&pattern.type);
        }
        MPI_Comm_free(&pattern.comm);
    }
    MPI_Finalize();
}
