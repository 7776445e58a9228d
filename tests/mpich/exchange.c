/* Two ranks move seeded random types through each kind of MPI call, and compare whole buffers,
 * gaps and margins too, with the reference. Usage: exchange [FIRST_SEED [SEEDS]] */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 64, WINDOW_BYTES = 16 << 20, MANY_ENTRIES = 60000 };

/* Both ranks know all of a trial, so each can work out what it must receive. */
typedef struct trial {
    uint64_t seed;
    ref_type *description;
    MPI_Datatype type;
    int count;
    ref_map map;
    int64_t span, origin;   /* a buffer's bytes, and where in it the offsets count from */
    unsigned char *data[2]; /* each rank's buffer to send from */
    unsigned char *packed[2];
    unsigned char *background, *got, *want;
} trial;

static int rank, other, passed, failed;
static MPI_Win window;
static unsigned char *exposed;

static void *origin_of(const trial *t, const void *buffer)
{
    return ref_at(buffer, t->origin);
}

static void compare(const trial *t, const char *what, const void *got, const void *want, int64_t n)
{
    if (memcmp(got, want, n) == 0) {
        passed++;
        return;
    }
    char *text = ref_text(t->description);
    printf("seed %llu, rank %d: %s differs for %d of %.600s\n", (unsigned long long)t->seed, rank,
           what, t->count, text);
    free(text);
    failed++;
}

/* buffer must be the background with the packed bytes unpacked into it. */
static void expect(const trial *t, const char *what, const void *buffer, const void *packed)
{
    memcpy(t->want, t->background, t->span);
    ref_unpack(&t->map, origin_of(t, t->want), packed);
    compare(t, what, buffer, t->want, t->span);
}

static void *cleared(const trial *t, void *buffer)
{
    return origin_of(t, memcpy(buffer, t->background, t->span));
}

static void send_and_receive(const void *from, int from_count, MPI_Datatype from_type, void *to,
                             int to_count, MPI_Datatype to_type)
{
    if (rank == 0)
        MPI_Send(from, from_count, from_type, other, 0, MPI_COMM_WORLD);
    MPI_Recv(to, to_count, to_type, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1)
        MPI_Send(from, from_count, from_type, other, 0, MPI_COMM_WORLD);
}

static void try_sending(const trial *t)
{
    unsigned char *bytes = ref_allocate(t->map.size, 1);
    send_and_receive(origin_of(t, t->data[rank]), t->count, t->type, bytes, (int)t->map.size,
                     MPI_PACKED);
    compare(t, "Send to packed bytes", bytes, t->packed[other], t->map.size);
    free(bytes);
}

static void try_receiving(const trial *t)
{
    send_and_receive(origin_of(t, t->data[rank]), t->count, t->type, cleared(t, t->got), t->count,
                     t->type);
    expect(t, "Send and Recv", t->got, t->packed[other]);
    send_and_receive(t->packed[rank], (int)t->map.size, MPI_PACKED, cleared(t, t->got), t->count,
                     t->type);
    expect(t, "Recv of packed bytes", t->got, t->packed[other]);
}

static void try_alltoallw(const trial *t)
{
    const int counts[] = {t->count, t->count}, same[] = {0, 0}, apart[] = {0, (int)t->span};
    const MPI_Datatype types[] = {t->type, t->type};
    unsigned char *both = ref_allocate(2, t->span);
    cleared(t, both + t->span);
    MPI_Alltoallw(origin_of(t, t->data[rank]), counts, same, types, cleared(t, both), counts, apart,
                  types, MPI_COMM_WORLD);
    for (int from = 0; from < 2; from++)
        expect(t, "Alltoallw", both + from * t->span, t->packed[from]);
    free(both);
}

/* A target displacement cannot be negative, so the data lie at their own offsets or beyond. */
static void *target(const trial *t)
{
    return exposed + (t->origin < 0 ? -t->origin : 0);
}

static MPI_Aint displacement(const trial *t)
{
    return t->origin < 0 ? 0 : t->origin;
}

static void try_put_and_get(const trial *t)
{
    cleared(t, target(t));
    MPI_Win_fence(0, window);
    MPI_Put(origin_of(t, t->data[rank]), t->count, t->type, other, displacement(t), t->count,
            t->type, window);
    MPI_Win_fence(0, window);
    expect(t, "Put", target(t), t->packed[other]);

    MPI_Win_fence(0, window);
    MPI_Get(cleared(t, t->got), t->count, t->type, other, displacement(t), t->count, t->type,
            window);
    MPI_Win_fence(0, window);
    expect(t, "Get", t->got, t->packed[rank]);
}

static MPI_Op host_op(dloop_op op)
{
    const MPI_Op ops[] = {MPI_REPLACE, MPI_NO_OP, MPI_SUM,    MPI_PROD,  MPI_MIN,
                          MPI_MAX,     MPI_LAND,  MPI_LOR,    MPI_LXOR,  MPI_BAND,
                          MPI_BOR,     MPI_BXOR,  MPI_MINLOC, MPI_MAXLOC};
    return ops[op];
}

static dloop_op random_op(ref_random *random, dloop_basic basic)
{
    const unsigned allowed = ref_basics[basic].ops & ~(1U << DLOOP_OP_NO_OP);
    dloop_op op = DLOOP_OP_REPLACE;
    for (int tries = 0; tries < 8 && (op == DLOOP_OP_REPLACE || !(allowed >> op & 1)); tries++)
        op = (dloop_op)ref_between(random, DLOOP_OP_SUM, DLOOP_OP_MAXLOC);
    return allowed >> op & 1 ? op : DLOOP_OP_REPLACE;
}

static unsigned char *random_values(const trial *t, ref_random *random)
{
    unsigned char *values = ref_allocate(t->map.size, 1), *at = values;
    for (int64_t i = 0; i < t->map.count; at += ref_basics[t->map.entries[i++].basic].size)
        ref_random_value(random, t->map.entries[i].basic, at);
    return values;
}

/* A long double's padding may hold anything. */
static void adopt_padding(const trial *t, const void *buffer, unsigned char *values)
{
    for (const ref_entry *e = t->map.entries; e < t->map.entries + t->map.count; e++) {
        const unsigned char *element = ref_at(origin_of(t, buffer), e->offset);
        for (int i = 0; i < ref_basics[e->basic].size; i++, values++)
            if (ref_is_padding(e->basic, i))
                *values = element[i];
    }
}

static void try_accumulate(const trial *t, ref_random *random, dloop_basic basic)
{
    const dloop_op op = random_op(random, basic);
    unsigned char *source = random_values(t, random), *result = random_values(t, random);
    ref_unpack(&t->map, cleared(t, t->got), source);
    ref_unpack(&t->map, cleared(t, target(t)), result);
    MPI_Win_fence(0, window);
    MPI_Accumulate(origin_of(t, t->got), t->count, t->type, other, displacement(t), t->count,
                   t->type, host_op(op), window);
    MPI_Win_fence(0, window);

    const int64_t unit = dloop_type_size(dloop_type_basic(basic));
    for (int64_t at = 0; op != DLOOP_OP_REPLACE && at < t->map.size; at += unit)
        ref_combine(op, basic, source + at, result + at);
    unsigned char *want = op == DLOOP_OP_REPLACE ? source : result;
    adopt_padding(t, target(t), want);
    expect(t, "Accumulate", target(t), want);
    free(source);
    free(result);
}

/* Mostly a few items, and now and then enough for many fragments. */
static int random_count(ref_random *random, const ref_type *description)
{
    ref_map one = ref_type_map(description, 1);
    const int64_t fit = WINDOW_BYTES / 4 / (llabs(one.extent) + 1);
    const int64_t many = MANY_ENTRIES / (one.count + 1);
    ref_map_free(&one);
    return (int)ref_between(random, 1, ref_one_in(random, 4) ? (fit < many ? fit : many) : 3);
}

static unsigned char *noise(ref_random *random, int64_t bytes)
{
    unsigned char *buffer = ref_allocate(bytes, 1);
    ref_random_bytes(random, buffer, bytes);
    return buffer;
}

static trial make_trial(uint64_t seed, ref_random *random)
{
    dloop_type *type;
    trial t = {.seed = seed};
    t.description = ref_random_type(random, (ref_limits){.basics = host_basics()});
    t.count = random_count(random, t.description);
    if (ref_build(t.description, NULL, &type) || dloop_mpi_export(type, &t.type)) {
        printf("seed %llu: cannot make %s\n", (unsigned long long)seed, ref_text(t.description));
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    dloop_type_free(type);

    t.map = ref_type_map(t.description, t.count);
    t.span = t.map.true_extent + 2 * MARGIN;
    t.origin = MARGIN - t.map.true_lb;
    for (int r = 0; r < 2; r++) {
        t.data[r] = noise(random, t.span);
        t.packed[r] = ref_allocate(t.map.size, 1);
        ref_pack(&t.map, origin_of(&t, t.data[r]), t.packed[r]);
    }
    t.background = noise(random, t.span);
    t.got = ref_allocate(t.span, 1);
    t.want = ref_allocate(t.span, 1);
    return t;
}

static void free_trial(trial *t)
{
    void *buffers[] = {t->data[0],    t->data[1], t->packed[0], t->packed[1],
                       t->background, t->got,     t->want};
    for (int i = 0; i < LENGTH(buffers); i++)
        free(buffers[i]);
    MPI_Type_free(&t->type);
    ref_map_free(&t->map);
    ref_free(t->description);
}

/* MPICH, whatever its engine, loses track of the basic type of these and aborts in Accumulate.
 * It puts such a part into a darray too, when a rank's share is less than one cyclic block. */
static bool has_an_empty_part(const ref_type *description)
{
    ref_map map = ref_type_map(description, 1);
    bool empty = map.size == 0;
    ref_map_free(&map);
    for (int64_t i = 0; description->combiner == DLOOP_COMBINER_DARRAY && i < description->count;
         i++)
        empty |= description->distributions[i] == DLOOP_DISTRIBUTE_CYCLIC &&
                 description->dargs[i] * description->psizes[i] > description->gsizes[i];
    for (int64_t i = 0; i < description->child_count && !empty; i++)
        empty = has_an_empty_part(description->children[i]);
    return empty;
}

static void run_trial(uint64_t seed)
{
    ref_random random = {.state = seed};
    trial t = make_trial(seed, &random);
    try_sending(&t);
    if (!ref_overlaps(&t.map)) {
        const dloop_basic basic = ref_single_basic(&t.map);
        try_receiving(&t);
        try_alltoallw(&t);
        try_put_and_get(&t);
        if (basic != DLOOP_NO_BASIC && !has_an_empty_part(t.description))
            try_accumulate(&t, &random, basic);
    }
    free_trial(&t);
}

int main(int argc, char **argv)
{
    const uint64_t first = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    const uint64_t seeds = argc > 2 ? strtoull(argv[2], NULL, 10) : 10000;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    other = 1 - rank;
    MPI_Win_allocate(WINDOW_BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &exposed, &window);
    for (uint64_t seed = first; seed < first + seeds; seed++)
        run_trial(seed);
    MPI_Win_free(&window);

    MPI_Allreduce(MPI_IN_PLACE, &passed, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d passed, %d failed\n", passed, failed);
    MPI_Finalize();
    return failed > 0;
}
