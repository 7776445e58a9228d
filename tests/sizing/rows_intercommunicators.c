/* World rank 0 alone faces the other three. */
#include "rows.h"

#include <stddef.h>

static MPI_Comm inter;
static bool alone;
static int remote_size;

static const count_t twos[] = {2, 2, 2};
static const displ_t places[] = {0, 64, 128};

static void plan_to_remote_group(int64_t bytes)
{
    for (int peer = 0; peer < RANKS; peer++)
        plan_cell(COLLECTIVE, me, peer, (peer == 0) != alone ? bytes : 0);
}

/* Blocks have 16 bytes. With world rank 1 as the root, rank 0 passes its own rank as root, and
 * ranks 2 and 3 stand by. */
static void test_rooted(int root_in_world)
{
    bool is_root = me == root_in_world, is_leaf = alone != (root_in_world == 0);
    int root = is_root ? MPI_ROOT : is_leaf ? 0 : MPI_PROC_NULL;
    int64_t all = is_root ? 16 * remote_size : 0, own = is_leaf ? 16 : 0;
    const count_t *counts = is_root ? twos : NULL;
    MPI_Datatype all_type = is_root ? gapped : MPI_DATATYPE_NULL;
    MPI_Datatype own_type = is_leaf ? gapped : MPI_DATATYPE_NULL;
    int all_count = is_root ? 2 : GARBAGE, own_count = is_leaf ? 2 : GARBAGE;

    plan(is_root ? 16 : 0, own);
    plan_to_remote_group(is_root ? 16 : 0);
    BLOCKING(MPI_Bcast, received, 2, gapped, root, inter);
    plan(all, own);
    plan_to_remote_group(is_root ? 16 : 0);
    BLOCKING(MPI_Scatter, sent, all_count, all_type, received, own_count, own_type, root, inter);
    BLOCKING(MPI_Scatterv, sent, counts, places, all_type, received, own_count, own_type, root,
             inter);
    plan(own, all);
    plan_cell(COLLECTIVE, me, root_in_world, own);
    BLOCKING(MPI_Gather, sent, own_count, own_type, received, all_count, all_type, root, inter);
    BLOCKING(MPI_Gatherv, sent, own_count, own_type, received, counts, places, all_type, root,
             inter);
    plan(own, is_root ? 16 : 0);
    BLOCKING(MPI_Reduce, sent, received, 4, MPI_INT, MPI_MAX, root, inter);
}

static void test_rootless(void)
{
    MPI_Datatype types[] = {gapped, gapped, gapped};
    plan(16, 16 * remote_size);
    plan_to_remote_group(16);
    BLOCKING(MPI_Allgather, sent, 2, gapped, received, 2, gapped, inter);
    BLOCKING(MPI_Allgatherv, sent, 2, gapped, received, twos, places, gapped, inter);
    plan(16 * remote_size, 16 * remote_size);
    plan_to_remote_group(16);
    BLOCKING(MPI_Alltoall, sent, 2, gapped, received, 2, gapped, inter);
    BLOCKING(MPI_Alltoallv, sent, twos, places, gapped, received, twos, places, gapped, inter);
    BLOCKING(MPI_Alltoallw, sent, twos, places, types, received, twos, places, types, inter);
    plan(16, 16);
    BLOCKING(MPI_Allreduce, sent, received, 4, MPI_INT, MPI_MAX, inter);
}

static void test_reduce_scatter(void)
{
    static const count_t whole[] = {6}, shared[] = {1, 2, 3};
    plan(24, alone ? 24 : 4 * me);
    BLOCKING(MPI_Reduce_scatter, sent, received, alone ? whole : shared, MPI_INT, MPI_MAX, inter);
    plan(24, alone ? 24 : 8);
    BLOCKING(MPI_Reduce_scatter_block, sent, received, alone ? 6 : 2, MPI_INT, MPI_MAX, inter);
}

static void test_message(void)
{
    plan(me == 0 ? 8 : 0, 0);
    plan_cell(POINT_TO_POINT, 0, 3, me == 0 ? 8 : 0);
    if (me == 0)
        BLOCKING(MPI_Send, sent, 1, gapped, 2, 0, inter);
    if (me == 3)
        PMPI_Recv(received, 1, gapped, 0, 0, inter, MPI_STATUS_IGNORE);
}

void test_intercommunicators(void)
{
    MPI_Comm group;
    alone = me == 0;
    remote_size = alone ? 3 : 1;
    MPI_Comm_split(MPI_COMM_WORLD, alone, me, &group);
    MPI_Intercomm_create(group, 0, MPI_COMM_WORLD, alone ? 1 : 0, 0, &inter);
    test_rooted(0);
    test_rooted(1);
    test_rootless();
    test_reduce_scatter();
    test_message();
    MPI_Comm_free(&inter);
    MPI_Comm_free(&group);
}
