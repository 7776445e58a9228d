/* Prints all that a program can see of calls that go well and badly, to be compared with and
 * without the library. */
#include "scenes.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The one known difference: see docs/sizing.md. */
#if OMPI_MAJOR_VERSION >= 5
enum { OVERLOOKS_TRUNCATION = 1 };
#else
enum { OVERLOOKS_TRUNCATION = 0 };
#endif

static int handler_calls, copies;

static void count_error(MPI_Comm *comm, int *error, ...)
{
    (void)comm, (void)error;
    handler_calls++;
}

static int count_copy(MPI_Comm comm, int keyval, void *state, void *value, void *copy, int *copied)
{
    (void)comm, (void)keyval, (void)state, (void)value, (void)copy;
    copies++;
    *copied = 0;
    return MPI_SUCCESS;
}

static int class_of(int error)
{
    int class;
    MPI_Error_class(error, &class);
    return class;
}

static void show(const char *what, int result)
{
    printf("%s: class %d, handler calls %d\n", what, class_of(result), handler_calls);
}

static void show_status(const MPI_Status *status)
{
    int count;
    MPI_Get_count(status, MPI_INT, &count);
    printf("  source %d, tag %d, class %d, count %d\n", status->MPI_SOURCE, status->MPI_TAG,
           class_of(status->MPI_ERROR), count);
}

/* Two receives of two ints, of which the second gets `ints`. */
static void receive_two(int ints, bool persistent, int way, bool with_statuses)
{
    int sent[3] = {7, 8, 9}, received[2][2] = {{0}}, done, indices[2];
    MPI_Request requests[2];
    MPI_Status statuses[2], *wanted = with_statuses ? statuses : no_statuses;
    memset(statuses, 0, sizeof statuses);
    for (int i = 0; i < 2; i++) {
        MPI_Request send;
        MPI_Isend(sent, i ? ints : 1, MPI_INT, 0, i, MPI_COMM_WORLD, &send);
        (persistent ? MPI_Recv_init : MPI_Irecv)(received[i], 2, MPI_INT, 0, i, MPI_COMM_WORLD,
                                                 &requests[i]);
        if (persistent)
            MPI_Start(&requests[i]);
        MPI_Wait(&send, MPI_STATUS_IGNORE);
    }
    printf("%d ints, persistent %d, statuses %d, ", ints, persistent, with_statuses);
    if (way == 0)
        show("Waitsome", MPI_Waitsome(2, requests, &done, indices, wanted));
    else if (way == 1)
        show("Testsome", MPI_Testsome(2, requests, &done, indices, wanted));
    else if (way == 2)
        show("Testall", MPI_Testall(2, requests, &done, wanted));
    else if (way == 3)
        show("Wait", MPI_Wait(&requests[1], with_statuses ? &statuses[1] : MPI_STATUS_IGNORE));
    else if (way == 4)
        show("Testany", MPI_Testany(1, &requests[1], indices, &done,
                                    with_statuses ? &statuses[1] : MPI_STATUS_IGNORE));
    else
        show("Waitall", MPI_Waitall(2, requests, wanted));
    for (int i = 0; i < 2; i++) {
        printf("  got %d %d, null %d\n", received[i][0], received[i][1],
               requests[i] == MPI_REQUEST_NULL);
        show_status(&statuses[i]);
        if (requests[i] != MPI_REQUEST_NULL)
            MPI_Request_free(&requests[i]);
    }
}

static void bad_arguments(void)
{
    int data[2] = {0};
    MPI_Request request = MPI_REQUEST_NULL;
    show("null type", MPI_Send(data, 1, MPI_DATATYPE_NULL, 0, 0, MPI_COMM_WORLD));
    show("null communicator", MPI_Bcast(data, 1, MPI_INT, 0, MPI_COMM_NULL));
    show("bad rank", MPI_Isend(data, 1, MPI_INT, 9, 0, MPI_COMM_WORLD, &request));
    show("negative count", MPI_Allgather(data, 0, MPI_INT, data + 1, -1, MPI_INT, MPI_COMM_WORLD));
    show("no request", MPI_Wait(NULL, MPI_STATUS_IGNORE));
    show("no requests", MPI_Waitall(1, NULL, no_statuses));
    show("no position", MPI_Pack(data, 1, MPI_INT, data + 1, 4, NULL, MPI_COMM_WORLD));
    show("null request", MPI_Wait(&request, MPI_STATUS_IGNORE));
    show("pause", MPI_Pcontrol(0));
}

void scene_results(const char *argument)
{
    MPI_Errhandler handler;
    int keyval;
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    MPI_Comm_create_errhandler(count_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Errhandler_free(&handler);
    MPI_Comm_create_keyval(count_copy, MPI_COMM_NULL_DELETE_FN, &keyval, NULL);
    MPI_Comm_set_attr(MPI_COMM_WORLD, keyval, NULL);
    MPI_Comm_free_keyval(&keyval);
    for (int way = 0; way < 6; way++)
        for (int bits = 0; bits < 8; bits++)
            if (!(OVERLOOKS_TRUNCATION && way == 5 && bits & 4 && !(bits & 1)))
                receive_two(bits & 4 ? 3 : 2, bits & 2, way, bits & 1);
    bad_arguments();
    int result = MPI_Finalize();
    printf("Finalize: %d, handler calls %d, attribute copies %d\n", result, handler_calls, copies);
}
