/* Each topology is written out as its slots, where NONE is MPI_PROC_NULL. */
#include "rows.h"

enum { SLOTS = 4, NONE = -1 };

struct slots {
    int count, ranks[SLOTS];
};

static const displ_t places[SLOTS] = {0, 64, 128, 192};
static const MPI_Aint addresses[SLOTS] = {0, 64, 128, 192};

/* With `rising`, rank r sends blocks of r + 1 gapped items, and otherwise of two. */
static int items_from(int source, bool rising)
{
    return rising ? source + 1 : 2;
}

static void plan_exchange(struct slots in, struct slots out, bool rising, bool sent_once)
{
    int64_t block = 8 * items_from(me, rising), bytes_in = 0, blocks_out = 0;
    for (int slot = 0; slot < in.count; slot++)
        bytes_in += in.ranks[slot] == NONE ? 0 : 8 * items_from(in.ranks[slot], rising);
    for (int slot = 0; slot < out.count; slot++)
        blocks_out += out.ranks[slot] != NONE;
    plan(sent_once && blocks_out ? block : blocks_out * block, bytes_in);
    for (int slot = 0; slot < out.count; slot++)
        if (out.ranks[slot] != NONE)
            plan_cell(COLLECTIVE, me, out.ranks[slot], block);
}

#define FORMS(stem, nonblocking, ...)                                                              \
    do {                                                                                           \
        if (every_form)                                                                            \
            COLLECTIVE_FORMS(stem, nonblocking, __VA_ARGS__, comm);                                \
        else                                                                                       \
            BLOCKING(MPI_##stem, __VA_ARGS__, comm);                                               \
    } while (0)

/* MPICH 4.0's Neighbor_alltoallw copies its int counts by the wrong degrees, and then uses
 * uninitialised ones. In the graphs here, the degrees differ on every rank or on none. */
#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 40100000
#define MIXES_UP_DEGREES (sizeof(count_t) == sizeof(int))
#else
#define MIXES_UP_DEGREES false
#endif

static void exchange(MPI_Comm comm, struct slots in, struct slots out, bool every_form)
{
    count_t sendcounts[SLOTS], recvcounts[SLOTS];
    MPI_Datatype types[SLOTS] = {gapped, gapped, gapped, gapped};
    for (int slot = 0; slot < SLOTS; slot++) {
        sendcounts[slot] = me + 1;
        recvcounts[slot] = slot < in.count && in.ranks[slot] != NONE ? in.ranks[slot] + 1 : 3;
    }
    plan_exchange(in, out, false, true);
    FORMS(Neighbor_allgather, Ineighbor_allgather, sent, 2, gapped, received, 4, MPI_INT);
    plan_exchange(in, out, true, true);
    FORMS(Neighbor_allgatherv, Ineighbor_allgatherv, sent, me + 1, gapped, received, recvcounts,
          places, gapped);
    plan_exchange(in, out, false, false);
    FORMS(Neighbor_alltoall, Ineighbor_alltoall, sent, 2, gapped, received, 4, MPI_INT);
    plan_exchange(in, out, true, false);
    FORMS(Neighbor_alltoallv, Ineighbor_alltoallv, sent, sendcounts, places, gapped, received,
          recvcounts, places, gapped);
    if (in.count == out.count || !MIXES_UP_DEGREES)
        FORMS(Neighbor_alltoallw, Ineighbor_alltoallw, sent, sendcounts, addresses, types, received,
              recvcounts, addresses, types);
    MPI_Comm_free(&comm);
}

static void test_cartesian(void)
{
    MPI_Comm comm;
    /* A line of four, by a periodic dimension of one. */
    struct slots line = {4, {me ? previous : NONE, next ? next : NONE, me, me}};
    MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){4, 1}, (int[]){0, 1}, 0, &comm);
    exchange(comm, line, line, true);

    /* A periodic dimension of two, by a bounded one. */
    struct slots square = {4, {me ^ 2, me ^ 2, me % 2 ? me - 1 : NONE, me % 2 ? NONE : me + 1}};
    MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){2, 2}, (int[]){1, 0}, 0, &comm);
    exchange(comm, square, square, false);

    struct slots point = {2, {NONE, NONE}};
    MPI_Cart_create(MPI_COMM_SELF, 1, (int[]){1}, (int[]){0}, 0, &comm);
    exchange(comm, point, point, false);
}

/* A repeated edge, a self edge and a rank with no edge. */
static void test_graph(void)
{
    static const struct slots edges[RANKS] = {{3, {1, 1, 2}}, {2, {0, 0}}, {2, {0, 2}}, {0, {0}}};
    MPI_Comm comm;
    MPI_Graph_create(MPI_COMM_WORLD, RANKS, (int[]){3, 5, 7, 7}, (int[]){1, 1, 2, 0, 0, 0, 2}, 0,
                     &comm);
    exchange(comm, edges[me], edges[me], false);
}

static void test_distributed_graph(struct slots in, struct slots out, const int *weights)
{
    MPI_Comm comm;
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, in.count, in.ranks, weights, out.count,
                                   out.ranks, weights, MPI_INFO_NULL, 0, &comm);
    exchange(comm, in, out, false);
}

void test_neighbourhoods(void)
{
    static const struct slots in[RANKS] = {{0, {0}}, {1, {0}}, {3, {0, 1, 1}}, {1, {0}}};
    static const struct slots out[RANKS] = {{3, {1, 2, 3}}, {2, {2, 2}}, {0, {0}}, {0, {0}}};
    static const struct slots complete = {4, {0, 1, 2, 3}};
    test_cartesian();
    test_graph();
    test_distributed_graph(in[me], out[me], (int[]){9, 9, 9, 9});
    const int *volatile unweighted = MPI_UNWEIGHTED; /* a constant draws a false warning from GCC */
    test_distributed_graph(complete, complete, unweighted);
}
