/* Sizes, bounds and the other queries. */
#include "types.h"

static void check_case(char *const fields[])
{
    const dloop_type *type = parsed(fields[1]);
    int64_t runs, listed = *fields[8] != '-' || fields[8][1];
    for (const char *c = fields[8]; *c; c++)
        listed += *c == ',';
    ASSERT_OK(dloop_type_runs(type, strtoll(fields[2], NULL, 10), &runs));
    ck_assert_msg(runs == listed, "%s: runs", fields[0]);
    const int64_t found[] = {dloop_type_size(type), dloop_type_lb(type), dloop_type_extent(type),
                             dloop_type_true_lb(type), dloop_type_true_extent(type)};
    for (int i = 0; i < LENGTH(found); i++)
        ck_assert_msg(found[i] == strtoll(fields[3 + i], NULL, 10), "%s: column %d", fields[0],
                      4 + i);
    assert_prints_as(type, fields[1]);
}

START_TEST(cases_have_the_standards_values)
{
    /* The file's figures are those of x86-64. */
    if (dloop_type_extent(BASIC(LONG_DOUBLE_INT)) == 32)
        ck_assert_int_ge(each_row("cases.tsv", check_case), 58);
}
END_TEST

START_TEST(predefined_type_is_like_the_reference)
{
    ref_type *description = ref_new(DLOOP_COMBINER_NAMED, 0);
    description->basic = (dloop_basic)_i;
    const char *fault = unlike_type_map(description, 3, &(ref_random){.state = 1});
    ck_assert_msg(!fault, "%s: %s", dloop_basic_name(description->basic), fault);
    ck_assert_ptr_eq(parsed(dloop_basic_name(description->basic)),
                     dloop_type_basic((dloop_basic)_i));
    dloop_type *made;
    dloop_contents contents = dloop_type_contents(dloop_type_basic(description->basic));
    ASSERT_OK(dloop_type_create(&contents, &made));
    ck_assert_ptr_eq(made, dloop_type_basic(description->basic));
    ref_free(description);
}
END_TEST

START_TEST(random_types_are_like_the_reference)
{
    ref_random random = {.state = (uint64_t)_i};
    /* Few predefined types make for signatures that nearly match. */
    const uint64_t few = 1U << DLOOP_INT | 1U << DLOOP_CHAR | UINT64_C(1) << DLOOP_SHORT_INT;
    const ref_limits limits = {.depth = 2 + _i / 2, .entries = 300, .basics = _i % 2 ? few : 0};
    for (int round = 0; round < (is_light() ? 100 : 2000); round++) {
        ref_type *description = ref_random_type(&random, limits);
        int count = (int)ref_between(&random, 0, 4);
        const char *fault = unlike_type_map(description, count, &random);
        if (fault)
            ck_abort_msg("%d of %s: %s", count, ref_text(description), fault);
        ref_free(description);
    }
}
END_TEST

static const struct {
    const char *text;
    int64_t size, lb, extent;
} extremes[] = {
    {"contiguous(9223372036854775807,byte)", INT64_MAX, 0, INT64_MAX},
    {"vector(9223372036854775807,1,0,byte)", INT64_MAX, 0, 1},
    {"hindexed([1],[-9223372036854775808],char)", 1, INT64_MIN, 1},
    {"hindexed([1],[9223372036854775806],char)", 1, INT64_MAX - 1, 1},
    {"resized(0,-9223372036854775808,char)", 1, 0, INT64_MIN},
    /* Numbers that place nothing cannot overflow. */
    {"vector(1,2,9223372036854775807,int)", 8, 0, 8},
    {"vector(9223372036854775807,0,9223372036854775807,int)", 0, 0, 0},
    {"indexed([0,1],[9223372036854775807,1],int)", 4, 4, 4},
    {"hvector(9223372036854775807,9223372036854775807,9,contiguous(0,int))", 0, 0, 0},
    {"hvector(4294967296,4294967296,0,resized(1,0,contiguous(0,int)))", 0, 1, 0},
    {"subarray([4294967296,4294967296,2],[4294967296,4294967296,0],[0,0,0],fortran,resized(0,0,int)"
     ")",
     0, 0, 0},
    {"darray(2,0,[5],[cyclic],[9223372036854775807],[2],c,int)", 20, 0, 20},
    {"darray(2,1,[5],[block],[9223372036854775807],[2],c,int)", 0, 0, 20},
    {"subarray([1000000,1000000],[999999,2],[1,7],c,int)", 7999992, 0, 4000000000000},
};

START_TEST(extreme_type_fits)
{
    const dloop_type *type = parsed(extremes[_i].text);
    ck_assert_int_eq(dloop_type_size(type), extremes[_i].size);
    ck_assert_int_eq(dloop_type_lb(type), extremes[_i].lb);
    ck_assert_int_eq(dloop_type_extent(type), extremes[_i].extent);
    const char *fault = broken_law(type, NULL);
    ck_assert_msg(!fault, "%s", fault);
}
END_TEST

/* Lists around the lengths at which they are read in batches, with the extremes anywhere. */
START_TEST(long_list_is_like_the_reference)
{
    ref_random random = {.state = 1};
    for (int count = 60; count < 200; count++) {
        char text[96];
        snprintf(text, sizeof text, "indexed_block(1,%s(%d,200,1,%d),resized(0,%d,short))",
                 count % 2 ? "sorted" : "shuffled", count, count, count % 7 - 2);
        ref_type *description = ref_describe(parsed(text));
        const char *fault = unlike_type_map(description, 1, &random);
        ck_assert_msg(!fault, "%s: %s", text, fault);
        ref_free(description);
    }
}
END_TEST

START_TEST(type_keeps_its_own_arguments)
{
    int64_t lengths[] = {2, 1}, displacements[] = {5, -1};
    dloop_type *old, *type, *again;
    ASSERT_OK(dloop_type_contiguous(2, BASIC(SHORT), &old));
    ASSERT_OK(dloop_type_indexed(2, lengths, displacements, old, &type));
    dloop_type_free(old);
    lengths[0] = displacements[0] = 99;
    dloop_contents contents = dloop_type_contents(type);
    ck_assert_int_eq(contents.combiner, DLOOP_COMBINER_INDEXED);
    ck_assert_int_eq(contents.integer_count, 5);
    ck_assert_mem_eq(contents.integers, LIST(2, 2, 1, 5, -1), 5 * sizeof(int64_t));
    ASSERT_OK(dloop_type_create(&contents, &again));
    dloop_type_free(type);
    assert_prints_as(kept(again), "indexed([2,1],[5,-1],contiguous(2,short))");
}
END_TEST

void add_bounds(TCase *group)
{
    tcase_add_test(group, cases_have_the_standards_values);
    tcase_add_loop_test(group, predefined_type_is_like_the_reference, 0, DLOOP_BASIC_COUNT);
    tcase_add_loop_test(group, random_types_are_like_the_reference, 0, 8);
    ADD_TABLE(group, extreme_type_fits, extremes);
    tcase_add_test(group, long_list_is_like_the_reference);
    tcase_add_test(group, type_keeps_its_own_arguments);
}
