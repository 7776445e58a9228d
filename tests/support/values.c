/* Values of the predefined types: random ones, their external32 form, and the operations.
 * Integers are worked digit by digit, and floating numbers as the compiler's binary128. */
#include "reference.h"

#include <float.h>
#include <math.h>
#include <string.h>

#if LDBL_MANT_DIG == 113
typedef long double binary128;
#else
typedef __float128 binary128;
#endif

enum {
    X87 = LDBL_MANT_DIG == 64,
    LONG_DOUBLE_BYTES = X87 ? 10 : sizeof(long double), /* without padding */
    DIGITS = 17                                         /* enough for any integer and its sign */
};

/* A two's complement number in base 256, with the lowest digit first. */
typedef struct {
    unsigned char digit[DIGITS];
} integer;

enum byte_order { BIG, LITTLE, NATIVE = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? BIG : LITTLE };

static integer load_integer(const void *from, int size, enum byte_order order, bool is_signed)
{
    integer n = {0};
    for (int i = 0; i < size; i++)
        n.digit[i] = *ref_at(from, order == BIG ? size - 1 - i : i);
    if (is_signed && n.digit[size - 1] >= 128)
        memset(n.digit + size, 255, DIGITS - size);
    return n;
}

static void store_integer(void *to, int size, enum byte_order order, const integer *n)
{
    for (int i = 0; i < size; i++)
        *ref_at(to, order == BIG ? size - 1 - i : i) = n->digit[i];
}

static ref_fit convert_integer(const void *from, int from_size, enum byte_order from_order,
                               void *to, int to_size, bool is_signed, enum byte_order to_order)
{
    integer n = load_integer(from, from_size, from_order, is_signed);
    store_integer(to, to_size, to_order, &n);
    if (to_size >= from_size)
        return REF_FITS;
    integer stored = load_integer(to, to_size, to_order, is_signed);
    return memcmp(&n, &stored, sizeof n) == 0 ? REF_FITS : REF_OUT_OF_RANGE;
}

static int part_size(const ref_basic_info *info)
{
    return info->size / info->parts;
}

static bool is_floating(const ref_basic_info *info)
{
    return info->number == REF_IEEE || info->number == REF_LONG_DOUBLE;
}

/* These two serve finite numbers that binary16 holds exactly. */
static double from_binary16(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

static uint16_t to_binary16(double x)
{
    int exponent, sign = signbit(x) ? 0x8000 : 0;
    int significand = (int)(frexp(fabs(x), &exponent) * 2048);
    return (uint16_t)(x == 0 ? sign : sign | (exponent + 14) << 10 | (significand - 1024));
}

typedef union {
    uint16_t half;
    float single;
    double twice;
    long double extended;
    binary128 quad;
    unsigned char bytes[16];
} floating;

static binary128 load_floating(const ref_basic_info *info, const void *element, int part)
{
    floating f = {0};
    int size = part_size(info);
    memcpy(&f, ref_at(element, part * size), size);
    if (info->number == REF_LONG_DOUBLE)
        return f.extended;
    return size == 2 ? from_binary16(f.half) : size == 4 ? f.single : size == 8 ? f.twice : f.quad;
}

static void store_floating(const ref_basic_info *info, void *element, int part, binary128 x)
{
    floating f = {.quad = x};
    int size = part_size(info);
    if (info->number == REF_LONG_DOUBLE) {
        f.extended = (long double)x;
        memset(f.bytes + LONG_DOUBLE_BYTES, 0, sizeof f - LONG_DOUBLE_BYTES);
    } else if (size == 2) {
        f.half = to_binary16((double)x);
    } else if (size == 4) {
        f.single = (float)x;
    } else if (size == 8) {
        f.twice = (double)x;
    }
    memcpy(ref_at(element, part * size), &f, size);
}

void ref_random_value(ref_random *random, dloop_basic basic, void *element)
{
    const ref_basic_info *info = &ref_basics[basic];
    if (is_floating(info)) {
        for (int part = 0; part < info->parts; part++)
            store_floating(info, element, part, (double)ref_between(random, -31, 31) / 4);
        return;
    }
    /* Small values make ties and falsehoods likely, and are the only ones of a logical type. */
    bool logical = basic == DLOOP_BOOL || (basic >= DLOOP_LOGICAL1 && basic <= DLOOP_LOGICAL16);
    int size = info->size < info->external_size ? info->size : info->external_size;
    unsigned char bytes[DIGITS] = {(unsigned char)ref_between(random, 0, 1)};
    if (!logical && !ref_one_in(random, 3))
        ref_random_bytes(random, bytes, size);
    convert_integer(bytes, size, LITTLE, element, info->size, info->number == REF_SIGNED, NATIVE);
}

bool ref_is_padding(dloop_basic basic, int byte)
{
    const ref_basic_info *info = &ref_basics[basic];
    return info->number == REF_LONG_DOUBLE && byte % part_size(info) >= LONG_DOUBLE_BYTES;
}

/* The x87 format stores the leading bit, which must be set unless the exponent is 0. */
static bool is_x87_number(const unsigned char *bytes)
{
    return (bytes[8] || bytes[9] & 127) == bytes[7] >> 7;
}

static ref_fit worse(ref_fit a, ref_fit b)
{
    return a > b ? a : b;
}

ref_fit ref_to_external32(dloop_basic basic, const void *native, void *external)
{
    const ref_basic_info *info = &ref_basics[basic];
    int size = part_size(info), external_size = info->external_size / info->parts;
    ref_fit fit = REF_FITS;
    for (int part = 0; part < info->parts; part++) {
        const unsigned char *from = ref_at(native, part * size);
        unsigned char *to = ref_at(external, part * external_size);
        if (info->number == REF_LONG_DOUBLE && LDBL_MANT_DIG != 113) {
            binary128 x = load_floating(info, native, part);
            convert_integer(&x, sizeof x, NATIVE, to, sizeof x, false, BIG);
            if (isnan((double)x) || (X87 && !is_x87_number(from)))
                fit = REF_UNSPECIFIED;
        } else {
            fit = worse(fit, convert_integer(from, size, NATIVE, to, external_size,
                                             info->number == REF_SIGNED, BIG));
        }
    }
    return fit;
}

static ref_fit rounding_fit(binary128 x)
{
    if (isnan((double)x))
        return REF_UNSPECIFIED;
    return isinf((long double)x) && isfinite((long double)(x / 2)) ? REF_OUT_OF_RANGE : REF_FITS;
}

ref_fit ref_from_external32(dloop_basic basic, const void *external, void *native)
{
    const ref_basic_info *info = &ref_basics[basic];
    int size = part_size(info), external_size = info->external_size / info->parts;
    ref_fit fit = REF_FITS;
    for (int part = 0; part < info->parts; part++) {
        const unsigned char *from = ref_at(external, part * external_size);
        if (info->number == REF_LONG_DOUBLE && LDBL_MANT_DIG != 113) {
            binary128 x;
            convert_integer(from, sizeof x, BIG, &x, sizeof x, false, NATIVE);
            store_floating(info, native, part, x);
            fit = worse(fit, rounding_fit(x));
        } else {
            fit = worse(fit, convert_integer(from, external_size, BIG, ref_at(native, part * size),
                                             size, info->number == REF_SIGNED, NATIVE));
        }
    }
    return fit;
}

static integer load_native(const ref_basic_info *info, const void *element)
{
    return load_integer(element, info->size, NATIVE, info->number == REF_SIGNED);
}

static bool is_less(const ref_basic_info *info, const void *a, const void *b)
{
    if (is_floating(info))
        return load_floating(info, a, 0) < load_floating(info, b, 0);
    integer x = load_native(info, a), y = load_native(info, b);
    int i = DIGITS - 1;
    if (x.digit[i] != y.digit[i])
        return x.digit[i] != 0;
    while (i > 0 && x.digit[i] == y.digit[i])
        i--;
    return x.digit[i] < y.digit[i];
}

/* Digit i of the result, before carrying. */
static unsigned combine_digit(dloop_op op, const integer *a, const integer *b, int i)
{
    unsigned x = a->digit[i], y = b->digit[i], sum = 0;
    if (op != DLOOP_OP_PROD)
        return op == DLOOP_OP_SUM    ? x + y
               : op == DLOOP_OP_BAND ? x & y
               : op == DLOOP_OP_BOR  ? x | y
                                     : x ^ y;
    for (int j = 0; j <= i; j++)
        sum += a->digit[j] * b->digit[i - j];
    return sum;
}

static void combine_integers(dloop_op op, const ref_basic_info *info, const void *source,
                             void *target)
{
    integer a = load_native(info, source), b = load_native(info, target), result = {0};
    if (op == DLOOP_OP_LAND || op == DLOOP_OP_LOR || op == DLOOP_OP_LXOR) {
        bool x = memcmp(&a, &result, sizeof a) != 0, y = memcmp(&b, &result, sizeof b) != 0;
        result.digit[0] = op == DLOOP_OP_LAND ? x && y : op == DLOOP_OP_LOR ? x || y : x != y;
    } else {
        unsigned carry = 0;
        for (int i = 0; i < info->size; i++, carry /= 256) {
            carry += combine_digit(op, &a, &b, i);
            result.digit[i] = carry % 256;
        }
    }
    store_integer(target, info->size, NATIVE, &result);
}

static void combine_floating(dloop_op op, const ref_basic_info *info, const void *source,
                             void *target)
{
    binary128 a = load_floating(info, source, 0), c = load_floating(info, target, 0);
    if (info->parts == 1) {
        store_floating(info, target, 0, op == DLOOP_OP_SUM ? a + c : a * c);
        return;
    }
    binary128 b = load_floating(info, source, 1), d = load_floating(info, target, 1);
    store_floating(info, target, 0, op == DLOOP_OP_SUM ? a + c : a * c - b * d);
    store_floating(info, target, 1, op == DLOOP_OP_SUM ? b + d : a * d + b * c);
}

static void combine_pairs(dloop_op op, const ref_basic_info *pair, const void *source, void *target)
{
    const ref_basic_info *value = &ref_basics[pair->value];
    bool less = is_less(value, source, target), more = is_less(value, target, source);
    if (op == DLOOP_OP_MINLOC ? less : more)
        memcpy(target, source, value->size + ref_basics[pair->index].size);
    else if (!less && !more)
        ref_combine(DLOOP_OP_MIN, pair->index, ref_at(source, value->size),
                    ref_at(target, value->size));
}

void ref_combine(dloop_op op, dloop_basic basic, const void *source, void *target)
{
    const ref_basic_info *info = &ref_basics[basic];
    if (op == DLOOP_OP_NO_OP)
        return;
    if (op == DLOOP_OP_MINLOC || op == DLOOP_OP_MAXLOC) {
        combine_pairs(op, info, source, target);
    } else if (op == DLOOP_OP_REPLACE || op == DLOOP_OP_MIN || op == DLOOP_OP_MAX) {
        if (op == DLOOP_OP_REPLACE || is_less(info, source, target) == (op == DLOOP_OP_MIN))
            memcpy(target, source, info->size);
    } else if (is_floating(info)) {
        combine_floating(op, info, source, target);
    } else {
        combine_integers(op, info, source, target);
    }
}
