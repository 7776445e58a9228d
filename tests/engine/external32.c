/* external32 against known bytes, which also hold the reference to the standard. */
#include "engine.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 64 };

static int from_hex(const char *hex, unsigned char *bytes)
{
    int count = 0;
    for (; *hex; hex += 2)
        bytes[count++] = (unsigned char)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return count;
}

#define VALUE(basic, c_type, hex, ...)                                                             \
    {                                                                                              \
        DLOOP_##basic, (const c_type[]){__VA_ARGS__}, hex                                          \
    }

static const struct {
    dloop_basic basic;
    const void *value;
    const char *hex;
} known[] = {
    VALUE(CHAR, char, "41", 'A'),
    VALUE(BOOL, bool, "01", true),
    VALUE(WCHAR, wchar_t, "20ac", 0x20ac),
    VALUE(WCHAR, wchar_t, "ffff", 0xffff),
    VALUE(SHORT, short, "fffe", -2),
    VALUE(INT, int, "01020304", 0x01020304),
    VALUE(LONG, long, "fffffffe", -2),
    VALUE(LONG, long, "7fffffff", INT32_MAX),
    VALUE(LONG, long, "80000000", INT32_MIN),
    VALUE(UNSIGNED_LONG, unsigned long, "ffffffff", UINT32_MAX),
    VALUE(LONG_LONG, long long, "0102030405060708", 0x0102030405060708),
    VALUE(AINT, intptr_t, "fffffffffffffffd", -3),
    VALUE(FLOAT, float, "3fc00000", 1.5F),
    VALUE(DOUBLE, double, "c004000000000000", -2.5),
    VALUE(DOUBLE, double, "3fb999999999999a", 0.1),
    VALUE(REAL2, uint16_t, "3c00", 0x3c00),
    VALUE(FLOAT_COMPLEX, float, "3f800000c0000000", 1, -2),
    VALUE(DOUBLE_COMPLEX, double, "3ff0000000000000c000000000000000", 1, -2),
    VALUE(LONG_DOUBLE, long double, "3fff0000000000000000000000000000", 1),
    VALUE(LONG_DOUBLE, long double, "80000000000000000000000000000000", -0.0L),
    VALUE(LONG_DOUBLE, long double, "ffff0000000000000000000000000000", -INFINITY),
    VALUE(LONG_DOUBLE, long double, "3fff0000000000000002000000000000", 1 + 0x1p-63L),
    VALUE(LONG_DOUBLE, long double, "7ffefffffffffffffffe000000000000",
          0x1.fffffffffffffffep16383L),
    VALUE(LONG_DOUBLE, long double, "00010000000000000000000000000000", 0x1p-16382L),
    VALUE(LONG_DOUBLE, long double, "00000000000000000002000000000000", 0x1p-16445L),
    VALUE(LONG_DOUBLE_COMPLEX, long double,
          "3fff8000000000000000000000000000c0000000000000000000000000000000", 1.5L, -2),
};

static int pack_one(dloop_basic basic, const void *value, void *bytes)
{
    return dloop_pack_external32(value, 1, dloop_type_basic(basic), bytes, ROOM, &(int64_t){0});
}

static int unpack_one(dloop_basic basic, const void *bytes, void *value)
{
    return dloop_unpack_external32(value, 1, dloop_type_basic(basic), bytes, ROOM, &(int64_t){0});
}

START_TEST(value_has_its_known_bytes)
{
    dloop_basic basic = known[_i].basic;
    unsigned char want[ROOM] = {0}, engine[ROOM] = {0}, reference[ROOM] = {0};
    ck_assert_int_eq(from_hex(known[_i].hex, want), ref_basics[basic].external_size);
    assert_ok(pack_one(basic, known[_i].value, engine));
    ck_assert_int_eq(ref_to_external32(basic, known[_i].value, reference), REF_FITS);
    ck_assert_mem_eq(engine, want, ROOM);
    ck_assert_mem_eq(reference, want, ROOM);
    assert_ok(unpack_one(basic, want, engine));
    ck_assert_int_eq(ref_from_external32(basic, want, reference), REF_FITS);
    assert_same_value(basic, engine, known[_i].value);
    assert_same_value(basic, reference, known[_i].value);
}
END_TEST

START_TEST(struct_loses_its_padding)
{
    const struct record {
        int i;
        double d;
    } records[] = {{1, 2.0}, {-1, -0.5}};
    dloop_type *type = parsed("struct([1,1],[0,%zu],[int,double])", offsetof(struct record, d));
    unsigned char want[ROOM] = {0}, got[ROOM] = {0};
    int64_t position = 0, size = from_hex("000000014000000000000000ffffffffbfe0000000000000", want);
    assert_ok(dloop_pack_external32(records, 2, type, got, ROOM, &position));
    ck_assert_int_eq(position, size);
    ck_assert_mem_eq(got, want, ROOM);
    dloop_type_free(type);
}
END_TEST

static const struct {
    dloop_basic basic;
    const void *value;
} misfits[] = {
    {DLOOP_WCHAR, &(wchar_t){0x10000}},
    {DLOOP_WCHAR, &(wchar_t){-1}},
#if LONG_MAX > INT32_MAX
    {DLOOP_LONG, &(long){INT32_MAX + 1L}},
    {DLOOP_LONG, &(long){INT32_MIN - 1L}},
    {DLOOP_LONG, &(long){LONG_MIN}},
    {DLOOP_UNSIGNED_LONG, &(unsigned long){UINT32_MAX + 1UL}},
    {DLOOP_UNSIGNED_LONG, &(unsigned long){ULONG_MAX}},
#endif
};

/* Wherever in a message the value stands, since checks may be vectorised. */
START_TEST(value_just_out_of_range_is_refused)
{
    enum { COUNT = 70 };
    const dloop_type *type = dloop_type_basic(misfits[_i].basic);
    int64_t size = dloop_type_size(type), position = 0;
    for (int at = 0; at < COUNT; at++) {
        unsigned char values[COUNT * 8] = {0}, packed[COUNT * 4], before[COUNT * 4];
        memset(before, 0x55, sizeof before);
        memcpy(packed, before, sizeof packed);
        memcpy(values + at * size, misfits[_i].value, size);
        ck_assert_int_eq(
            dloop_pack_external32(values, COUNT, type, packed, sizeof packed, &position),
            DLOOP_ERR_RANGE);
        ck_assert_int_eq(position, 0);
        ck_assert_mem_eq(packed, before, sizeof packed);
    }
}
END_TEST

/* Ties, carries into the exponent, subnormals, and both sides of the largest x87 number. */
static const char *const roundings[] = {
    "3fff0000000000000001000000000000", "3fff0000000000000001000000000001",
    "3fff0000000000000003000000000000", "3fff0000000000000002ffffffffffff",
    "3fffffffffffffffffff000000000000", "bffeffffffffffffffffffffffffffff",
    "00000000000000000000000000000001", "80000000000000000001000000000000",
    "00000000000000000001000000000001", "0000ffffffffffffffff800000000000",
    "7ffefffffffffffffffeffffffffffff", "7ffeffffffffffffffff000000000000",
    "fffeffffffffffffffffffffffffffff",
};

START_TEST(long_double_rounds_as_the_compiler_does)
{
    unsigned char bytes[ROOM];
    long double got = 7, want;
    from_hex(roundings[_i], bytes);
    bool fits = ref_from_external32(DLOOP_LONG_DOUBLE, bytes, &want) == REF_FITS;
    ck_assert_int_eq(unpack_one(DLOOP_LONG_DOUBLE, bytes, &got), fits ? DLOOP_OK : DLOOP_ERR_RANGE);
    assert_same_value(DLOOP_LONG_DOUBLE, &got, fits ? &want : &(long double){7});
}
END_TEST

/* The last has its payload in bits that an x87 number lacks. */
static const char *const nans[] = {"7fff8000000000000000000000000000",
                                   "ffffffffffffffffffffffffffffffff",
                                   "7fff0000000000000000000000000001"};

START_TEST(long_double_nan_stays_a_nan)
{
    unsigned char bytes[ROOM];
    long double first = 0, second = 0;
    from_hex(nans[_i], bytes);
    assert_ok(unpack_one(DLOOP_LONG_DOUBLE, bytes, &first));
    assert_ok(pack_one(DLOOP_LONG_DOUBLE, &first, bytes));
    ref_from_external32(DLOOP_LONG_DOUBLE, bytes, &second);
    ck_assert(isnan(first) && isnan(second));
}
END_TEST

void add_external32(TCase *group)
{
    tcase_add_loop_test(group, value_has_its_known_bytes, 0, LENGTH(known));
    tcase_add_test(group, struct_loses_its_padding);
    tcase_add_loop_test(group, value_just_out_of_range_is_refused, 0, LENGTH(misfits));
    tcase_add_loop_test(group, long_double_rounds_as_the_compiler_does, 0, LENGTH(roundings));
    tcase_add_loop_test(group, long_double_nan_stays_a_nan, 0, LENGTH(nans));
}
