/* A ring of ranks exchanges a halo and an array of particles. Each message is packed by the engine,
 * sent as MPI_PACKED, unpacked by the engine, and checked against what the MPI does by itself. */
#include <dataloop_mpi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, HALO = 2, PARTICLES = 10000, REPEATS = 100 };

struct particle {
    double position[3], velocity[3];
    int id;
    float charge;
    char species;
};

/* count items of datatype go from byte `from` of an array to byte `to` of the next rank's. */
struct exchange {
    const char *name;
    MPI_Datatype datatype;
    int count;
    size_t array_bytes, from, to;
};

static void require(int error)
{
    if (error) {
        fprintf(stderr, "demo: %s\n", dloop_strerror(error));
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

static char *filled(size_t bytes, int seed)
{
    char *memory = malloc(bytes);
    if (!memory)
        abort();
    for (size_t i = 0; i < bytes; i++)
        memory[i] = (char)(i % 101 + seed);
    return memory;
}

static void pass_on(const void *from, void *to, int count, MPI_Datatype datatype)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Sendrecv(from, count, datatype, (rank + 1) % ranks, 0, to, count, datatype,
                 (rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void engine_pack(const struct exchange *e, const char *array, char *packed, int bytes)
{
    const dloop_type *type;
    int64_t position = 0;
    require(dloop_mpi_import(e->datatype, &type));
    require(dloop_pack(array + e->from, e->count, type, packed, bytes, &position));
}

static void engine_unpack(const struct exchange *e, char *array, const char *packed, int bytes)
{
    const dloop_type *type;
    int64_t position = 0;
    require(dloop_mpi_import(e->datatype, &type));
    require(dloop_unpack(array + e->to, e->count, type, packed, bytes, &position));
}

static void host_pack(const struct exchange *e, const char *array, char *packed, int bytes)
{
    int position = 0;
    MPI_Pack(array + e->from, e->count, e->datatype, packed, bytes, &position, MPI_COMM_WORLD);
}

typedef void packer(const struct exchange *e, const char *array, char *packed, int bytes);

static double best_microseconds(packer *pack, const struct exchange *e, const char *array,
                                char *packed, int bytes)
{
    double best = 1e9;
    for (int i = 0; i < REPEATS; i++) {
        double start = MPI_Wtime();
        pack(e, array, packed, bytes);
        double seconds = MPI_Wtime() - start;
        best = seconds < best ? seconds : best;
    }
    return best * 1e6;
}

static bool run(const struct exchange *e, int rank)
{
    int bytes, same;
    MPI_Pack_size(e->count, e->datatype, MPI_COMM_WORLD, &bytes);
    char *array = filled(e->array_bytes, rank), *ours = filled(e->array_bytes, -1),
         *theirs = filled(e->array_bytes, -1);
    char *outgoing = filled(bytes, 0), *incoming = filled(bytes, 0);

    engine_pack(e, array, outgoing, bytes);
    pass_on(outgoing, incoming, bytes, MPI_PACKED);
    engine_unpack(e, ours, incoming, bytes);
    pass_on(array + e->from, theirs + e->to, e->count, e->datatype);
    same = memcmp(ours, theirs, e->array_bytes) == 0;
    MPI_Allreduce(MPI_IN_PLACE, &same, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);

    if (rank == 0) {
        double host = best_microseconds(host_pack, e, array, outgoing, bytes);
        double engine = best_microseconds(engine_pack, e, array, outgoing, bytes);
        printf("%-10s %7d %9.1f us %9.1f us %7.1fx   %s\n", e->name, bytes, host, engine,
               host / engine, same ? "same as the MPI's" : "DIFFERENT");
    }
    free(array), free(ours), free(theirs), free(outgoing), free(incoming);
    return same;
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    /* The last inner layers of a cube, across its fastest index, fill the neighbour's ghosts. */
    struct exchange halo = {.name = "halo",
                            .count = 1,
                            .array_bytes = sizeof(float[SIDE][SIDE][SIDE]),
                            .from = sizeof(float[SIDE - 2 * HALO])};
    MPI_Type_create_subarray(3, (int[]){SIDE, SIDE, SIDE},
                             (int[]){SIDE - 2 * HALO, SIDE - 2 * HALO, HALO},
                             (int[]){HALO, HALO, 0}, MPI_ORDER_C, MPI_FLOAT, &halo.datatype);
    MPI_Type_commit(&halo.datatype);

    struct exchange particles = {
        .name = "particles", .count = PARTICLES, .array_bytes = sizeof(struct particle[PARTICLES])};
    require(DLOOP_MPI_STRUCT(struct particle, &particles.datatype, position, id, species));

    if (rank == 0)
        printf("%-10s %7s %12s %12s %8s   result (%s kernels)\n", "message", "bytes", "MPI_Pack",
               "dloop_pack", "gain", dloop_isa());
    bool same = run(&halo, rank);
    same &= run(&particles, rank);
    MPI_Type_free(&halo.datatype);
    MPI_Type_free(&particles.datatype);
    MPI_Finalize();
    return !same;
}
