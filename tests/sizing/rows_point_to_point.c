#include "rows.h"

/* Rank r sends r + 1 gapped items around the ring, into room for more. */
#define MESSAGE sent, me + 1, gapped, RANKS - 1 - next, 0, reversed
#define ROOM received, 50, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, reversed

static void plan_ring(bool sends, bool receives)
{
    plan(sends ? 8 * (me + 1) : 0, receives ? 8 * (previous + 1) : 0);
    plan_cell(POINT_TO_POINT, me, next, sends ? 8 * (me + 1) : 0);
}

/* The other ends of the messages are made through PMPI_, and so count nothing. */
#define SEND_FORMS(stem, nonblocking)                                                              \
    do {                                                                                           \
        MPI_Request receives[4];                                                                   \
        for (int i = 0; i < 4; i++)                                                                \
            PMPI_Irecv(received + 50 * i, 50, MPI_INT, MPI_ANY_SOURCE, 0, reversed, &receives[i]); \
        PMPI_Barrier(reversed);                                                                    \
        BLOCKING(MPI_##stem, MESSAGE);                                                             \
        NONBLOCKING(MPI_##nonblocking, MESSAGE);                                                   \
        PERSISTENT(MPI_##stem##_init, MESSAGE);                                                    \
        PMPI_Waitall(4, receives, no_statuses);                                                    \
    } while (0)

static void test_sends(void)
{
    static char attached[4096];
    void *detached;
    count_t size;
    FORM(MPI_Buffer_attach)(attached, sizeof attached);
    plan_ring(true, false);
    SEND_FORMS(Send, Isend);
    SEND_FORMS(Bsend, Ibsend);
    SEND_FORMS(Ssend, Issend);
    SEND_FORMS(Rsend, Irsend);
    FORM(MPI_Buffer_detach)(&detached, &size);
}

static void test_receives(void)
{
    MPI_Request sends[6];
    MPI_Message message;
    MPI_Status status;
    int found = 0;
    for (int i = 0; i < 6; i++)
        PMPI_Isend(MESSAGE, &sends[i]);
    plan_ring(false, true);
    MPI_Probe(MPI_ANY_SOURCE, 0, reversed, &status);
    MPI_Iprobe(MPI_ANY_SOURCE, 0, reversed, &found, &status);
    BLOCKING(MPI_Recv, ROOM, MPI_STATUS_IGNORE);
    NONBLOCKING(MPI_Irecv, ROOM);
    PERSISTENT(MPI_Recv_init, ROOM);
    MPI_Mprobe(MPI_ANY_SOURCE, 0, reversed, &message, &status);
    BLOCKING(MPI_Mrecv, received, 25, gapped, &message, &status);
    for (found = 0; !found;)
        MPI_Improbe(MPI_ANY_SOURCE, 0, reversed, &found, &message, &status);
    NONBLOCKING(MPI_Imrecv, received, 25, gapped, &message);
    PMPI_Waitall(6, sends, no_statuses);
}

static void test_sendrecv(void)
{
    MPI_Comm world = MPI_COMM_WORLD;
    plan_ring(true, true);
    BLOCKING(MPI_Sendrecv, sent, me + 1, gapped, next, 0, received, 50, MPI_INT, previous, 0, world,
             MPI_STATUS_IGNORE);
    /* A chain, whose ends are MPI_PROC_NULL. */
    int to = next ? next : MPI_PROC_NULL, from = me ? previous : MPI_PROC_NULL;
    plan(next ? 24 : 0, me ? 24 : 0);
    plan_cell(POINT_TO_POINT, me, next, next ? 24 : 0);
    BLOCKING(MPI_Sendrecv_replace, received, 3, gapped, to, 0, from, 0, world, MPI_STATUS_IGNORE);
}

#if HAS_MPI4_CALLS
static void test_isendrecv(void)
{
    MPI_Comm world = MPI_COMM_WORLD;
    plan_ring(true, true);
#ifdef MPICH_VERSION
    plan(8 * (me + 1), 200);
    plan_cell(POINT_TO_POINT, me, next, 8 * (me + 1));
    expect_member(FORM_NAME(MPI_Isendrecv), "upper_bound", 1);
    expect_member(FORM_NAME(MPI_Isendrecv_replace), "upper_bound", 1);
#endif
    NONBLOCKING(MPI_Isendrecv, sent, 2 * (me + 1), MPI_INT, next, 0, received, 50, MPI_INT,
                previous, 0, world);
    plan(12, 12);
    plan_cell(POINT_TO_POINT, me, next, 12);
    NONBLOCKING(MPI_Isendrecv_replace, received, 3, MPI_INT, next, 0, previous, 0, world);
}

static void send_partitions(int peer)
{
    MPI_Request request;
    MPI_Psend_init(sent, 4, 3, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
    plan(48, 0);
    plan_cell(POINT_TO_POINT, me, peer, 48);
    for (int start = 0; start < 2; start++) {
        MPI_Start(&request);
        MPI_Pready(0, request);
        MPI_Pready_range(1, 2, request);
        MPI_Pready_list(1, (int[]){3}, request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        EXPECT("MPI_Psend_init");
    }
    MPI_Request_free(&request);
}

static void receive_partitions(int peer)
{
    MPI_Request request;
    int arrived;
    MPI_Precv_init(received, 4, 3, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
    plan(0, 48);
    for (int start = 0; start < 2; start++) {
        MPI_Start(&request);
        MPI_Parrived(request, 0, &arrived);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        EXPECT("MPI_Precv_init");
    }
    MPI_Request_free(&request);
}
#endif

static void test_nobody(void)
{
    MPI_Message message = MPI_MESSAGE_NO_PROC;
    plan(0, 0);
    BLOCKING(MPI_Send, sent, 5, gapped, MPI_PROC_NULL, 0, reversed);
    NONBLOCKING(MPI_Isend, sent, 5, gapped, MPI_PROC_NULL, 0, reversed);
    PERSISTENT(MPI_Send_init, sent, 5, gapped, MPI_PROC_NULL, 0, reversed);
    BLOCKING(MPI_Recv, received, 5, gapped, MPI_PROC_NULL, 0, reversed, MPI_STATUS_IGNORE);
    NONBLOCKING(MPI_Irecv, received, 5, gapped, MPI_PROC_NULL, 0, reversed);
    PERSISTENT(MPI_Recv_init, received, 5, gapped, MPI_PROC_NULL, 0, reversed);
    BLOCKING(MPI_Mrecv, received, 5, gapped, &message, MPI_STATUS_IGNORE);
    message = MPI_MESSAGE_NO_PROC;
    NONBLOCKING(MPI_Imrecv, received, 5, gapped, &message);
}

static void test_partial_item_to_self(void)
{
    plan(12, 12);
    plan_cell(POINT_TO_POINT, me, me, 12);
    BLOCKING(MPI_Sendrecv, sent, 3, MPI_INT, 0, 0, received, 2, gapped, 0, 0, MPI_COMM_SELF,
             MPI_STATUS_IGNORE);
}

/* Each round's type and communicator take over the handles of the round before. */
static void test_reused_handles(void)
{
    for (int ints = 1; ints <= 3; ints++) {
        MPI_Datatype type;
        MPI_Comm rotated;
        int rank = (me + ints) % RANKS;
        MPI_Type_contiguous(ints, MPI_INT, &type);
        MPI_Type_commit(&type);
        MPI_Comm_split(MPI_COMM_WORLD, 0, rank, &rotated);
        plan(4 * ints, 4 * ints);
        plan_cell(POINT_TO_POINT, me, next, 4 * ints);
        BLOCKING(MPI_Sendrecv, sent, 1, type, (rank + 1) % RANKS, 0, received, 1, type,
                 MPI_ANY_SOURCE, 0, rotated, MPI_STATUS_IGNORE);
        MPI_Type_free(&type);
        (ints == 1 ? MPI_Comm_disconnect : MPI_Comm_free)(&rotated);
    }
}

void test_point_to_point(void)
{
    test_sends();
    test_receives();
    test_sendrecv();
#if HAS_MPI4_CALLS
    test_isendrecv();
    (me % 2 ? receive_partitions : send_partitions)(me ^ 1);
#endif
    test_nobody();
    test_partial_item_to_self();
    test_reused_handles();
}
