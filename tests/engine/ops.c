/* Every operation on every predefined type, and results that are known without the reference. */
#include "engine.h"

#include <limits.h>
#include <string.h>

static const char *const layouts[] = {
    "contiguous(83,%s)",
    "vector(37,1,2,%s)",
    "hvector(5,7,-259,%s)",
    "indexed([1,19,2,0,5],[40,1,22,7,30],%s)",
    "struct([1,1],[1,200],[vector(2,2,3,%1$s),dup(%1$s)])",
};

START_TEST(every_op_is_refused_or_like_the_reference)
{
    ref_random random = seeded(_i);
    for (int layout = 0; layout < LENGTH(layouts); layout++) {
        ref_type *description = described(layouts[layout], dloop_basic_name(_i));
        assert_topics(description, 1, REF_EVERY_OP, (layout + _i) % 3, &random);
        ref_free(description);
    }
}
END_TEST

/* One type for each kernel's kind of number. */
static const char *const numbers[] = {"uint8_t", "int8_t",   "uint16_t", "int16_t", "uint32_t",
                                      "int32_t", "uint64_t", "int64_t",  "float",   "double"};

/* Each length up to two registers and more, since each size class has a loop of its own. */
START_TEST(every_op_takes_blocks_of_every_length)
{
    ref_random random = seeded(_i);
    const int size = _i < 8 ? 1 << _i / 2 : 4 << _i % 2;
    for (int n = 1; n * size <= 200; n += n < 9 && !light() ? 1 : (int)ref_between(&random, 1, n)) {
        const int count = (int)ref_between(&random, 2, 5), gap = (int)ref_between(&random, 1, 9);
        ref_type *both[] = {
            described("hvector(%d,%d,%d,%s)", count, n, n * size + gap, numbers[_i]),
            described("indexed_block(%d,[%d,0,%d],%s)", n, 3 * n + 2, n + 1, numbers[_i])};
        for (int i = 0; i < LENGTH(both); i++) {
            assert_topics(both[i], 1, REF_EVERY_OP, n % 3, &random);
            ref_free(both[i]);
        }
    }
}
END_TEST

#define ROW(op, basic, c_type, source, target, result)                                             \
    {                                                                                              \
        DLOOP_OP_##op, DLOOP_##basic, (const c_type[]){LIST source},                               \
            (const c_type[]){LIST target}, (const c_type[])                                        \
        {                                                                                          \
            LIST result                                                                            \
        }                                                                                          \
    }
#define LIST(...) __VA_ARGS__

static const struct {
    dloop_op op;
    dloop_basic basic;
    const void *source, *target, *result;
} known[] = {
    ROW(SUM, INT, int, (INT_MAX), (1), (INT_MIN)),
    ROW(PROD, UNSIGNED_SHORT, unsigned short, (65535), (65535), (1)),
    ROW(MIN, INT, int, (-1), (1), (-1)),
    ROW(MIN, UNSIGNED, unsigned, (UINT_MAX), (1), (1)),
    ROW(MAX, INT64_T, int64_t, (INT64_MIN), (-1), (-1)),
    ROW(LAND, INT, int, (2), (4), (1)),
    ROW(LOR, INT64_T, int64_t, (INT64_MIN), (0), (1)),
    ROW(LXOR, INT, int, (2), (4), (0)),
    ROW(LAND, LOGICAL4, int32_t, (-1), (2), (1)),
    ROW(BXOR, BYTE, unsigned char, (0x0f), (0x3c), (0x33)),
    ROW(SUM, FLOAT, float, (0x1p-24F), (1 + 0x1p-23F), (1 + 0x1p-22F)),
    ROW(SUM, DOUBLE, double, (0x1p-52), (1), (1 + 0x1p-52)),
    ROW(SUM, LONG_DOUBLE, long double, (0x1p-63L), (1), (1 + 0x1p-63L)),
    ROW(PROD, DOUBLE_COMPLEX, double, (1, 2), (3, 4), (-5, 10)),
    ROW(MINLOC, 2INT, int, (5, 9), (5, 3), (5, 3)),
    ROW(MAXLOC, 2INT, int, (5, -2), (5, 3), (5, -2)),
    ROW(MAXLOC, 2REAL, float, (6, 9), (5, 3), (6, 9)),
#ifdef __FLT16_MANT_DIG__
    /* binary16: ties go to even, subnormals are kept, and too much is infinity. */
    ROW(SUM, REAL2, uint16_t, (0x1000), (0x3c00), (0x3c00)),
    ROW(SUM, REAL2, uint16_t, (0x1000), (0x3c01), (0x3c02)),
    ROW(SUM, REAL2, uint16_t, (0x0001), (0x03ff), (0x0400)),
    ROW(PROD, REAL2, uint16_t, (0x3800), (0x0003), (0x0002)),
    ROW(SUM, REAL2, uint16_t, (0x7bff), (0x4c00), (0x7c00)),
    ROW(MIN, REAL2, uint16_t, (0xfc00), (0xfbff), (0xfc00)),
#endif
};

START_TEST(op_gives_its_known_result)
{
    const dloop_type *type = dloop_type_basic(known[_i].basic);
    int64_t size = dloop_type_size(type);
    unsigned char target[32];
    dloop_segment segment;
    memcpy(target, known[_i].target, size);
    assert_ok(dloop_segment_init_op(&segment, target, 1, type, known[_i].op));
    assert_ok(dloop_segment_unpack(&segment, known[_i].source, size, NULL));
    dloop_segment_destroy(&segment);
    assert_same_value(known[_i].basic, target, known[_i].result);
}
END_TEST

/* A pair is not a struct of the same members, and a type is not another of the same size. */
static const struct {
    dloop_op op;
    int error;
    const char *expression;
} mixtures[] = {
    {DLOOP_OP_MINLOC, DLOOP_ERR_OP, "struct([1,1],[0,8],[double,int])"},
    {DLOOP_OP_MINLOC, DLOOP_ERR_OP, "contiguous(2,int)"},
    {DLOOP_OP_SUM, DLOOP_ERR_OP, "struct([1,1],[0,4],[int,float])"},
    {DLOOP_OP_SUM, DLOOP_ERR_OP, "struct([1,1],[0,4],[int,2int])"},
    {DLOOP_OP_SUM, DLOOP_OK, "struct([1,0],[0,4],[int,float])"},
    {DLOOP_OP_REPLACE, DLOOP_OK, "struct([1,1],[0,4],[int,float])"},
    {DLOOP_OP_NO_OP, DLOOP_OK, "struct([1,1],[0,4],[int,float])"},
};

START_TEST(op_needs_a_single_predefined_type)
{
    dloop_type *type = parsed("%s", mixtures[_i].expression);
    dloop_segment segment;
    ck_assert_int_eq(dloop_segment_init_op(&segment, NULL, 1, type, mixtures[_i].op),
                     mixtures[_i].error);
    if (mixtures[_i].error == DLOOP_OK)
        dloop_segment_destroy(&segment);
    dloop_type_free(type);
}
END_TEST

void add_ops(TCase *group)
{
    tcase_add_loop_test(group, every_op_is_refused_or_like_the_reference, 0, DLOOP_BASIC_COUNT);
    tcase_add_loop_test(group, every_op_takes_blocks_of_every_length, 0, LENGTH(numbers));
    tcase_add_loop_test(group, op_gives_its_known_result, 0, LENGTH(known));
    tcase_add_loop_test(group, op_needs_a_single_predefined_type, 0, LENGTH(mixtures));
}
