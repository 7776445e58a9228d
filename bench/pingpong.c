/* Two ranks time a ping-pong of each layout in a file, and then Allreduce. Rank 0 prints a row for
 * each: name, bytes, nanoseconds, and those of as many contiguous bytes. A ping-pong's time is
 * that of one way. bench/pingpong.py runs this on several MPIs. */
#include "timing.h"

#include <dataloop_mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { AGAIN, LAST };

typedef struct message {
    void *buffer, *result;
    int count;
    MPI_Datatype type;
} message;

static int rank;

static void require(bool condition, const char *name, const char *problem)
{
    if (!condition) {
        fprintf(stderr, "pingpong: %s: %s\n", name, problem);
        MPI_Abort(MPI_COMM_WORLD, 1);
        exit(1);
    }
}

/* Touched, aligned, and different on the two ranks. */
static char *patterned(int64_t bytes)
{
    enum { PAGE = 4096 };
    char *memory = aligned_alloc(PAGE, (bytes / PAGE + 1) * PAGE);
    require(memory, "buffer", "out of memory");
    for (int64_t i = 0; i < bytes; i++)
        memory[i] = (char)(rank == 0 ? i % 251 + 1 : 0);
    return memory;
}

static void ping(void *context)
{
    const message *m = context;
    MPI_Send(m->buffer, m->count, m->type, 1, AGAIN, MPI_COMM_WORLD);
    MPI_Recv(m->buffer, m->count, m->type, 1, AGAIN, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static double one_way_ns(message m)
{
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        ping(&m); /* The first message sets up connections and dataloops. */
        const double ns = best_ns(ping, &m, WARM);
        MPI_Send(NULL, 0, MPI_BYTE, 1, LAST, MPI_COMM_WORLD);
        return ns / 2;
    }
    for (;;) {
        MPI_Status status;
        MPI_Recv(m.buffer, m.count, m.type, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
        if (status.MPI_TAG == LAST)
            return 0;
        MPI_Send(m.buffer, m.count, m.type, 0, AGAIN, MPI_COMM_WORLD);
    }
}

/* Both ranks must hold the data that rank 0 began with. */
static void check_arrival(const char *name, const char *origin, int count, const dloop_type *type,
                          char *sent, int bytes)
{
    char *held = patterned(bytes);
    MPI_Bcast(sent, bytes, MPI_BYTE, 0, MPI_COMM_WORLD);
    dloop_pack(origin, count, type, held, bytes, &(int64_t){0});
    require(memcmp(held, sent, bytes) == 0, name, "wrong bytes arrived");
    free(held);
}

static void time_layout(const char *name, int count, const dloop_type *type)
{
    dloop_type *all;
    MPI_Datatype datatype;
    int error = dloop_type_contiguous(count, type, &all);
    require(!error, name, dloop_strerror(error));
    require(dloop_type_size(all) <= INT32_MAX, name, "over 2 GiB");
    const dloop_contents call = dloop_type_contents(type);
    if (call.combiner == DLOOP_COMBINER_NAMED)
        datatype = dloop_mpi_basic((dloop_basic)call.integers[0]);
    else
        error = dloop_mpi_export(type, &datatype);
    require(!error, name, dloop_strerror(error));

    const int bytes = (int)dloop_type_size(all);
    const int64_t below = dloop_type_true_lb(all) < 0 ? -dloop_type_true_lb(all) : 0;
    char *memory = patterned(below + dloop_type_true_lb(all) + dloop_type_true_extent(all));
    char *packed = patterned(bytes);
    const double plain = one_way_ns((message){packed, NULL, bytes, MPI_BYTE});
    dloop_pack(memory + below, count, type, packed, bytes, &(int64_t){0});
    const double typed = one_way_ns((message){memory + below, NULL, count, datatype});
    check_arrival(name, memory + below, count, type, packed, bytes);
    if (rank == 0)
        printf("%s\t%d\t%.1f\t%.1f\n", name, bytes, typed, plain);

    if (call.combiner != DLOOP_COMBINER_NAMED)
        MPI_Type_free(&datatype);
    dloop_type_free(all);
    free(memory);
    free(packed);
}

static void time_layouts(const char *path)
{
    FILE *file = fopen(path, "r");
    char *line = NULL, name[256];
    size_t room = 0;
    require(file, path, "cannot open it");
    while (getline(&line, &room, file) > 0) {
        int count, start;
        dloop_type *type;
        dloop_parse_error fault;
        const int fields = sscanf(line, "%255s %d %n", name, &count, &start);
        if (fields == EOF)
            continue;
        require(fields == 2, name, "expected a name, a count and a type");
        const int error = dloop_type_parse(line + start, strlen(line + start), NULL, &type, &fault);
        require(!error, name, fault.message);
        time_layout(name, count, type);
        dloop_type_free(type);
    }
    free(line);
    fclose(file);
}

static void reduce(void *context)
{
    const message *m = context;
    MPI_Allreduce(m->buffer, m->result, m->count, m->type, MPI_SUM, MPI_COMM_WORLD);
}

/* All numbers are zero, until rank 0 stops the other with a first one that is not. */
static void time_allreduce(const char *name, MPI_Datatype type, int count)
{
    message m = {calloc(count, 4), calloc(count, 4), count, type};
    require(m.buffer && m.result, name, "out of memory");
    int32_t *first = m.buffer;
    const int32_t *sum = m.result;
    if (rank == 0) {
        const double ns = best_ns(reduce, &m, WARM);
        printf("allreduce/%s_%d\t%d\t%.1f\t0\n", name, count, count * 4, ns);
        *first = INT32_MAX / 2;
    }
    while (*sum == 0)
        reduce(&m);
    require(*sum == INT32_MAX / 2, name, "wrong sum");
    free(m.buffer);
    free(m.result);
}

int main(int argc, char **argv)
{
    int ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    require(argc == 2 && ranks == 2, "usage", "mpiexec -n 2 pingpong LAYOUTS");
    time_layouts(argv[1]);
    for (int count = 1; count <= 1 << 20; count *= 32) {
        time_allreduce("int", MPI_INT, count);
        time_allreduce("float", MPI_FLOAT, count);
    }
    MPI_Finalize();
    return 0;
}
