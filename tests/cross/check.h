/* As much of Check as the engine's tests use, for cross compilers, which come without it. */
#ifndef CROSS_CHECK_H
#define CROSS_CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define START_TEST(name) static void name(int _i __attribute__((unused)))
#define END_TEST

#define ck_abort_msg(...)                                                                          \
    (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), exit(1))
#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(condition) ck_assert_msg(condition, "%s", #condition)

#define ck_compare(a, op, b)                                                                       \
    do {                                                                                           \
        intmax_t ck_a = (intmax_t)(a), ck_b = (intmax_t)(b);                                       \
        ck_assert_msg(ck_a op ck_b, "%s: %jd, %jd", #a " " #op " " #b, ck_a, ck_b);                \
    } while (0)
#define ck_assert_int_eq(a, b) ck_compare(a, ==, b)
#define ck_assert_int_ne(a, b) ck_compare(a, !=, b)
#define ck_assert_int_lt(a, b) ck_compare(a, <, b)
#define ck_assert_int_le(a, b) ck_compare(a, <=, b)
#define ck_assert_int_gt(a, b) ck_compare(a, >, b)
#define ck_assert_int_ge(a, b) ck_compare(a, >=, b)
#define ck_assert_uint_eq(a, b) ck_compare(a, ==, b)
#define ck_assert_float_eq(a, b) ck_assert((float)(a) == (float)(b))
#define ck_assert_ptr_eq(a, b) ck_assert((const void *)(a) == (const void *)(b))
#define ck_assert_ptr_ne(a, b) ck_assert((const void *)(a) != (const void *)(b))
#define ck_assert_ptr_null(a) ck_assert_ptr_eq(a, NULL)
#define ck_assert_ptr_nonnull(a) ck_assert_ptr_ne(a, NULL)
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)
#define ck_assert_str_ne(a, b) ck_assert(strcmp(a, b) != 0)
#define ck_assert_mem_eq(a, b, length) ck_assert(memcmp(a, b, length) == 0)

enum { CK_NORMAL, CK_ENV, CK_NOFORK };

/* One list of tests serves as case, suite and runner. */
typedef struct {
    struct ck_test {
        void (*run)(int);
        const char *name;
        int index;
        void (*setup)(void), (*teardown)(void);
    } * tests;
    int count, failed;
    void (*setup)(void), (*teardown)(void);
} TCase, Suite, SRunner;

static inline void ck_append(TCase *list, struct ck_test test)
{
    list->tests = realloc(list->tests, (list->count + 1) * sizeof test);
    if (!list->tests)
        abort();
    list->tests[list->count++] = test;
}

#define tcase_create(name) ((void)(name), (TCase *)calloc(1, sizeof(TCase)))
#define suite_create tcase_create
#define srunner_create(suite) (suite)
#define tcase_set_timeout(list, seconds) ((void)0)
#define tcase_add_checked_fixture(list, before, after)                                             \
    ((list)->setup = (before), (list)->teardown = (after))
#define tcase_add_test(list, test) tcase_add_loop_test(list, test, 0, 1)
#define tcase_add_loop_test(list, test, first, end)                                                \
    for (int ck_i = (first); ck_i < (int)(end); ck_i++)                                            \
    ck_append(list, (struct ck_test){test, #test, ck_i, NULL, NULL})
#define srunner_ntests_run(runner) ((runner)->count)
#define srunner_ntests_failed(runner) ((runner)->failed)

static inline void srunner_free(SRunner *runner)
{
    free(runner->tests);
    free(runner);
}

static inline void suite_add_tcase(Suite *suite, TCase *list)
{
    for (int i = 0; i < list->count; i++) {
        list->tests[i].setup = list->setup;
        list->tests[i].teardown = list->teardown;
        ck_append(suite, list->tests[i]);
    }
    srunner_free(list);
}

static inline void srunner_run_all(SRunner *runner, int verbosity __attribute__((unused)))
{
    for (const struct ck_test *test = runner->tests; test < runner->tests + runner->count; test++) {
        int status = -1;
        (void)fflush(stdout);
        if (fork() == 0) {
            if (test->setup)
                test->setup();
            test->run(test->index);
            if (test->teardown)
                test->teardown();
            exit(0);
        }
        wait(&status);
        if (status != 0) {
            printf("%s:%d failed with status %d\n", test->name, test->index, status);
            runner->failed++;
        }
    }
    printf("%d%%: Checks: %d, Failures: %d, Errors: 0\n",
           100 * (runner->count - runner->failed) / runner->count, runner->count, runner->failed);
}

#endif
