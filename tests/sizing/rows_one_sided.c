/* Each rank accesses the next one, through a window on the reversed world. */
#include "rows.h"

#include <stddef.h>

static MPI_Win win;
static int target;

static void plan_access(int64_t out, int64_t in)
{
    plan(out, in);
    plan_cell(ONE_SIDED, me, next, out);
    plan_cell(ONE_SIDED, next, me, in);
}

#define FORMS(stem, with_request, ...)                                                             \
    do {                                                                                           \
        BLOCKING(MPI_##stem, __VA_ARGS__, win);                                                    \
        MPI_Win_flush(target, win);                                                                \
        NONBLOCKING(MPI_##with_request, __VA_ARGS__, win);                                         \
        MPI_Win_flush_all(win);                                                                    \
    } while (0)

static void test_transfers(void)
{
    plan_access(24, 0);
    FORMS(Put, Rput, sent, 3, gapped, target, 0, 6, MPI_INT);
    FORMS(Accumulate, Raccumulate, sent, 6, MPI_INT, target, 0, 3, gapped, MPI_MAX);
    plan_access(0, 24);
    FORMS(Get, Rget, received, 3, gapped, target, 0, 6, MPI_INT);
    FORMS(Get_accumulate, Rget_accumulate, NULL, 99, MPI_DATATYPE_NULL, received, 6, MPI_INT,
          target, 0, 6, MPI_INT, MPI_NO_OP);
    plan_access(24, 24);
    FORMS(Get_accumulate, Rget_accumulate, sent, 6, MPI_INT, received, 6, MPI_INT, target, 0, 6,
          MPI_INT, MPI_MAX);
    plan_access(0, 0);
    FORMS(Put, Rput, sent, 3, gapped, MPI_PROC_NULL, 0, 6, MPI_INT);
    FORMS(Get, Rget, received, 3, gapped, MPI_PROC_NULL, 0, 6, MPI_INT);
}

static void test_atomics(void)
{
    MPI_Fetch_and_op(sent, received, MPI_INT, target, 0, MPI_SUM, win);
    plan_access(4, 4);
    EXPECT("MPI_Fetch_and_op");
    MPI_Fetch_and_op(NULL, received + 1, MPI_INT, target, 0, MPI_NO_OP, win);
    plan_access(0, 4);
    EXPECT("MPI_Fetch_and_op");
    MPI_Compare_and_swap(sent, sent + 1, received + 2, MPI_INT, target, 1, win);
    plan_access(8, 4);
    EXPECT("MPI_Compare_and_swap");
}

static void test_synchronisation(void)
{
    MPI_Group everyone;
    MPI_Win_lock(MPI_LOCK_SHARED, target, 0, win);
    MPI_Win_flush_local(target, win);
    MPI_Win_flush_local_all(win);
    MPI_Win_sync(win);
    MPI_Win_unlock(target, win);
    PMPI_Barrier(reversed);
    MPI_Win_get_group(win, &everyone);
    for (int round = 0, over = 0; round < 2; round++) {
        MPI_Win_post(everyone, 0, win);
        MPI_Win_start(everyone, 0, win);
        MPI_Win_complete(win);
        if (round == 0)
            MPI_Win_wait(win);
        while (round == 1 && !over)
            MPI_Win_test(win, &over);
    }
    MPI_Group_free(&everyone);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    plan(0, 0);
    EXPECT("MPI_Win_fence");
}

void test_one_sided(void)
{
    int *base;
    target = RANKS - 1 - next;
    MPI_Win_allocate(1024, sizeof *base, MPI_INFO_NULL, reversed, &base, &win);
    MPI_Win_lock_all(0, win);
    test_transfers();
    test_atomics();
    MPI_Win_unlock_all(win);
    test_synchronisation();
    MPI_Win_free(&win);
}
