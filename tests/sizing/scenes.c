/* Usage: scenes NAME [ARGUMENT] */
#include "scenes.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

int me, ranks;
MPI_Status *no_statuses = MPI_STATUSES_IGNORE;
static char *program;
static double sent[1 << 14], received[1 << 14];

void begin(int thread_level)
{
    int provided;
    MPI_Init_thread(NULL, NULL, thread_level, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
}

MPI_Datatype named(MPI_Datatype type, const char *name)
{
    MPI_Type_set_name(type, name);
    MPI_Type_commit(&type);
    return type;
}

static void to_self(int count, MPI_Datatype type, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Sendrecv(sent, count, type, rank, 0, received, count, type, rank, 0, comm,
                 MPI_STATUS_IGNORE);
}

/* Rank r passes r + 1 columns around a ring. */
static void exchange_columns(void)
{
    MPI_Datatype column;
    MPI_Type_vector(128, 1, 16, MPI_DOUBLE, &column);
    column = named(column, "column");
    for (int step = 0; step < 10; step++) {
        MPI_Request requests[2];
        MPI_Irecv(received, 4, column, (me + ranks - 1) % ranks, 0, MPI_COMM_WORLD, &requests[0]);
        MPI_Isend(sent, me + 1, column, (me + 1) % ranks, 0, MPI_COMM_WORLD, &requests[1]);
        MPI_Waitall(2, requests, no_statuses);
        MPI_Allreduce(MPI_IN_PLACE, sent, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
    MPI_Type_free(&column);
}

/* A type with a long expression and a name full of trouble. */
static void pack_particles(void)
{
    int places[100], position = 0;
    MPI_Datatype chosen;
    for (int i = 0; i < 100; i++)
        places[i] = i * i + 4 * i;
    MPI_Type_create_indexed_block(100, 3, places, MPI_FLOAT, &chosen);
    chosen =
        named(chosen,
              "<b>\"caf\xc3\xa9\"\\ \x1b[31m\xc2\x9b\n\xe9 \xed\xa0\x80 \xf0\x9f\x99\x82 \xe2\x82");
    MPI_Pack(sent, 1, chosen, received, sizeof received, &position, MPI_COMM_WORLD);
    MPI_Type_free(&chosen);
}

/* Rank 1 puts to rank 2, which also gets from rank 1. */
static void access_window(void)
{
    MPI_Win win;
    MPI_Datatype triple;
    double *base;
    MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
    MPI_Type_commit(&triple);
    MPI_Win_allocate(4096, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);
    MPI_Win_fence(0, win);
    if (me == 1)
        MPI_Put(sent, 100, triple, 2, 0, 300, MPI_DOUBLE, win);
    if (me == 2)
        MPI_Get(received, 20, triple, 1, 0, 60, MPI_DOUBLE, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
    MPI_Type_free(&triple);
}

/* On four ranks, this makes tests/data/report-v1.json. */
static void scene_halo(const char *argument)
{
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    MPI_Bcast(sent, 500, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    exchange_columns();
    pack_particles();
    access_window();
    MPI_Finalize();
}

static void scene_pack(const char *argument)
{
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    pack_particles();
    MPI_Finalize();
}

static int send_while_finalizing(MPI_Comm comm, int keyval, void *value, void *state)
{
    (void)comm, (void)keyval, (void)value, (void)state;
    to_self(2, MPI_INT, MPI_COMM_WORLD);
    return MPI_SUCCESS;
}

/* 12 bytes each way on each rank, 8 of them from inside MPI_Finalize. */
static void scene_small(const char *twist)
{
    int keyval;
    begin(MPI_THREAD_SINGLE);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, send_while_finalizing, &keyval, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, keyval, NULL);
    MPI_Comm_free_keyval(&keyval);
    to_self(1, MPI_INT, MPI_COMM_WORLD);
    if (twist && strcmp(twist, "wander") == 0 && chdir("elsewhere") != 0)
        abort();
    if (twist && strcmp(twist, "quota") == 0)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
    MPI_Finalize();
    fputs("finished\n", stdout); /* puts() writes twice under MPICH, and the ranks would mix */
}

static void use_once(int stride)
{
    MPI_Datatype type;
    MPI_Type_create_hvector(2, 1, stride, MPI_CHAR, &type);
    MPI_Type_commit(&type);
    to_self(1, type, MPI_COMM_WORLD);
    MPI_Type_free(&type);
}

/* Short-lived types without end, among them a heavy one and one too deep for the engine. */
static void scene_churn(const char *argument)
{
    MPI_Datatype type, inner;
    size_t heap[2];
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 10240; i++)
            use_once(2 + half * 10240 + i);
        heap[half] = mallinfo2().uordblks;
        MPI_Type_vector(100, 2, 3, MPI_INT, &type);
        type = named(type, "heavy");
        to_self(1, type, MPI_COMM_WORLD);
        MPI_Type_free(&type);
    }
    MPI_Type_contiguous(5, MPI_INT, &type);
    for (int level = 0; level < 1100; level++) {
        inner = type;
        MPI_Type_contiguous(1, inner, &type);
        MPI_Type_free(&inner);
    }
    type = named(type, "deep");
    to_self(1, type, MPI_COMM_WORLD);
    MPI_Type_free(&type);
    MPI_Finalize();
    if (heap[1] > heap[0] + 100000)
        exit(EXIT_FAILURE);
}

/* Thousands of receives at once, which complete in a scattered order. Number i gets i % 7 bytes. */
static void scene_flood(const char *argument)
{
    enum { RECEIVES = 2800 };
    static MPI_Request requests[RECEIVES];
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    for (int i = 0; i < RECEIVES; i++)
        MPI_Irecv(received + i, i % 7, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &requests[i]);
    for (int i = 0; i < RECEIVES; i++)
        MPI_Send(sent, i % 7, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    for (int i = 0; i < RECEIVES; i++)
        MPI_Wait(&requests[i * 997 % RECEIVES], MPI_STATUS_IGNORE);
    MPI_Finalize();
}

/* One message of 2 GiB and 1 MiB, from rank 0 to rank 1. */
static void scene_huge(const char *argument)
{
    MPI_Datatype mebibyte;
    void *buffer = calloc(2049, 1 << 20);
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    MPI_Type_contiguous(1 << 20, MPI_BYTE, &mebibyte);
    MPI_Type_commit(&mebibyte);
    if (me == 0)
        MPI_Send(buffer, 2049, mebibyte, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(buffer, 2049, mebibyte, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Type_free(&mebibyte);
    MPI_Finalize();
    free(buffer);
}

/* The parent sends its child 4 bytes and broadcasts 8. */
static void scene_spawn(const char *argument)
{
    MPI_Comm other;
    (void)argument;
    begin(MPI_THREAD_SINGLE);
    MPI_Comm_get_parent(&other);
    if (other != MPI_COMM_NULL) {
        MPI_Recv(received, 1, MPI_INT, 0, 0, other, MPI_STATUS_IGNORE);
        MPI_Bcast(received, 2, MPI_INT, 0, other);
    } else {
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
        if (MPI_Comm_spawn(program, (char *[]){"spawn", NULL}, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                           &other, MPI_ERRCODES_IGNORE) != MPI_SUCCESS) {
            puts("unsupported");
            MPI_Finalize();
            return;
        }
        MPI_Send(sent, 1, MPI_INT, 0, 0, other);
        MPI_Bcast(sent, 2, MPI_INT, MPI_ROOT, other);
    }
    MPI_Comm_disconnect(&other);
    MPI_Finalize();
}

/* Rank 1 broadcasts 8 bytes in the second of two sessions, after the first has ended. */
static void scene_sessions(const char *with_world)
{
#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5
    MPI_Session first, second;
    MPI_Group group;
    MPI_Comm comm;
    MPI_Datatype pair;
    if (with_world)
        MPI_Init(NULL, NULL);
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &first);
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &second);
    MPI_Session_finalize(&first);
    MPI_Group_from_session_pset(second, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "scene", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Bcast(sent, 1, pair, 1, comm);
    MPI_Type_free(&pair);
    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    MPI_Session_finalize(&second);
    if (with_world)
        MPI_Finalize();
#else
    (void)with_world;
    begin(MPI_THREAD_SINGLE);
    puts("unsupported");
    MPI_Finalize();
#endif
}

/* As some Fortran bindings do. Only rank 0 makes a call that the library sees. */
static void scene_bypass(const char *argument)
{
    MPI_Request request;
    (void)argument;
    PMPI_Init(NULL, NULL);
    PMPI_Comm_rank(MPI_COMM_WORLD, &me);
    for (int i = 0; me == 0 && i < 3; i++) {
        MPI_Irecv(received, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
        MPI_Send(sent, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        PMPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    (me == 0 ? PMPI_Finalize : MPI_Finalize)();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(const char *argument);
    } scenes[] = {
        {"halo", scene_halo},         {"flood", scene_flood},     {"huge", scene_huge},
        {"pack", scene_pack},         {"small", scene_small},     {"churn", scene_churn},
        {"spawn", scene_spawn},       {"bypass", scene_bypass},   {"random", scene_random},
        {"sessions", scene_sessions}, {"threads", scene_threads}, {"results", scene_results}};
    program = argv[0];
    for (size_t i = 0; argc > 1 && i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0) {
            scenes[i].play(argv[2]);
            return EXIT_SUCCESS;
        }
    return EXIT_FAILURE;
}
