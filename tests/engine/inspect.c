/* What the compiler makes of a type, as dloop_type_inspect() shows it. */
#include "engine.h"

#include <string.h>

struct outline {
    dloop_loop_info root;
    int loops, last_level;
    bool orderly;
};

static void note_loop(void *context, const dloop_loop_info *loop)
{
    static const char *const kinds[] = {"contig", "vector", "blockindexed", "indexed", "struct"};
    struct outline *outline = context;
    bool known = false;
    for (int i = 0; i < LENGTH(kinds); i++)
        known |= strcmp(loop->kind, kinds[i]) == 0;
    if (outline->loops++ == 0)
        outline->root = *loop;
    outline->orderly &= known && loop->level <= outline->last_level + 1 &&
                        (loop->level == 0) == (outline->loops == 1);
    outline->last_level = loop->level;
}

static struct outline outline_of(const dloop_type *type, int64_t count)
{
    struct outline outline = {.orderly = true};
    assert_ok(dloop_type_inspect(type, count, note_loop, &outline));
    return outline;
}

static const struct {
    const char *expression;
    int count;
    const char *kind;
    int64_t offset, stride;
} rewrites[] = {
    {"double", 4, "contig", 0, 0},
    {"vector(100,3,3,int)", 2, "contig", 0, 0},
    {"contiguous(100,struct([2,4],[0,16],[double,int]))", 1, "contig", 0, 0},
    {"indexed([2,0,3],[4,90,6],int)", 1, "contig", 16, 0},
    {"subarray([8,8],[3,8],[2,0],c,int)", 1, "contig", 64, 0},
    {"dup(contiguous(1,vector(100,1,50,int)))", 1, "vector", 0, 200},
    {"vector(100,1,3,struct([1,1],[0,4],[int,char]))", 1, "vector", 0, 24},
    {"vector(1000,1,2,int)", 1, "vector", 0, 8},
    {"vector(2,1,3,int)", 1, "vector", 0, 12},
    {"resized(0,200,int)", 100, "vector", 0, 200},
    {"hvector(50,1,20000,hvector(100,1,200,int))", 1, "vector", 0, 200},
    {"hindexed([2,2,2,2,2],[8,208,408,608,808],int)", 1, "vector", 8, 200},
    {"hindexed([2,2,2,2,2],[0,900,300,5000,2000],int)", 1, "blockindexed", 0, 0},
    {"hindexed([200,300,100,900],[0,9000,3000,50000],int)", 1, "indexed", 0, 0},
};

START_TEST(type_compiles_to_its_simplest_loop)
{
    dloop_type *type = parsed("%s", rewrites[_i].expression);
    dloop_loop_info root = outline_of(type, rewrites[_i].count).root;
    ck_assert_str_eq(root.kind, rewrites[_i].kind);
    ck_assert_ptr_nonnull(root.kernel);
    ck_assert_int_eq(root.offset, rewrites[_i].offset);
    if (rewrites[_i].stride)
        ck_assert_int_eq(root.stride, rewrites[_i].stride);
    dloop_type_free(type);
}
END_TEST

START_TEST(outline_is_a_tree_of_the_whole_message)
{
    ref_random random = seeded(0);
    for (int round = 0; round < 200; round++) {
        ref_type *description = ref_random_type(&random, (ref_limits){0});
        dloop_type *type = NULL;
        int64_t count = ref_between(&random, 0, 3);
        ref_map map = ref_type_map(description, count);
        assert_ok(ref_build(description, NULL, &type));
        struct outline outline = outline_of(type, count);
        ck_assert(outline.orderly);
        ck_assert_int_eq(outline.loops > 0, map.size > 0);
        ck_assert_int_eq(outline.root.size, map.size);
        ck_assert_int_eq(outline.root.offset, map.count ? map.entries[0].offset : 0);
        dloop_type_free(type);
        ref_map_free(&map);
        ref_free(description);
    }
}
END_TEST

void add_inspect(TCase *group)
{
    tcase_add_loop_test(group, type_compiles_to_its_simplest_loop, 0, LENGTH(rewrites));
    tcase_add_test(group, outline_is_a_tree_of_the_whole_message);
}
