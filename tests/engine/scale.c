/* Types that are deep, wide, far-flung or too large to spell out. Work that grew with the data
 * would not end. */
#include "engine.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static ref_type *mixed_chain(int depth)
{
    static const dloop_combiner combiners[] = {DLOOP_COMBINER_HVECTOR, DLOOP_COMBINER_DUP,
                                               DLOOP_COMBINER_HINDEXED_BLOCK,
                                               DLOOP_COMBINER_CONTIGUOUS};
    ref_type *chain = described("short");
    for (int level = 0; level < depth; level++) {
        bool doubles = level % 100 == 0;
        ref_type *outer = ref_new(combiners[level % LENGTH(combiners)], doubles ? 2 : 1);
        outer->blocklen = 1;
        outer->stride = INT64_C(4) << level / 100;
        outer->stride += level;
        if (outer->displacements)
            outer->displacements[0] = level % 7 - 3;
        outer->children[0] = chain;
        chain = outer;
    }
    return chain;
}

static ref_type *(*const chains[])(int depth) = {struct_chain, mixed_chain};

START_TEST(deep_type_is_like_the_reference)
{
    ref_random random = seeded(_i);
    for (int depth = 1; depth < (light() ? 12 : 24); depth++)
        assert_like_reference(chains[_i](depth), 2, &random);
    assert_like_reference(chains[_i](DLOOP_MAX_DEPTH - 1), 2, &random);
}
END_TEST

struct deepest {
    dloop_type *type;
    void *buffer, *packed;
    int64_t size;
};

static void *pack_and_free(void *context)
{
    struct deepest *d = context;
    int error = dloop_pack(d->buffer, 2, d->type, d->packed, d->size, &(int64_t){0});
    dloop_type_free(d->type);
    return (void *)(intptr_t)error;
}

/* A host's progress thread may have little stack. Sanitizers need more of their own. */
START_TEST(deepest_type_packs_on_a_small_stack)
{
    ref_random random = seeded(_i);
    ref_type *description = chains[_i](DLOOP_MAX_DEPTH);
    ref_map map = ref_type_map(description, 2);
    ref_buffer user = ref_buffer_of_map(&map, REF_FLUSH_HIGH, &random);
    struct deepest d = {NULL, user.origin, ref_allocate(map.size, 1), map.size};
    assert_ok(ref_build(description, NULL, &d.type));
    pthread_attr_t attributes;
    pthread_t thread;
    void *error;
    pthread_attr_init(&attributes);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, light() ? 8 << 20 : 512 << 10), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, pack_and_free, &d), 0);
    pthread_join(thread, &error);
    pthread_attr_destroy(&attributes);
    ck_assert_ptr_null(error);
    ck_assert(memcmp(d.packed, user.canaries, map.size) == 0);
    free(d.packed);
    ref_buffer_free(&user);
    ref_map_free(&map);
    ref_free(description);
}
END_TEST

START_TEST(wide_struct_is_like_the_reference)
{
    ref_random random = seeded(0);
    ref_type *members[] = {described("int"), described("double_int"),
                           described("vector(2,1,3,short)")};
    ref_type *wide = ref_new(DLOOP_COMBINER_STRUCT, light() ? 5000 : 100000);
    for (int64_t i = 0; i < wide->count; i++) {
        wide->blocklens[i] = 1;
        wide->displacements[i] = 20 * i + ref_between(&random, 0, 4);
        wide->children[i] = ref_share(members[ref_between(&random, 0, LENGTH(members) - 1)]);
    }
    assert_topics(wide, 1, REF_PLAIN | REF_EXTERNAL32 | REF_RUNS, REF_FLUSH_HIGH, &random);
    ref_free(wide);
    for (int i = 0; i < LENGTH(members); i++)
        ref_free(members[i]);
}
END_TEST

/* So many different loops that the compiler cannot afford a table for each. */
START_TEST(struct_of_many_nests_is_like_the_reference)
{
    ref_random random = seeded(0);
    ref_type *wide = ref_new(DLOOP_COMBINER_STRUCT, light() ? 300 : 1500);
    for (int i = 0; i < wide->count; i++) {
        wide->blocklens[i] = 1;
        wide->displacements[i] = 6000 * i;
        wide->children[i] = described("hvector(2,1,%d,vector(%d,1,2,vector(8,1,2,short)))",
                                      2000 + i % 999, i % 3 ? 2 : 16);
    }
    assert_topics(wide, 1, REF_PLAIN | REF_EXTERNAL32 | REF_RUNS, REF_FLUSH_HIGH, &random);
    ref_free(wide);
}
END_TEST

/* Each is tried with distances on both sides of 2^31 and 2^32, upwards and downwards. */
static const char *const far_layouts[] = {
    "hvector(5,3,%1$" PRId64 ",int)",
    "hindexed_block(1,[0,8,%1$" PRId64 ",24,16,40,64,56,80,128,96,112,144,200,168,184,208],double)",
    "hindexed([1,2,1,3,1,2,1],[0,8,20,28,44,52,%1$" PRId64 "],float)",
    "hindexed_block(1,[%1$" PRId64 "],vector(40,1,2,int))",
    "hindexed_block(1,[64,%1$" PRId64 ",0],struct([1,1],[0,8],[char,double]))",
    "struct([1,2,1],[0,%1$" PRId64 ",9],[char,long,double])",
    "contiguous(9,resized(0,8,hvector(9,1,%1$" PRId64 ",double)))",
    "hvector(2,1,64,hvector(2,1,%1$" PRId64 ",vector(3,1,2,int)))",
};

START_TEST(far_offsets_are_like_the_reference)
{
    static const int64_t distances[] = {INT32_MAX - 63,           INT64_C(1) << 31,
                                        (INT64_C(1) << 32) - 64,  (INT64_C(1) << 32) + 4096,
                                        -(INT64_C(1) << 31) - 64, -(INT64_C(1) << 32)};
    ref_random random = seeded(_i);
    for (int i = 0; i < LENGTH(distances); i++) {
        ref_type *description = described(far_layouts[_i], distances[i]);
        assert_topics(description, 1, REF_ALL_TOPICS, i % 3, &random);
        ref_free(description);
    }
}
END_TEST

/* Offsets that only just fit int64_t, around a random type. */
static const char *const extreme_layouts[] = {
    "hindexed_block(1,[9223372036850000000],%s)",
    "hindexed_block(2,[-9223372036850000000],%s)",
    "hindexed([1,2,1],[0,4611686018420000000,-4611686018420000000],%s)",
    "hvector(3,2,-4611686018420000000,%s)",
    "hvector(1,2,9223372036854775807,%s)",
    "hindexed_block(1,[-9223372036850000000],hindexed_block(1,[9223372036850000000],%s))",
    "struct([1,2],[9223372036850000000,0],[char,resized(0,4611686018420000000,%s)])",
    "indexed([1,1],[1,0],resized(0,-4611686018420000000,%s))",
    "resized(0,9223372036854775807,%s)",
};

static bool match_run(void *context, int64_t offset, int64_t length)
{
    const ref_run **next = context;
    bool same = (*next)->offset == offset && (*next)->length == length;
    *next += same;
    return same;
}

START_TEST(extreme_offsets_list_their_runs)
{
    ref_random random = seeded(_i);
    for (int round = 0; round < 30; round++) {
        ref_type *inner = ref_random_type(&random, (ref_limits){.entries = 50, .reach = 9999});
        char *text = ref_text(inner);
        dloop_type *type = parsed(extreme_layouts[_i], text);
        ref_type *description = ref_describe(type);
        ref_map map = ref_type_map(description, 1);
        int64_t count;
        ref_run *runs = ref_runs(&map, &count);
        const ref_run *next = runs + count / 2;
        dloop_segment segment;
        assert_ok(dloop_segment_init(&segment, NULL, 1, type));
        assert_ok(dloop_segment_seek_run(&segment, count / 2));
        assert_ok(dloop_segment_each_run(&segment, INT64_MAX, match_run, &next));
        ck_assert_msg(next == runs + count, "a run differs with %s", text);
        dloop_segment_destroy(&segment);
        dloop_type_free(type);
        free(runs);
        free(text);
        ref_map_free(&map);
        ref_free(description);
        ref_free(inner);
    }
}
END_TEST

/* Runs that are left to memcpy, and messages of over 16 MiB, which may bypass the caches. */
static const struct {
    int64_t count, length, stride;
} huge_vectors[] = {{1, 3000001, 0},
                    {2, 1100001, 1100100},
                    {1, (16 << 20) + 77, 0},
                    {16400, 1025, 1091},
                    {3, 6000001, 6000200}};

START_TEST(huge_message_moves_its_bytes_and_no_others)
{
    const int64_t count = huge_vectors[_i].count, length = huge_vectors[_i].length;
    const int64_t stride = huge_vectors[_i].stride, size = count * length;
    const int64_t span = (count - 1) * stride + length + 128;
    dloop_type *type = parsed("hvector(%d,%d,%d,byte)", (int)count, (int)length, (int)stride);
    unsigned char *user = malloc(span), *packed = calloc(span, 1);
    unsigned char *want = calloc(span, 1), *got = calloc(span, 1);
    for (int64_t i = 0; i < span; i++)
        user[i] = (unsigned char)(1 + i % 251);
    assert_ok(dloop_pack(user + 3, 1, type, packed + 7, size, &(int64_t){0}));
    for (int64_t i = 0; i < count; i++)
        memcpy(want + 7 + i * length, user + 3 + i * stride, length);
    ck_assert(memcmp(packed, want, span) == 0);
    memset(want, 0, span);
    assert_ok(dloop_unpack(got + 41, 1, type, packed + 7, size, &(int64_t){0}));
    for (int64_t i = 0; i < count; i++)
        memcpy(want + 41 + i * stride, user + 3 + i * stride, length);
    ck_assert(memcmp(got, want, span) == 0);
    dloop_type_free(type);
    free(user);
    free(packed);
    free(want);
    free(got);
}
END_TEST

/* Two types with far too many runs to list, each of 2 bytes, at offsets that have a formula. */
static const int64_t million = 1000000;

static dloop_type *grid(const dloop_type *element, bool folded)
{
    dloop_type *row = NULL, *rows = NULL;
    assert_ok(dloop_type_hvector(million, 1, 3, element, &row));
    assert_ok(dloop_type_hvector(million, 1, folded ? 1 : 4 * million, row, &rows));
    dloop_type_free(row);
    return rows;
}

static int64_t grid_offset(int64_t run, bool folded)
{
    return run / million * (folded ? 1 : 4 * million) + run % million * 3;
}

enum { TREE_LEVELS = 50 };

static int64_t tree_step(int level, bool folded)
{
    return folded ? 3 + 7 * level : INT64_C(3) << level;
}

/* Every level is a struct that has the one below twice. */
static dloop_type *tree(const dloop_type *element, bool folded)
{
    dloop_type *type = dloop_type_retain(element);
    for (int level = 0; level < TREE_LEVELS; level++) {
        const dloop_type *below = type;
        assert_ok(dloop_type_struct(2, (int64_t[]){1, 1}, (int64_t[]){tree_step(level, folded), 0},
                                    (const dloop_type *[]){below, below}, &type));
        dloop_type_free(below);
    }
    return type;
}

static int64_t tree_offset(int64_t run, bool folded)
{
    int64_t offset = 0;
    for (int level = 0; level < TREE_LEVELS; level++)
        offset += run >> level & 1 ? 0 : tree_step(level, folded);
    return offset;
}

/* A folded type overlaps itself, so that it fits in memory. */
static const struct {
    dloop_type *(*build)(const dloop_type *element, bool folded);
    int64_t (*offset)(int64_t run, bool folded);
    int64_t runs;
} giants[] = {{grid, grid_offset, INT64_C(1000000000000)},
              {tree, tree_offset, INT64_C(1) << TREE_LEVELS}};

enum { SAMPLE = 50 };

struct sample {
    int64_t offsets[SAMPLE], count;
};

static bool note_run(void *context, int64_t offset, int64_t length)
{
    struct sample *sample = context;
    sample->offsets[sample->count++] = length == 2 ? offset : -1;
    return sample->count < SAMPLE;
}

START_TEST(giant_lists_runs_from_anywhere)
{
    ref_random random = seeded(_i);
    dloop_type *type = giants[_i].build(dloop_type_basic(DLOOP_SHORT), false);
    int64_t runs = giants[_i].runs, counted = 0;
    dloop_segment segment;
    assert_ok(dloop_segment_init(&segment, NULL, 1, type));
    for (int round = 0; round < 20; round++) {
        int64_t first = round ? ref_between(&random, 0, runs - SAMPLE) : runs - SAMPLE;
        struct sample got = {0}, want = {.count = SAMPLE};
        for (int i = 0; i < SAMPLE; i++)
            want.offsets[i] = giants[_i].offset(first + i, false);
        assert_ok(dloop_segment_seek_run(&segment, first));
        ck_assert_int_eq(dloop_segment_position(&segment), 2 * first);
        assert_ok(dloop_segment_count_runs(&segment, INT64_MAX, &counted));
        ck_assert_int_eq(counted, runs - first);
        assert_ok(dloop_segment_each_run(&segment, INT64_MAX, note_run, &got));
        ck_assert_mem_eq(&got, &want, sizeof got);
    }
    dloop_segment_destroy(&segment);
    dloop_type_free(type);
}
END_TEST

START_TEST(giant_packs_from_anywhere_in_little_memory)
{
    ref_random random = seeded(_i);
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *element = NULL;
    assert_ok(dloop_type_with_allocator(&heap.allocator, dloop_type_basic(DLOOP_SHORT), &element));
    dloop_type *type = giants[_i].build(element, true);
    ref_buffer user = ref_buffer_of_bytes(dloop_type_true_extent(type), REF_FLUSH_HIGH, &random);
    dloop_segment segment;
    assert_ok(dloop_segment_init(&segment, user.origin, 1, type));
    for (int round = 0; round < 20; round++) {
        unsigned char got[999], want[999];
        int64_t from = ref_between(&random, 0, 2 * giants[_i].runs - LENGTH(got));
        for (int64_t i = 0, at = from; i < LENGTH(want); i++, at++)
            want[i] = user.origin[giants[_i].offset(at / 2, true) + at % 2];
        assert_ok(dloop_segment_seek(&segment, from));
        assert_ok(dloop_segment_pack(&segment, got, sizeof got, NULL));
        ck_assert_mem_eq(got, want, sizeof got);
    }
    ck_assert_int_lt(heap.bytes, 1 << 20);
    dloop_segment_destroy(&segment);
    ref_buffer_free(&user);
    dloop_type_free(type);
    dloop_type_free(element);
}
END_TEST

/* The planner weighs strides by their magnitude, and this one has none in 64 bits. */
START_TEST(lowest_extent_packs_one_item)
{
    dloop_type *type = parsed("resized(0,%" PRId64 ",indexed([2,1],[0,3],char))", INT64_MIN);
    for (int use = 0; use < 3; use++) {
        char packed[3] = {0};
        int64_t position = 0;
        assert_ok(dloop_pack("abcd", 1, type, packed, sizeof packed, &position));
        ck_assert_mem_eq(packed, "abd", sizeof packed);
    }
    dloop_type_free(type);
}
END_TEST

void add_scale(TCase *group)
{
    tcase_add_loop_test(group, huge_message_moves_its_bytes_and_no_others, 0, LENGTH(huge_vectors));
    tcase_add_test(group, lowest_extent_packs_one_item);
    tcase_add_loop_test(group, deep_type_is_like_the_reference, 0, LENGTH(chains));
    tcase_add_loop_test(group, deepest_type_packs_on_a_small_stack, 0, LENGTH(chains));
    tcase_add_test(group, wide_struct_is_like_the_reference);
    tcase_add_test(group, struct_of_many_nests_is_like_the_reference);
    tcase_add_loop_test(group, extreme_offsets_list_their_runs, 0, LENGTH(extreme_layouts));
    if (UINTPTR_MAX > UINT32_MAX)
        tcase_add_loop_test(group, far_offsets_are_like_the_reference, 0, LENGTH(far_layouts));
    tcase_add_loop_test(group, giant_lists_runs_from_anywhere, 0, LENGTH(giants));
    tcase_add_loop_test(group, giant_packs_from_anywhere_in_little_memory, 0, LENGTH(giants));
}
