/* Messages of many megabytes, which kernels may prefetch and write past the cache. */
#include "engine.h"

static const struct {
    int count;
    const char *expression;
} messages[] = {
    {600001, "double_complex"},
    {1, "vector(2400,257,300,double_complex)"},
    {1, "hvector(24001,25,-411,double_complex)"},
    {1, "vector(600001,1,2,double_complex)"},
    {150001, "resized(0,96,struct([3,1,1],[0,60,80],[double_complex,int,char]))"},
    {771, "resized(0,16,vector(773,1,776,double_complex))"},
};

START_TEST(large_message_is_like_the_reference)
{
    ref_random random = seeded(_i);
    ref_type *description = described("%s", messages[_i].expression);
    assert_topics(description, messages[_i].count, REF_PLAIN,
                  (ref_placement)ref_between(&random, REF_FLUSH_LOW, REF_FLUSH_NEITHER), &random);
    ref_free(description);
}
END_TEST

void add_streaming(TCase *group)
{
    tcase_add_loop_test(group, large_message_is_like_the_reference, 0, LENGTH(messages));
}
