/* Waves of threads make, use and free types and communicators at once, and each completes a receive
 * that the main thread posted. In all: 8 x 200 messages of 8 bytes, and 8 of 4 bytes. */
#include "scenes.h"

#include <pthread.h>

enum { WAVES = 2, THREADS = 4, MESSAGES = 200 };

static MPI_Datatype shared_type;

struct worker {
    pthread_t thread;
    MPI_Comm comm;
    MPI_Request posted;
    int slot;
};

static void *work(void *argument)
{
    struct worker *worker = argument;
    int sent[3] = {0}, received[3];
    for (int i = 0; i < MESSAGES; i++) {
        MPI_Datatype own;
        MPI_Request requests[2];
        MPI_Type_vector(2, 1, 2, MPI_INT, &own);
        own = named(own, "own");
        MPI_Irecv(received, 1, own, 0, 0, worker->comm, &requests[0]);
        MPI_Isend(sent, 1, shared_type, 0, 0, worker->comm, &requests[1]);
        MPI_Type_free(&own);
        for (int done = 0; !done;)
            MPI_Testall(2, requests, &done, no_statuses);
    }
    MPI_Send(sent, 1, MPI_INT, 0, 1, worker->comm);
    MPI_Wait(&worker->posted, MPI_STATUS_IGNORE);
    MPI_Comm_free(&worker->comm);
    return NULL;
}

void scene_threads(const char *argument)
{
    struct worker workers[THREADS];
    (void)argument;
    begin(MPI_THREAD_MULTIPLE);
    MPI_Type_contiguous(2, MPI_INT, &shared_type);
    shared_type = named(shared_type, "shared");
    for (int wave = 0; wave < WAVES; wave++) {
        for (struct worker *w = workers; w < workers + THREADS; w++) {
            MPI_Comm_dup(MPI_COMM_SELF, &w->comm);
            MPI_Irecv(&w->slot, 1, MPI_INT, 0, 1, w->comm, &w->posted);
        }
        for (int i = 0; i < THREADS; i++)
            pthread_create(&workers[i].thread, NULL, work, &workers[i]);
        for (int i = 0; i < THREADS; i++)
            pthread_join(workers[i].thread, NULL);
    }
    MPI_Type_free(&shared_type);
    MPI_Finalize();
}
