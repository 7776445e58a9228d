/* What libdataloop-size adds to a call: Irecv, Send and Wait to self with a derived type, through
 * the wrappers and straight to PMPI_, in alternating rounds. Then its memory over 10^7 calls.
 *
 * Usage: sizing [multiple]     the argument asks for MPI_THREAD_MULTIPLE */
#include <malloc.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { CALLS_PER_MESSAGE = 3, ROUNDS = 401, MESSAGES_PER_ROUND = 5000, MEMORY_CALLS = 10000000 };

struct entries {
    __typeof__(MPI_Irecv) *irecv;
    __typeof__(MPI_Send) *send;
    __typeof__(MPI_Wait) *wait;
};

static const struct entries bare = {PMPI_Irecv, PMPI_Send, PMPI_Wait};
static const struct entries wrapped = {MPI_Irecv, MPI_Send, MPI_Wait};

static __attribute__((noinline)) double ns_per_call(const struct entries *mpi, MPI_Datatype type,
                                                    int messages)
{
    double sent[8] = {0}, received[8];
    double began = MPI_Wtime();
    for (int i = 0; i < messages; i++) {
        MPI_Request request;
        mpi->irecv(received, 1, type, 0, 0, MPI_COMM_WORLD, &request);
        mpi->send(sent, 1, type, 0, 0, MPI_COMM_WORLD);
        mpi->wait(&request, MPI_STATUS_IGNORE);
    }
    return (MPI_Wtime() - began) * 1e9 / messages / CALLS_PER_MESSAGE;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[ROUNDS])
{
    qsort(values, ROUNDS, sizeof *values, ascending);
    return values[ROUNDS / 2];
}

static long long heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (long long)heap.uordblks + (long long)heap.hblkhd;
}

int main(int argc, char **argv)
{
    int level;
    MPI_Datatype type;
    double without[ROUNDS], added[ROUNDS];
    MPI_Init_thread(&argc, &argv, argc > 1 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
    MPI_Type_vector(4, 1, 2, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    for (int round = 0; round < ROUNDS; round++) {
        without[round] = ns_per_call(&bare, type, MESSAGES_PER_ROUND);
        added[round] = ns_per_call(&wrapped, type, MESSAGES_PER_ROUND) - without[round];
    }
    long long heap_before = heap_bytes();
    ns_per_call(&wrapped, type, MEMORY_CALLS / CALLS_PER_MESSAGE + 1);
    long long growth = heap_bytes() - heap_before;
    printf("threads\tbare_ns_per_call\tadded_ns_per_call\theap_growth_bytes\n");
    printf("%s\t%.1f\t%.1f\t%lld\n", level == MPI_THREAD_MULTIPLE ? "multiple" : "single",
           median(without), median(added), growth);
    MPI_Type_free(&type);
    MPI_Finalize();
    return 0;
}
