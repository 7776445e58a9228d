/* Completion, failure, cancellation and pauses. Each rank talks to itself. */
#include "rows.h"

#include <stddef.h>

enum { MANY = 5 };

static MPI_Comm self;
static MPI_Request unseen[4 * MANY];
static int unseen_count;

static void send_unseen(int ints, int tag)
{
    PMPI_Isend(sent, ints, MPI_INT, 0, tag, self, &unseen[unseen_count++]);
}

static void finish_unseen(void)
{
    PMPI_Waitall(unseen_count, unseen, no_statuses);
    unseen_count = 0;
}

static void plan_to_self(int64_t bytes)
{
    plan(bytes, 0);
    plan_cell(POINT_TO_POINT, me, me, bytes);
}

enum way { WAIT, TEST, WAITANY, TESTANY, WAITALL, TESTALL, WAITSOME, TESTSOME, WAYS };

static int first_live(const MPI_Request requests[MANY])
{
    int index = 0;
    while (index < MANY && requests[index] == MPI_REQUEST_NULL)
        index++;
    return index;
}

static int try_to_complete(enum way way, MPI_Request requests[MANY], MPI_Status statuses[MANY])
{
    MPI_Status *one = statuses ? statuses : MPI_STATUS_IGNORE;
    MPI_Status *all = statuses ? statuses : no_statuses;
    int flag, index, indices[MANY];
    switch (way) {
    case WAIT:
        return MPI_Wait(&requests[first_live(requests)], one);
    case TEST:
        return MPI_Test(&requests[first_live(requests)], &flag, one);
    case WAITANY:
        return MPI_Waitany(MANY, requests, &index, one);
    case TESTANY:
        return MPI_Testany(MANY, requests, &index, &flag, one);
    case WAITALL:
        return MPI_Waitall(MANY, requests, all);
    case TESTALL:
        return MPI_Testall(MANY, requests, &flag, all);
    case WAITSOME:
        return MPI_Waitsome(MANY, requests, &index, indices, all);
    default:
        return MPI_Testsome(MANY, requests, &index, indices, all);
    }
}

/* Request 0 is null. Request i gets i ints, unless it is the one that overflows. */
static void test_completion(enum way way, MPI_Status statuses[MANY], int overflowing)
{
    MPI_Request requests[MANY] = {MPI_REQUEST_NULL};
    int errors = 0;
    if (overflowing) /* sent first, or Open MPI 4 would not notice */
        send_unseen(11, overflowing);
    for (int i = 1; i < MANY; i++)
        MPI_Irecv(received + 10 * i, 10, MPI_INT, 0, i, self, &requests[i]);
    if (!overflowing && (way == TEST || way == TESTANY || way == TESTALL || way == TESTSOME))
        try_to_complete(way, requests, statuses); /* too early */
    for (int i = 1; i < MANY; i++)
        if (i != overflowing)
            send_unseen(i, i);
    while (first_live(requests) < MANY)
        errors += try_to_complete(way, requests, statuses) != MPI_SUCCESS;
    finish_unseen();
    REQUIRE(errors == (overflowing != 0));
    plan(0, 4 * (1 + 2 + 3 + 4 - overflowing));
    EXPECT("MPI_Irecv");
}

static void test_completed_sends_share_a_handle(void)
{
    MPI_Request requests[MANY];
    for (int i = 0; i < MANY; i++) {
        PMPI_Irecv(received + i, 1, MPI_INT, 0, 0, self, &unseen[unseen_count++]);
        MPI_Isend(sent, 1, MPI_INT, 0, 0, self, &requests[i]);
    }
    MPI_Waitall(MANY, requests, no_statuses);
    finish_unseen();
    plan_to_self(4 * MANY);
    EXPECT("MPI_Isend");
}

static void test_failures(void)
{
    plan(0, 0);
    REQUIRE(MPI_Send(sent, 1, MPI_INT, RANKS, 0, self) != MPI_SUCCESS);
    REQUIRE(MPI_Send(sent, -1, MPI_INT, 0, 0, self) != MPI_SUCCESS);
    REQUIRE(MPI_Send(sent, 1, MPI_DATATYPE_NULL, 0, 0, self) != MPI_SUCCESS);
    REQUIRE(MPI_Bcast(sent, 1, MPI_INT, RANKS, self) != MPI_SUCCESS);
    send_unseen(3, 0);
    REQUIRE(MPI_Recv(received, 2, MPI_INT, 0, 0, self, MPI_STATUS_IGNORE) != MPI_SUCCESS);
    finish_unseen();
    EXPECT("MPI_Recv");
}

/* Whatever the call returns, for Open MPI may tell only in the status. */
static void test_persistent_failure(enum way way, MPI_Status statuses[MANY])
{
    MPI_Request requests[MANY];
    for (int i = 0; i < MANY; i++)
        requests[i] = MPI_REQUEST_NULL;
    send_unseen(3, 0);
    MPI_Recv_init(received, 2, MPI_INT, 0, 0, self, &requests[1]);
    MPI_Start(&requests[1]);
    finish_unseen();
    try_to_complete(way, requests, statuses);
    if (requests[1] != MPI_REQUEST_NULL)
        MPI_Request_free(&requests[1]);
    plan(0, 0);
    EXPECT("MPI_Recv_init");
}

/* In each pair, one broadcasts more than the other has room for. */
static void test_start_is_taken_back(void)
{
    MPI_Request request;
    MPI_Comm pair;
    bool root = me % 2 == 0;
    MPI_Comm_split(MPI_COMM_WORLD, me / 2, me, &pair);
    if (!root)
        PMPI_Recv(NULL, 0, MPI_INT, 0, 0, pair, MPI_STATUS_IGNORE);
    MPI_Ibcast(received, root ? 2 : 1, gapped, 0, pair, &request);
    if (root)
        PMPI_Send(NULL, 0, MPI_INT, 1, 0, pair);
    REQUIRE((MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_SUCCESS) == root);
    plan(root ? 16 : 0, 0);
    EXPECT("MPI_Ibcast");
    MPI_Comm_free(&pair);
}

static void test_refused_wait_completes_nothing(void)
{
    MPI_Request request;
    MPI_Irecv(received, 9, MPI_INT, 0, 0, self, &request);
    REQUIRE(MPI_Test(&request, NULL, MPI_STATUS_IGNORE) != MPI_SUCCESS);
    REQUIRE(MPI_Waitall(-1, &request, no_statuses) != MPI_SUCCESS);
    send_unseen(2, 0);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    finish_unseen();
    plan(0, 8);
    EXPECT("MPI_Irecv");
}

static void test_cancellation(void)
{
    MPI_Request request;
    MPI_Status status;
    int cancelled;
    MPI_Recv_init(received, 9, MPI_INT, 0, 0, self, &request);
    MPI_Start(&request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &cancelled);
    REQUIRE(cancelled);
    send_unseen(2, 0);
    MPI_Start(&request);
    MPI_Wait(&request, &status);
    MPI_Request_free(&request);
    finish_unseen();
    plan(0, 8);
    EXPECT("MPI_Recv_init");
}

static void test_freed_while_active(void)
{
    MPI_Request request;
    int done = 0;
    MPI_Irecv(received, 9, MPI_INT, 0, 0, self, &request);
    send_unseen(2, 0);
    while (!done)
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
    expect_member("MPI_Irecv", "unknown", 1);
    MPI_Issend(sent, 2, gapped, 0, 0, self, &request);
    MPI_Request_free(&request);
    PMPI_Recv(received, 4, MPI_INT, 0, 0, self, MPI_STATUS_IGNORE);
    finish_unseen();
    plan_to_self(16);
    EXPECT("MPI_Issend");
}

static void test_handles_freed_before_the_start(void)
{
    MPI_Request request;
    MPI_Datatype type;
    MPI_Comm comm;
    MPI_Type_dup(gapped, &type);
    MPI_Comm_dup(self, &comm);
    MPI_Send_init(sent, 3, type, 0, 0, comm, &request);
    PMPI_Irecv(received, 6, MPI_INT, 0, 0, comm, &unseen[unseen_count++]);
    MPI_Type_free(&type);
    MPI_Comm_free(&comm);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
    finish_unseen();
    plan_to_self(24);
    EXPECT("MPI_Send_init");
}

/* An operation counts if it starts outside a pause, whenever it was prepared or completes. */
static void test_pause(void)
{
    MPI_Request before, during, persistent;
    for (int ints = 1; ints <= 8; ints *= 2)
        send_unseen(ints, 0);
    MPI_Irecv(received, 9, MPI_INT, 0, 0, self, &before);
    MPI_Pcontrol(0);
    MPI_Wait(&before, MPI_STATUS_IGNORE);
    plan(0, 4);
    EXPECT("MPI_Irecv");
    MPI_Pcontrol(2);
    MPI_Allreduce(sent, received, 7, MPI_INT, MPI_SUM, self);
    MPI_Irecv(received, 9, MPI_INT, 0, 0, self, &during);
    MPI_Recv_init(received + 9, 9, MPI_INT, 0, 0, self, &persistent);
    MPI_Start(&persistent);
    MPI_Pcontrol(1);
    MPI_Wait(&during, MPI_STATUS_IGNORE);
    MPI_Wait(&persistent, MPI_STATUS_IGNORE);
    MPI_Start(&persistent);
    MPI_Wait(&persistent, MPI_STATUS_IGNORE);
    MPI_Request_free(&persistent);
    finish_unseen();
    plan(0, 32);
    EXPECT("MPI_Recv_init");
}

void test_requests(void)
{
    MPI_Status statuses[MANY];
    MPI_Comm_dup(MPI_COMM_SELF, &self);
    MPI_Comm_set_errhandler(self, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    for (enum way way = 0; way < WAYS; way++)
        for (int overflowing = 0; overflowing <= 2; overflowing += 2) {
            test_completion(way, statuses, overflowing);
            test_completion(way, NULL, overflowing);
        }
    for (enum way way = 0; way < WAYS; way++) {
        test_persistent_failure(way, statuses);
        test_persistent_failure(way, NULL);
    }
    test_start_is_taken_back();
    test_completed_sends_share_a_handle();
    test_failures();
    test_refused_wait_completes_nothing();
    test_cancellation();
    test_freed_while_active();
    test_handles_freed_before_the_start();
    test_pause();
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_free(&self);
}
