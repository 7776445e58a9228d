/* Seeded random types of every constructor, against the reference. */
#include "engine.h"

#define BIT(name) (UINT64_C(1) << DLOOP_##name)

static const struct {
    int rounds, most_items;
    ref_limits limits;
} kinds[] = {
    {600, 3, {.depth = 2, .entries = 40}},
    {300, 70, {.depth = 2, .entries = 30}},
    {400, 3, {.depth = 4, .entries = 600}},
    {200, 2, {.depth = 9, .entries = 600}},
    {300, 40, {.depth = 3, .entries = 60, .basics = BIT(BYTE) | BIT(SHORT)}},
    {300, 20, {.depth = 3, .entries = 100, .basics = BIT(INT) | BIT(DOUBLE) | BIT(CHAR)}},
    {200, 9, {.depth = 3, .entries = 100, .basics = BIT(LONG) | BIT(WCHAR) | BIT(LONG_DOUBLE_INT)}},
    {20, 3, {.depth = 5, .entries = 20000}},
};

START_TEST(random_types_are_like_the_reference)
{
    ref_random random = seeded(_i);
    for (int round = 0; round < kinds[_i].rounds / (light() ? 4 : 1); round++) {
        ref_type *description = ref_random_type(&random, kinds[_i].limits);
        int64_t count = ref_one_in(&random, 3) ? 1 : ref_between(&random, 1, kinds[_i].most_items);
        assert_topics(description, ref_one_in(&random, 50) ? 0 : count, REF_ALL_TOPICS, round % 3,
                      &random);
        ref_free(description);
    }
}
END_TEST

START_TEST(predefined_type_is_like_the_reference)
{
    ref_random random = seeded(_i);
    const char *name = dloop_basic_name(_i);
    assert_like_reference(described("%s", name), 1, &random);
    assert_like_reference(described("%s", name), 67, &random);
    assert_like_reference(described("vector(35,1,2,%s)", name), 1, &random);
    assert_like_reference(described("struct([1,3,1],[0,3,160],[char,%s,int])", name), 9, &random);
}
END_TEST

void add_random(TCase *group)
{
    tcase_add_loop_test(group, random_types_are_like_the_reference, 0, LENGTH(kinds));
    tcase_add_loop_test(group, predefined_type_is_like_the_reference, 0, DLOOP_BASIC_COUNT);
}
