/* On the reversed world, with its rank 1 as the root. Insignificant arguments are garbage. */
#include "rows.h"

#include <stddef.h>

enum { ROOT = 1, ROOT_IN_WORLD = 2 };
#define NOTHING GARBAGE, MPI_DATATYPE_NULL

static int rank;
static bool is_root;

/* Rank r's block is r + 1 gapped items, so 80 bytes in all. */
static const count_t rising[RANKS] = {1, 2, 3, 4};
static const displ_t places[RANKS] = {0, 64, 128, 192};

static void plan_to_everyone(int64_t bytes)
{
    for (int peer = 0; peer < RANKS; peer++)
        plan_cell(COLLECTIVE, me, peer, bytes);
}

static void test_barrier_and_bcast(void)
{
    MPI_Request request;
    MPI_Barrier(reversed);
    MPI_Ibarrier(reversed, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
#if HAS_MPI4_CALLS
    MPI_Barrier_init(reversed, MPI_INFO_NULL, &request);
#else
    MPIX_Barrier_init(reversed, MPI_INFO_NULL, &request);
#endif
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
    plan(is_root ? 24 : 0, is_root ? 0 : 24);
    plan_cell(COLLECTIVE, ROOT_IN_WORLD, me, is_root ? 0 : 24);
    COLLECTIVE_FORMS(Bcast, Ibcast, received, 3, gapped, ROOT, reversed);
}

static void test_gather(void)
{
    MPI_Datatype all_type = is_root ? gapped : MPI_DATATYPE_NULL;
    plan(16, is_root ? 64 : 0);
    plan_cell(COLLECTIVE, me, ROOT_IN_WORLD, 16);
    COLLECTIVE_FORMS(Gather, Igather, sent, 4, MPI_INT, received, is_root ? 2 : GARBAGE, all_type,
                     ROOT, reversed);
    if (is_root)
        BLOCKING(MPI_Gather, MPI_IN_PLACE, NOTHING, received, 2, gapped, ROOT, reversed);
    else
        BLOCKING(MPI_Gather, sent, 2, gapped, NULL, NOTHING, ROOT, reversed);

    plan(8 * (rank + 1), is_root ? 80 : 0);
    plan_cell(COLLECTIVE, me, ROOT_IN_WORLD, 8 * (rank + 1));
    COLLECTIVE_FORMS(Gatherv, Igatherv, sent, rank + 1, gapped, received, is_root ? rising : NULL,
                     is_root ? places : NULL, all_type, ROOT, reversed);
    BLOCKING(MPI_Gatherv, is_root ? MPI_IN_PLACE : sent, is_root ? GARBAGE : rank + 1,
             is_root ? MPI_DATATYPE_NULL : gapped, received, rising, places, all_type, ROOT,
             reversed);
}

static void test_scatter(void)
{
    MPI_Datatype all_type = is_root ? gapped : MPI_DATATYPE_NULL;
    plan(is_root ? 64 : 0, 16);
    plan_to_everyone(is_root ? 16 : 0);
    COLLECTIVE_FORMS(Scatter, Iscatter, sent, is_root ? 2 : GARBAGE, all_type, received, 4, MPI_INT,
                     ROOT, reversed);
    if (is_root)
        BLOCKING(MPI_Scatter, sent, 2, gapped, MPI_IN_PLACE, NOTHING, ROOT, reversed);
    else
        BLOCKING(MPI_Scatter, NULL, NOTHING, received, 2, gapped, ROOT, reversed);

    plan(is_root ? 80 : 0, 8 * (rank + 1));
    plan_cell(COLLECTIVE, ROOT_IN_WORLD, me, 8 * (rank + 1));
    COLLECTIVE_FORMS(Scatterv, Iscatterv, sent, is_root ? rising : NULL, is_root ? places : NULL,
                     all_type, received, rank + 1, gapped, ROOT, reversed);
    BLOCKING(MPI_Scatterv, sent, rising, places, all_type, is_root ? MPI_IN_PLACE : received,
             is_root ? GARBAGE : rank + 1, is_root ? MPI_DATATYPE_NULL : gapped, ROOT, reversed);
}

static void test_allgather(void)
{
    plan(16, 64);
    plan_to_everyone(16);
    COLLECTIVE_FORMS(Allgather, Iallgather, sent, 4, MPI_INT, received, 2, gapped, reversed);
    BLOCKING(MPI_Allgather, MPI_IN_PLACE, NOTHING, received, 2, gapped, reversed);

    plan(8 * (rank + 1), 80);
    plan_to_everyone(8 * (rank + 1));
    COLLECTIVE_FORMS(Allgatherv, Iallgatherv, sent, rank + 1, gapped, received, rising, places,
                     gapped, reversed);
    BLOCKING(MPI_Allgatherv, MPI_IN_PLACE, NOTHING, received, rising, places, gapped, reversed);
}

static void test_alltoall(void)
{
    plan(64, 64);
    plan_to_everyone(16);
    COLLECTIVE_FORMS(Alltoall, Ialltoall, sent, 4, MPI_INT, received, 2, gapped, reversed);
    BLOCKING(MPI_Alltoall, MPI_IN_PLACE, NOTHING, received, 2, gapped, reversed);

    /* Everyone sends rank r its r + 1 items; in the w form, odd ranks' items are ints. */
    count_t mine[RANKS] = {rank + 1, rank + 1, rank + 1, rank + 1};
    plan(80, 32 * (rank + 1));
    for (int peer = 0; peer < RANKS; peer++)
        plan_cell(COLLECTIVE, me, RANKS - 1 - peer, 8 * (peer + 1));
    COLLECTIVE_FORMS(Alltoallv, Ialltoallv, sent, rising, places, gapped, received, mine, places,
                     gapped, reversed);

    static const int64_t bytes[RANKS] = {8, 8, 24, 16};
    MPI_Datatype theirs[RANKS] = {gapped, MPI_INT, gapped, MPI_INT}, own = theirs[rank];
    MPI_Datatype owns[RANKS] = {own, own, own, own};
    plan(56, 4 * bytes[rank]);
    for (int peer = 0; peer < RANKS; peer++)
        plan_cell(COLLECTIVE, me, RANKS - 1 - peer, bytes[peer]);
    COLLECTIVE_FORMS(Alltoallw, Ialltoallw, sent, rising, places, theirs, received, mine, places,
                     owns, reversed);
}

/* Ranks r and s swap r + s ints, which is none for rank 0 with itself. */
static void test_alltoall_in_place(void)
{
    count_t counts[RANKS] = {rank, rank + 1, rank + 2, rank + 3};
    MPI_Datatype types[RANKS] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
    plan(16 * rank + 24, 16 * rank + 24);
    for (int peer = 0; peer < RANKS; peer++)
        plan_cell(COLLECTIVE, me, RANKS - 1 - peer, 4 * (rank + peer));
    BLOCKING(MPI_Alltoallv, MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, received, counts, places,
             MPI_INT, reversed);
    NONBLOCKING(MPI_Ialltoallw, MPI_IN_PLACE, NULL, NULL, NULL, received, counts, places, types,
                reversed);
#ifdef MPICH_VERSION /* Open MPI refuses a null type even for an empty block */
    types[0] = rank ? MPI_INT : MPI_DATATYPE_NULL;
#endif
    BLOCKING(MPI_Alltoallw, sent, counts, places, types, received, counts, places, types, reversed);
}

#define REDUCTION(stem, nonblocking, in_place, ...)                                                \
    do {                                                                                           \
        COLLECTIVE_FORMS(stem, nonblocking, sent, received, __VA_ARGS__, reversed);                \
        BLOCKING(MPI_##stem, (in_place) ? MPI_IN_PLACE : sent, received, __VA_ARGS__, reversed);   \
    } while (0)

static void test_reductions(void)
{
    plan(20, is_root ? 20 : 0);
    REDUCTION(Reduce, Ireduce, is_root, 5, MPI_INT, MPI_MAX, ROOT);
    plan(20, 20);
    REDUCTION(Allreduce, Iallreduce, true, 5, MPI_INT, MPI_MAX);
    REDUCTION(Scan, Iscan, true, 5, MPI_INT, MPI_MAX);
    plan(20, rank ? 20 : 0);
    REDUCTION(Exscan, Iexscan, true, 5, MPI_INT, MPI_MAX);
    plan(40, 4 * (rank + 1));
    REDUCTION(Reduce_scatter, Ireduce_scatter, true, rising, MPI_INT, MPI_MAX);
    plan(48, 12);
    REDUCTION(Reduce_scatter_block, Ireduce_scatter_block, true, 3, MPI_INT, MPI_MAX);
    plan(0, 0);
    BLOCKING(MPI_Reduce_local, sent, received, 5, MPI_INT, MPI_MAX);
}

/* The root of a Bcast to itself alone moves nothing, so 12 GiB need no memory. */
static void test_beyond_32_bits(void)
{
    MPI_Datatype gibibyte;
    MPI_Type_contiguous(1 << 30, MPI_BYTE, &gibibyte);
    MPI_Type_commit(&gibibyte);
    plan(INT64_C(12) << 30, 0);
    BLOCKING(MPI_Bcast, sent, 12, gibibyte, 0, MPI_COMM_SELF);
    MPI_Type_free(&gibibyte);
}

void test_collectives(void)
{
    rank = RANKS - 1 - me;
    is_root = rank == ROOT;
    test_barrier_and_bcast();
    test_gather();
    test_scatter();
    test_allgather();
    test_alltoall();
    test_alltoall_in_place();
    test_reductions();
    test_beyond_32_bits();
}
