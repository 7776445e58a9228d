/* The engine's tests, at the level that DATALOOP_ISA names: see docs/testing.md.
 * With the arguments COUNT and EXPRESSION, it compares that one message with the reference. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77, TIMEOUT_SECONDS = 900 };

static char **arguments;

START_TEST(given_message_is_like_the_reference)
{
    ref_random random = seeded(0);
    for (int round = 0; round < 10; round++)
        assert_like_reference(described("%s", arguments[2]), strtoll(arguments[1], NULL, 10),
                              &random);
}
END_TEST

static void add_given(TCase *group)
{
    tcase_add_test(group, given_message_is_like_the_reference);
}

static void add_group(Suite *suite, const char *name, void (*add)(TCase *))
{
    TCase *group = tcase_create(name);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    add(group);
    suite_add_tcase(suite, group);
}

static void add_all(Suite *suite)
{
    add_group(suite, "cases", add_cases);
    add_group(suite, "random", add_random);
    add_group(suite, "shapes", add_shapes);
    add_group(suite, "streaming", add_streaming);
    add_group(suite, "gaps", add_gaps);
    add_group(suite, "external32", add_external32);
    add_group(suite, "ops", add_ops);
    add_group(suite, "errors", add_errors);
    add_group(suite, "allocation", add_allocation);
    add_group(suite, "threads", add_threads);
    add_group(suite, "scale", add_scale);
    add_group(suite, "inspect", add_inspect);
}

/* Asked apart from the engine, so that it cannot escape its tests by declining a level. */
static bool processor_has(const char *level)
{
#if defined __x86_64__
    if (strcmp(level, "avx2") == 0)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (strcmp(level, "avx512") == 0)
        return __builtin_cpu_supports("avx512vbmi2");
#elif defined __aarch64__
    if (strcmp(level, "neon") == 0)
        return true;
#endif
    return strcmp(level, "portable") == 0;
}

START_TEST(level_is_the_one_asked_for)
{
    const char *level = getenv("DATALOOP_ISA");
    ck_assert_str_eq(dloop_isa(), level);
}
END_TEST

static void add_level(TCase *group)
{
    tcase_add_test(group, level_is_the_one_asked_for);
}

int main(int argc, char **argv)
{
    const char *level = getenv("DATALOOP_ISA");
    if (level && !processor_has(level))
        return SKIPPED;
    Suite *suite = suite_create(dloop_isa());
    arguments = argv;
    if (level)
        add_group(suite, "level", add_level);
    if (argc == 3)
        add_group(suite, "given", add_given);
    else
        add_all(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    bool ran = srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    return !ran || failed;
}
