/* The elements whose external32 form is more than a change of byte order. */
#include "segment/kernels/kernels.h"

INLINE uint64_t load_native(const char *from, int bytes)
{
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    if (bytes == 2)
        return memcpy(&two, from, 2), two;
    if (bytes == 4)
        return memcpy(&four, from, 4), four;
    return memcpy(&eight, from, 8), eight;
}

INLINE void store_native(char *to, uint64_t value, int bytes)
{
    const uint16_t two = (uint16_t)value;
    const uint32_t four = (uint32_t)value;
    memcpy(to, bytes == 2 ? (const void *)&two : bytes == 4 ? (const void *)&four : &value, bytes);
}

/* Its own inverse. */
INLINE uint64_t big_endian(uint64_t value, int bytes)
{
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        return value;
    return bytes == 2   ? __builtin_bswap16((uint16_t)value)
           : bytes == 4 ? __builtin_bswap32((uint32_t)value)
                        : __builtin_bswap64(value);
}

/* The low bytes of value, extended to 64 bits. */
INLINE uint64_t extend(uint64_t value, int bytes, bool is_signed)
{
    const int unused = 64 - 8 * bytes;
    return is_signed ? (uint64_t)((int64_t)(value << unused) >> unused) : value << unused >> unused;
}

/* Each conversion returns whether the value fits, and writes it only if asked. */
INLINE bool convert_integer(struct element e, enum direction direction, bool write, char *user,
                            char *packed)
{
    const bool is_signed = e.conversion == CONVERT_SIGNED;
    const uint64_t value =
        direction == PACK
            ? extend(load_native(user, e.user), e.user, is_signed)
            : extend(big_endian(load_native(packed, e.stream), e.stream), e.stream, is_signed);
    if (write && direction == PACK)
        store_native(packed, big_endian(value, e.stream), e.stream);
    else if (write)
        store_native(user, value, e.user);
    return value == extend(value, direction == PACK ? e.stream : e.user, is_signed);
}

/* x87 and binary128 have the same sign and exponent. x87 spells out the leading bit of its 64,
 * and binary128 has 49 more at the other end. */
enum { MAX_EXPONENT = 0x7fff, EXTRA_BITS = 49 };
#define LEADING_BIT (UINT64_C(1) << 63)

INLINE void pack_x87(const char *user, char *packed)
{
    const uint64_t significand = load_native(user, 8), fraction = significand << 1;
    uint64_t top = load_native(user + 8, 2);
    top += (top & MAX_EXPONENT) == 0 && (significand & LEADING_BIT); /* a pseudo-denormal */
    store_native(packed, big_endian(top << 48 | fraction >> 16, 8), 8);
    store_native(packed + 8, big_endian(fraction << 48, 8), 8);
}

/* Rounds to nearest, and ties to even. Only a number that this makes infinite does not fit. */
INLINE bool unpack_x87(struct element e, bool write, char *user, const char *packed)
{
    const uint64_t high = big_endian(load_native(packed, 8), 8);
    const uint64_t low = big_endian(load_native(packed + 8, 8), 8);
    const uint64_t half = UINT64_C(1) << (EXTRA_BITS - 1), dropped = low & (2 * half - 1);
    uint64_t top = high >> 48, fraction = high << 16 >> 1 | low >> EXTRA_BITS;
    const bool finite = (top & MAX_EXPONENT) != MAX_EXPONENT;
    if (finite)
        fraction += dropped + (fraction & 1) > half;
    else
        fraction |= fraction == 0 && dropped != 0; /* a NaN must not become infinity */
    top += fraction >> 63;
    if (write) {
        store_native(user, (top & MAX_EXPONENT ? LEADING_BIT : 0) | fraction, 8);
        store_native(user + 8, top, e.user - 8);
    }
    return !finite || (top & MAX_EXPONENT) != MAX_EXPONENT;
}

INLINE bool convert_element(struct element e, enum direction direction, bool write, char *user,
                            char *packed)
{
    if (e.conversion != CONVERT_X87)
        return convert_integer(e, direction, write, user, packed);
    if (direction == UNPACK)
        return unpack_x87(e, write, user, packed);
    if (write)
        pack_x87(user, packed);
    return true;
}

INLINE bool convert_blocks(const struct job job, struct element e, enum direction direction,
                           bool write)
{
    const int64_t length = job.shape->size / e.stream, step = job.shape->step;
    bool fits = true;
    for (int64_t row = 0; row < job.rows.count; row++)
        for (int64_t i = 0; i < job.count; i++) {
            char *user = job.user + row * job.rows.stride + job_offset(job, i);
            char *packed = job.packed + (row * job.count + i) * step;
            for (int64_t k = 0; k < length; k++)
                fits &=
                    convert_element(e, direction, write, user + k * e.user, packed + k * e.stream);
        }
    return fits;
}

/* Makes the element a constant for long, which is what most conversions are. */
INLINE bool convert(const struct job *job, enum direction direction, bool write)
{
    const struct element signed_long = {4, 8, 1, CONVERT_SIGNED};
    const struct element unsigned_long = {4, 8, 1, CONVERT_UNSIGNED};
    if (same_element(job->shape->element, signed_long))
        return convert_blocks(*job, signed_long, direction, write);
    if (same_element(job->shape->element, unsigned_long))
        return convert_blocks(*job, unsigned_long, direction, write);
    return convert_blocks(*job, job->shape->element, direction, write);
}

bool dloopi_blocks_fit(const struct job *job, enum direction direction)
{
    if (!may_not_fit(job->shape->element, direction == PACK))
        return true;
    return direction == PACK ? convert(job, PACK, false) : convert(job, UNPACK, false);
}

void dloopi_pack_converted(const struct job *job, void *unused)
{
    (void)unused;
    convert(job, PACK, true);
}

void dloopi_unpack_converted(const struct job *job, void *unused)
{
    (void)unused;
    convert(job, UNPACK, true);
}
