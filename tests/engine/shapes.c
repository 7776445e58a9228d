/* Sweeps of the shapes by which kernels are chosen, over small sizes, counts and alignments. */
#include "engine.h"

#include <string.h>
#include <unistd.h>

/* Element n has 2^n bytes. */
static const char *const elements[] = {"uint8_t", "short", "float", "double", "double_complex"};

static ref_random dice;

static int between(int low, int high)
{
    return (int)ref_between(&dice, low, high);
}

/* A count that is as likely to be tiny, or around a few vectors, as to be up to most. */
static int some_count(int most)
{
    return between(1, (int)ref_min(most, (int[]){4, 20, 70, most}[between(0, 3)]));
}

static const char *wanted_kernel;
static int loops_in_wanted_kernel;

static void note_kernel(void *context, const dloop_loop_info *loop)
{
    (void)context;
    loops_in_wanted_kernel += loop->kernel && strcmp(loop->kernel, wanted_kernel) == 0;
}

/* Plain moves are compared in every placement, and the rest in one. */
static void try_shape(int count, ref_type *description)
{
    dloop_type *type = NULL;
    if (ref_build(description, NULL, &type) || dloop_type_inspect(type, count, note_kernel, NULL))
        ck_abort_msg("a shape cannot be inspected");
    dloop_type_free(type);
    int thorough = between(REF_FLUSH_LOW, REF_FLUSH_NEITHER);
    unsigned topics = ref_one_in(&dice, 8) ? REF_ALL_TOPICS : REF_PLAIN | REF_EXTERNAL32;
    bool sampled = !light() || ref_one_in(&dice, 6);
    for (int placement = REF_FLUSH_LOW; placement <= REF_FLUSH_NEITHER && sampled; placement++)
        assert_topics(description, count, placement == thorough ? topics : REF_PLAIN, placement,
                      &dice);
    ref_free(description);
}

/* A dense block of this many bytes, of the widest elements that fit. */
static ref_type *block_of(int bytes)
{
    int log = (int)ref_min(__builtin_ctz(bytes), LENGTH(elements) - 1);
    return described("contiguous(%d,%s)", bytes >> log, elements[log]);
}

static ref_type *strided(int count, int64_t stride, ref_type *child)
{
    ref_type *d = ref_new(DLOOP_COMBINER_HVECTOR, count);
    d->blocklen = 1;
    d->stride = stride;
    d->children[0] = child;
    return d;
}

struct spacing {
    int unit; /* bytes: the child's extent, and what gaps count in */
    int longest, widest_gap;
    bool shuffled;
};

static ref_type *listed(int count, struct spacing spacing, ref_type *child)
{
    ref_type *d = ref_new(DLOOP_COMBINER_HINDEXED, count);
    d->children[0] = child;
    for (int i = 0, at = 0; i < count; i++) {
        d->blocklens[i] = between(1, spacing.longest);
        d->displacements[i] = at * spacing.unit;
        at += (spacing.shuffled ? spacing.longest : (int)d->blocklens[i]) +
              between(0, spacing.widest_gap);
    }
    if (spacing.shuffled)
        ref_shuffle(&dice, d->displacements, count);
    return d;
}

static ref_type *with_extent(int64_t extent, ref_type *child)
{
    ref_type *d = ref_new(DLOOP_COMBINER_RESIZED, 0);
    d->extent = extent;
    d->children[0] = child;
    return d;
}

/* Fields of mixed sizes, which take up about `bytes` of the extent. A few records have their
 * fields unaligned, or out of order. */
static ref_type *record(int bytes, int extent)
{
    ref_type *d = ref_new(DLOOP_COMBINER_STRUCT, bytes);
    bool aligned = !ref_one_in(&dice, 4), reversed = ref_one_in(&dice, 5);
    int fields = 0;
    for (int at = 0; at < bytes; fields++) {
        int log = between(0, 3);
        while (1 << log > bytes - at || (aligned && at % (1 << log)))
            log--;
        int length = between(1, (int)ref_min((bytes - at) >> log, 1 + bytes / 24));
        d->blocklens[fields] = length;
        d->displacements[fields] = reversed ? bytes - at - (length << log) : at;
        d->children[fields] = described("%s", elements[log]);
        at += (length << log) + between(0, 1) * between(1, 4 + bytes / 8);
    }
    d->child_count = d->count = fields;
    return with_extent(extent, d);
}

static int next_block_size(int bytes)
{
    return bytes < 272 ? bytes + 1 : bytes + between(1, bytes / 4);
}

static void dense_blocks(void)
{
    for (int bytes = 1; bytes < 20000; bytes = next_block_size(bytes))
        try_shape(1, block_of(bytes));
}

static void strided_blocks(void)
{
    for (int bytes = 1; bytes < 5000; bytes = next_block_size(bytes)) {
        int most = 3 + 1500 / bytes;
        try_shape(1, strided(some_count(most), bytes + between(1, 70), block_of(bytes)));
        try_shape(1, strided(some_count(most), -bytes - between(0, 70), block_of(bytes)));
    }
}

static void listed_blocks(void)
{
    for (int bytes = 1; bytes < 5000; bytes = next_block_size(bytes)) {
        struct spacing spacing = {bytes, 1, 3, bytes % 3 != 0};
        try_shape(1, listed(2 + some_count(3 + 1500 / bytes), spacing, block_of(bytes)));
    }
}

/* Blocks end at unmapped pages, since the stride is a whole number of pages and a little. */
static void blocks_between_holes(void)
{
    for (int bytes = 1; bytes <= 130; bytes++) {
        int64_t stride = (bytes % 2 ? 1 : -1) * (2 * getpagesize() + between(0, 1) * bytes);
        try_shape(1, strided(some_count(20), stride, block_of(bytes)));
        try_shape(1, strided(3, stride, strided(some_count(40), 2 * bytes, block_of(bytes))));
    }
}

/* So many blocks in so few cache sets are unpacked at a pace. */
static void crowded_columns(void)
{
    for (int bytes = 1; bytes <= 700; bytes += bytes < 20 ? 1 : between(1, bytes / 3)) {
        int spacing = 512 << between(bytes / 200, 3), count = 13 * 4096 / spacing + between(0, 9);
        int64_t stride = (ref_one_in(&dice, 4) ? -spacing : spacing) * (1 + 2 * between(0, 1));
        ref_type *column = strided(count, stride, block_of(bytes));
        try_shape(between(1, 2), bytes % 3 ? column : strided(2, 2 * bytes + 3, column));
    }
}

static void short_periods(void)
{
    for (int period = 2; period <= 66; period++)
        for (int bytes = 1; bytes < period; bytes += bytes < 8 || period < 20 ? 1 : between(1, 9))
            try_shape(1, strided(some_count(4 + 700 / period), period, block_of(bytes)));
}

/* Without masks, only rows of a few dozen periods are shuffled. */
static void many_periods(void)
{
    for (int period = 2; period <= 63; period++)
        for (int bytes = 1; bytes < period && bytes <= 16; bytes += between(1, 4)) {
            int count = 35 * (1 + 64 / period) + between(0, 40);
            int stride = ref_one_in(&dice, 3) ? -period : period;
            ref_type *row = strided(count, stride, block_of(bytes));
            try_shape(1, ref_one_in(&dice, 4) ? strided(2, count * period + 9, row) : row);
        }
    for (int log = 0; log < LENGTH(elements); log++)
        for (int i = 0; i < 8; i++)
            try_shape(1, described("vector(%d,1,-1,%s)", between(100, 140), elements[log]));
}

static void every_count(void)
{
    for (int log = 0; log < LENGTH(elements); log++) {
        for (int count = 1; count <= 4 + (140 >> log); count++) {
            try_shape(1, described("vector(%d,1,%d,%s)", count, between(2, 4), elements[log]));
            try_shape(1, described("vector(%d,1,-1,%s)", count, elements[log]));
        }
    }
}

/* Only packing such types is legal, but unpacking must stay inside them too. */
static void overlapping_strides(void)
{
    for (int bytes = 1; bytes <= 72; bytes++) {
        try_shape(1, strided(some_count(80), between(1 - bytes, bytes - 1), block_of(bytes)));
        try_shape(some_count(40), record(bytes, between(-bytes, bytes)));
    }
}

static void records(void)
{
    for (int extent = 2; extent <= 600; extent += extent < 140 ? 1 : between(1, 9)) {
        int most = 4 + 2000 / extent, bytes = between(extent / 2, extent);
        try_shape(some_count(most), record(extent, extent));
        try_shape(some_count(most), record(bytes, ref_one_in(&dice, 4) ? -extent : extent));
    }
}

static void listed_records(void)
{
    for (int extent = 2; extent <= 300; extent += extent < 70 ? 1 : between(1, 5)) {
        struct spacing spacing = {extent, between(1, 2), 3, ref_one_in(&dice, 2)};
        try_shape(1, listed(2 + some_count(30), spacing, record(extent, extent)));
    }
}

/* Enough records to be shuffled without masks, some of them ending at unmapped pages. */
static void many_small_records(void)
{
    for (int bytes = 3; bytes <= 70; bytes++) {
        int count = between(35, 70), far = (bytes % 2 ? 2 : -2) * getpagesize();
        struct spacing spacing = {bytes, 1, 3, ref_one_in(&dice, 2)};
        try_shape(count * (1 + 32 / bytes), record(bytes, bytes));
        try_shape(count, record(bytes, far));
        try_shape(1, listed(count, spacing, record(bytes, bytes)));
    }
}

/* Two lists of short runs, of which the first ends at an unmapped page if the second does. */
static void short_runs_before_a_hole(void)
{
    for (int i = 0; i < 120; i++) {
        int log = i % 4, half = 2 + some_count(40);
        struct spacing spacing = {1 << log, between(2, 32 >> log), 9, false};
        ref_type *d = listed(2 * half, spacing, block_of(1 << log));
        for (int b = 0; b < half; b++) {
            d->blocklens[half + b] = d->blocklens[b];
            d->displacements[half + b] = d->displacements[b] + 2 * (int64_t)getpagesize();
        }
        try_shape(1, d);
    }
}

static void irregular_lists(void)
{
    static const int longest[] = {1, 1, 2, 6, 20, 70}, widest_gap[] = {1, 2, 4, 12, 60};
    for (int log = 0; log < LENGTH(elements); log++) {
        for (int i = 0; i < LENGTH(longest) * LENGTH(widest_gap) * 2; i++) {
            struct spacing spacing = {1 << log, longest[i % LENGTH(longest)],
                                      widest_gap[i % LENGTH(widest_gap)], ref_one_in(&dice, 4)};
            int count = 2 + (i % 2 ? some_count(80) : between(20, 20 + 600 / spacing.longest));
            try_shape(ref_one_in(&dice, 4) ? 3 : 1, listed(count, spacing, block_of(1 << log)));
        }
    }
}

/* Equal blocks, of which most go on where the one before ended. */
static void lists_of_long_runs(void)
{
    for (int i = 0; i < 100; i++) {
        int bytes = between(1, 3) << between(0, 3), run = i % 3 ? between(2, 30) : 100;
        ref_type *d = ref_new(DLOOP_COMBINER_INDEXED_BLOCK, 4 * run + some_count(300));
        d->blocklen = 1;
        d->children[0] = i % 5 ? block_of(bytes) : described("%s", i % 2 ? "long" : "double_int");
        for (int b = 1; b < d->count; b++)
            d->displacements[b] = d->displacements[b - 1] + 1 +
                                  (ref_one_in(&dice, run) ? between(i % 4 ? 1 : -50, 9) : 0);
        try_shape(between(1, 2), d);
    }
}

/* Members that are equal, or differ in one respect which the compiler must not overlook. */
static void similar_members(void)
{
    static const char *const members[] = {
        "vector(3,2,5,int)",
        "vector(3,2,5,float)",
        "vector(3,2,6,int)",
        "vector(4,2,5,int)",
        "vector(3,1,5,int)",
        "hvector(3,1,20,double)",
        "hvector(3,2,20,wchar)",
        "hvector(3,1,20,long)",
        "hvector(3,2,-20,int)",
        "indexed([2,2,2],[0,5,11],int)",
        "indexed([2,2,2],[0,6,11],int)",
        "indexed([2,1,3],[0,5,11],int)",
        "hvector(3,1,20,vector(2,1,2,int))",
        "hvector(3,1,20,vector(2,1,3,int))",
    };
    for (int a = 0; a < LENGTH(members); a++)
        for (int b = 0; b <= a; b++)
            try_shape(between(1, 3),
                      described("struct([1,1,1],[0,120,%d],[%s,%s,%s])", between(240, 241),
                                members[a], members[a], members[b]));
}

static void transposes(void)
{
    for (int log = 0; log < LENGTH(elements); log++) {
        int tile = 64 >> log, most = 2 * tile + 3;
        for (int i = 0; i < 40; i++) {
            int rows = i % 4 ? between(2, most) : tile * between(1, 2);
            int columns = i % 5 ? between(2, most) : tile * between(1, 2);
            int pitch = (columns + between(0, 1) * between(1, 9)) << log;
            pitch = i % 8 == 1 ? -pitch : i % 8 == 2 ? 2 * getpagesize() : pitch;
            try_shape(columns, with_extent(1 << log, strided(rows, pitch, block_of(1 << log))));
        }
    }
    for (int bytes = 3; bytes <= 40; bytes++)
        try_shape(some_count(20), with_extent(bytes, strided(17, 20 * bytes, block_of(bytes))));
}

static void two_level_nests(void)
{
    for (int i = 0; i < 200; i++) {
        int bytes = some_count(12) << between(0, 3), stride = bytes + some_count(300);
        int inner = 1 + some_count(30), outer = inner * stride + between(1, 200);
        try_shape(1, strided(1 + some_count(12), ref_one_in(&dice, 5) ? -outer : outer,
                             strided(inner, stride, block_of(bytes))));
    }
}

static void deep_nests(void)
{
    for (int i = 0; i < 120; i++) {
        int extent = between(1, 3) << between(0, 3);
        ref_type *nest = block_of(extent);
        for (int level = between(3, 6); level > 0; level--) {
            int count = between(2, 3), stride = extent + between(1, 1 + extent / 2);
            nest = strided(count, ref_one_in(&dice, 10) ? -stride : stride, nest);
            extent = count * stride;
        }
        try_shape(between(1, 3), nest);
    }
}

/* Several arrays, picked by the same list of indices. */
static void shared_lists(void)
{
    for (int i = 0; i < 60; i++) {
        ref_type *list = listed(2 + some_count(150), (struct spacing){1, 1, 3, i % 2}, block_of(1));
        ref_type *arrays = ref_new(DLOOP_COMBINER_STRUCT, between(2, 5));
        for (int a = 0; a < arrays->count; a++) {
            ref_type *picked = ref_new(DLOOP_COMBINER_INDEXED_BLOCK, list->count);
            picked->blocklen = between(0, 1) ? 1 : 3;
            for (int b = 0; b < list->count; b++)
                picked->displacements[b] = list->displacements[b] * picked->blocklen;
            picked->children[0] = block_of(4 << between(0, 1));
            arrays->blocklens[a] = 1;
            arrays->displacements[a] = a * list->count * 4 * 3 * 8;
            arrays->children[a] = picked;
        }
        ref_free(list);
        try_shape(1, arrays);
    }
}

/* The kernel that each sweep is there for: in plain C, with permutes, and with masks as well. */
static const struct {
    void (*sweep)(void);
    const char *kernels[3];
} sweeps[] = {
    {dense_blocks, {"copy", "copy", "copy"}},
    {strided_blocks, {"blocks", "blocks", "blocks"}},
    {listed_blocks, {"blocks", "blocks", "blocks"}},
    {blocks_between_holes, {"blocks", "blocks", "shuffle"}},
    {crowded_columns, {"paced blocks", "paced blocks", "paced blocks"}},
    {short_periods, {"blocks", "blocks", "shuffle"}},
    {many_periods, {"blocks", "shuffle", "shuffle"}},
    {every_count, {"blocks", "blocks", "shuffle"}},
    {overlapping_strides, {"fields", "fields", "shuffle"}},
    {records, {"fields", "fields", "shuffle"}},
    {listed_records, {"fields", "fields", "shuffle"}},
    {many_small_records, {"fields", "shuffle", "shuffle"}},
    {short_runs_before_a_hole, {"ragged", "ragged", "ragged"}},
    {irregular_lists, {"ragged", "ragged", "bitmap"}},
    {lists_of_long_runs, {"ragged", "ragged", "ragged"}},
    {similar_members, {"blocks", "blocks", "blocks"}},
    {transposes, {"transpose", "transpose", "transpose"}},
    {two_level_nests, {"blocks", "blocks", "blocks"}},
    {deep_nests, {"blocks", "blocks", "shuffle"}},
    {shared_lists, {"blocks", "blocks", "blocks"}},
};

START_TEST(shapes_are_like_the_reference)
{
    dice = seeded(_i);
    bool permutes = strcmp(dloop_isa(), "portable") != 0,
         masks = strcmp(dloop_isa(), "avx512") == 0;
    wanted_kernel = sweeps[_i].kernels[permutes + masks];
    loops_in_wanted_kernel = 0;
    sweeps[_i].sweep();
    ck_assert_int_ge(loops_in_wanted_kernel, 10);
}
END_TEST

void add_shapes(TCase *group)
{
    tcase_add_loop_test(group, shapes_are_like_the_reference, 0, LENGTH(sweeps));
}
