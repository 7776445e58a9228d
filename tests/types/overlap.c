/* Overlap of types with far too many runs to list, and of tangled ones. */
#include "types.h"

#define COLUMN "resized(0,8,vector(1000000,1,1000000,double))"
#define RAGGED_COLUMN "resized(0,4,indexed_block(1,sorted(10000,30000,10000,1),int))"
#define EVERY_OTHER "vector(1000000000000,1,2,int)"

static const struct {
    const char *text;
    int64_t count;
    bool overlaps;
} giants[] = {
    {EVERY_OTHER, 3, false},
    {"vector(1000000000000,2,-1,int)", 1, true},
    {"subarray([20000,20000,20000],[10000,10000,10000],[1,2,3],c,short_int)", 2, false},
    {"darray(4,0,[2000003,2000003],[cyclic,cyclic],[2,2],[2,2],c,double)", 2, false},
    {COLUMN, 1000000, false},
    {"hvector(2,500001,4000000," COLUMN ")", 1, true},
    {"hvector(2,400000,4800000," COLUMN ")", 1, false},
    {"hvector(2,400000,4800008," COLUMN ")", 1, true},
    {"hvector(10000,1,8,hvector(10000,1,800000000,hvector(10000,1,-80000,double)))", 1, false},
    {"indexed(between(20000,1,3,1),sorted(20000,300000,3,1)," COLUMN ")", 1, false},
    {"indexed(between(20000,1,4,1),sorted(20000,300000,3,1)," COLUMN ")", 1, true},
    {RAGGED_COLUMN, 10000, false},
    {RAGGED_COLUMN, 10001, true},
    {"struct([1,1],[0,4],[" EVERY_OTHER ",vector(500000000000,1,4,float)])", 1, false},
    {"struct([1,1,1],[0,5,-99999999999999],[" EVERY_OTHER ",vector(500000000000,1,4,float),char])",
     1, true},
    {"struct([1,1],[0,2],[contiguous(1000000000000,short_int),vector(1000000000000,1,4,short)])", 1,
     false},
    /* With coprime strides, the first clash needs as many copies as the other stride. */
    {"hvector(999983,1,1000003,hvector(1000004,1,999983,char))", 1, false},
    {"hvector(999984,1,1000003,hvector(1000004,1,999983,char))", 1, true},
};

START_TEST(giant_is_decided_by_its_shape)
{
    dloop_overlap overlap;
    ASSERT_OK(dloop_type_overlap(parsed(giants[_i].text), giants[_i].count, &overlap));
    ck_assert_int_eq(overlap, giants[_i].overlaps ? DLOOP_OVERLAP_YES : DLOOP_OVERLAP_NO);
}
END_TEST

/* Sums of strides that are all of about one size, which is the subset-sum problem. */
static const dloop_type *tangle(int levels, int64_t scale, ref_random *random)
{
    const dloop_type *type =
        parsed("struct([2,0,1,3],[0,0,6,7],[resized(0,3,short),int,char,vector(2,1,2,char)])");
    for (int level = 0; level < levels; level++) {
        dloop_type *pair;
        ASSERT_OK(dloop_type_hvector(2, 1, ref_between(random, scale, 2 * scale), type, &pair));
        type = kept(pair);
    }
    return type;
}

START_TEST(tangle_with_few_runs_is_always_decided)
{
    ref_random random = {.state = 1};
    int overlapping = 0;
    for (int round = 0; round < 60; round++) {
        const dloop_type *type = tangle(9, 1 << (12 + round % 8), &random);
        ref_type *description = ref_describe(type);
        ref_map map = ref_type_map(description, 1);
        dloop_overlap overlap;
        ASSERT_OK(dloop_type_overlap(type, 1, &overlap));
        ck_assert_int_eq(overlap, ref_overlaps(&map) ? DLOOP_OVERLAP_YES : DLOOP_OVERLAP_NO);
        overlapping += overlap == DLOOP_OVERLAP_YES;
        ref_map_free(&map);
        ref_free(description);
    }
    ck_assert(overlapping > 5 && overlapping < 55);
}
END_TEST

START_TEST(tangle_with_many_runs_is_given_up)
{
    dloop_overlap overlap;
    ASSERT_OK(
        dloop_type_overlap(tangle(30, INT64_C(1) << 55, &(ref_random){.state = 1}), 1, &overlap));
    ck_assert_int_eq(overlap, DLOOP_OVERLAP_UNKNOWN);
}
END_TEST

void add_overlap(TCase *group)
{
    ADD_TABLE(group, giant_is_decided_by_its_shape, giants);
    tcase_add_test(group, tangle_with_few_runs_is_always_decided);
    if (!is_light())
        tcase_add_test(group, tangle_with_many_runs_is_given_up);
}
