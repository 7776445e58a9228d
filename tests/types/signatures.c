/* Signatures far too long to spell out. The random tests cover the short ones. */
#include "types.h"

#define TRILLION INT64_C(1000000000000)
#define INT_FLOAT "struct([1,1],[0,4],[int,float])"
#define SHIFTED(pairs, last)                                                                       \
    "struct([1," #pairs ",1],[0,0,0],[int,struct([1,1],[0,4],[float,int])," last "])"

static const struct {
    const char *send;
    int64_t send_count;
    const char *receive;
    int64_t receive_count, difference;
} matches[] = {
    {"contiguous(0,int)", 5, "float", 0, -1},
    {"int", 1, "contiguous(0,int)", 5, 0},
    {"int", 1, "unsigned", 1, 0},
    {"2int", 2, "int", 4, -1},
    {"float_complex", 1, "float", 2, 0},
    {"vector(1000000,1000,2000,double)", 1000, "double", TRILLION, -1},
    {"vector(1000000,1000,2000,double)", 1000, "double", TRILLION - 1, TRILLION - 1},
    {"float_int", TRILLION, "contiguous(1000,struct([1,1],[0,4],[float,int]))", TRILLION, -1},
    {INT_FLOAT, TRILLION, SHIFTED(999999999999, "float"), 1, -1},
    {INT_FLOAT, TRILLION, SHIFTED(999999999999, "char"), 1, 2 * TRILLION - 1},
    {SHIFTED(1000002, "float"), 999983, SHIFTED(999982, "float"), 1000003, -1},
    {"struct([1000000,1],[0,0],[int,char])", TRILLION, "struct([1000001,1],[0,0],[int,char])",
     TRILLION, 1000000},
    /* They agree for all but one element of Fine and Wilf's window. */
    {"struct([1,1,1],[0,0,0],[int,char,int])", TRILLION,
     "struct([1,1,2,1],[0,0,0,0],[int,char,int,char])", TRILLION, 6},
};

START_TEST(long_signatures_match_or_differ)
{
    int64_t difference;
    ASSERT_OK(dloop_signature_match(parsed(matches[_i].send), matches[_i].send_count,
                                    parsed(matches[_i].receive), matches[_i].receive_count,
                                    &difference));
    ck_assert_int_eq(difference, matches[_i].difference);
}
END_TEST

static const dloop_type *joined(int64_t copies, const dloop_type *a, const dloop_type *b)
{
    dloop_type *type;
    ASSERT_OK(dloop_type_struct(2, LIST(copies, 1), LIST(0, 0), TYPES(a, b), &type));
    return kept(type);
}

/* Both give the same word: w(k+1) = w(k) w(k-1), and w(k+2) = w(k) w(k-1) w(k). */
START_TEST(aperiodic_signatures_match_however_they_nest)
{
    const dloop_type *a[61] = {BASIC(CHAR), BASIC(INT)},
                     *b[61] = {a[0], a[1], pair_of(a[1], 0, a[0])};
    for (int k = 2; k <= 60; k++) {
        a[k] = pair_of(a[k - 1], 0, a[k - 2]);
        if (k > 2)
            b[k] = pair_of(b[k - 2], 0, pair_of(b[k - 3], 0, b[k - 2]));
    }
    int64_t difference, elements;
    ASSERT_OK(dloop_signature_match(a[60], 3, b[60], 3, &difference));
    ck_assert_int_eq(difference, -1);
    /* Swapping the halves of a Fibonacci word changes only its last two letters. */
    ASSERT_OK(dloop_signature_match(a[60], 1, pair_of(b[58], 0, b[59]), 1, &difference));
    ASSERT_OK(dloop_type_elements(a[60], dloop_type_size(a[60]), &elements, NULL));
    ck_assert_int_eq(difference, elements - 2);
}
END_TEST

/* x (y x)^n y is (x y)^(n+1), at each of twelve levels. */
START_TEST(periods_shifted_at_every_level_match)
{
    const dloop_type *plain = BASIC(INT), *shifted = plain;
    for (int level = 0; level < 12; level++) {
        const dloop_type *y = dloop_type_basic((dloop_basic)(DLOOP_LONG + level));
        plain = joined(9, pair_of(plain, 0, y), pair_of(plain, 0, y));
        shifted = pair_of(shifted, 0, joined(9, pair_of(y, 0, shifted), y));
    }
    int64_t difference;
    ASSERT_OK(dloop_signature_match(plain, 2, shifted, 2, &difference));
    ck_assert_int_eq(difference, -1);
}
END_TEST

/* An int, then a char and an int by turns: built by doubling with a char between, or tripling. */
static const dloop_type *alternating(int64_t ways, int levels)
{
    const dloop_type *type = BASIC(INT);
    for (int level = 0; level < levels; level++)
        type = joined(ways - 1, pair_of(type, 0, BASIC(CHAR)), type);
    return type;
}

START_TEST(one_period_nested_in_unrelated_ways_matches)
{
    int64_t difference;
    ASSERT_OK(dloop_signature_match(alternating(2, 20), 1, alternating(3, 13), 1, &difference));
    ck_assert_int_eq(difference, -1);
}
END_TEST

START_TEST(the_same_far_deeper_is_given_up)
{
    int64_t difference = 7;
    ck_assert_int_eq(
        dloop_signature_match(alternating(2, 58), 1, alternating(3, 37), 1, &difference),
        DLOOP_ERR_LIMIT);
    ck_assert_int_eq(difference, 7);
}
END_TEST

START_TEST(elements_are_counted_far_into_a_stream)
{
    const dloop_type *type =
        parsed("vector(1000,2,3,struct([3,0,1],[0,0,8],[char,float,double_int]))");
    int64_t elements, rest, bytes;
    ASSERT_OK(dloop_type_elements(type, 15 * TRILLION + 13, &elements, &rest));
    ck_assert_int_eq(elements, 5 * TRILLION + 4);
    ck_assert_int_eq(rest, 2);
    ASSERT_OK(dloop_type_element_bytes(type, elements, &bytes));
    ck_assert_int_eq(bytes, 15 * TRILLION + 11);
}
END_TEST

void add_signatures(TCase *group)
{
    ADD_TABLE(group, long_signatures_match_or_differ, matches);
    tcase_add_test(group, aperiodic_signatures_match_however_they_nest);
    tcase_add_test(group, periods_shifted_at_every_level_match);
    tcase_add_test(group, one_period_nested_in_unrelated_ways_matches);
    if (!is_light())
        tcase_add_test(group, the_same_far_deeper_is_given_up);
    tcase_add_test(group, elements_are_counted_far_into_a_stream);
}
