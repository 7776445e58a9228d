#include <check.h>
#include <stdlib.h>

#include <dataloop_size.h>

static const struct {
    int ranks, partners[5];
    int64_t sizes[5];
} cases[] = {
    {1, {0}, {7}},
    {4, {1, 0, 3, 2}, {10, 40, 20, 30}},
    {5, {0, 3, 4, 1, 2}, {3, 1, 4, 9, 2}},
    {5, {4, 3, 2, 1, 0}, {6, 6, 6, 6, 6}},
    {4, {3, 2, 1, 0}, {5, 0, 5, 0}},
    {4, {2, 3, 0, 1}, {INT64_MIN, 1, INT64_MAX, INT64_C(1) << 32}},
};

START_TEST(heaviest_meets_lightest)
{
    int partners[5] = {0};
    ck_assert_int_eq(dloop_size_pair(cases[_i].ranks, cases[_i].sizes, partners), DLOOP_OK);
    ck_assert_mem_eq(partners, cases[_i].partners, sizeof partners);
}
END_TEST

/* The sizes are a permutation of 0 to RANKS - 1, so each pair adds up to RANKS - 1. */
START_TEST(a_million_ranks)
{
    enum { RANKS = 1000003 };
    static int64_t sizes[RANKS];
    static int partners[RANKS];
    int uneven = 0;
    for (int64_t rank = 0; rank < RANKS; rank++)
        sizes[rank] = rank * 7919 % RANKS;
    ck_assert_int_eq(dloop_size_pair(RANKS, sizes, partners), DLOOP_OK);
    for (int rank = 0; rank < RANKS; rank++)
        uneven += sizes[rank] + sizes[partners[rank]] != RANKS - 1;
    ck_assert_int_eq(uneven, 0);
}
END_TEST

START_TEST(bad_arguments_change_nothing)
{
    int64_t size = 1;
    int partner = 9;
    ck_assert_int_eq(dloop_size_pair(0, NULL, NULL), DLOOP_OK);
    ck_assert_int_eq(dloop_size_pair(-1, &size, &partner), DLOOP_ERR_COUNT);
    ck_assert_int_eq(dloop_size_pair(1, NULL, &partner), DLOOP_ERR_ARG);
    ck_assert_int_eq(dloop_size_pair(1, &size, NULL), DLOOP_ERR_ARG);
    ck_assert_int_eq(partner, 9);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("pairing");
    TCase *tests = tcase_create("pairing");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, heaviest_meets_lightest, 0, sizeof cases / sizeof *cases);
    tcase_add_test(tests, a_million_ranks);
    tcase_add_test(tests, bad_arguments_change_nothing);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
