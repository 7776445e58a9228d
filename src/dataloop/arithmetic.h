/* The small sums that every layer of the engine needs. */
#ifndef DLOOP_ARITHMETIC_H
#define DLOOP_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

/* Without optimisation nothing would fold, and each copy would hold every variant. */
#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

/* These wrap and note it, so that a formula is checked once, at its end. */
INLINE int64_t plus(int64_t a, int64_t b, bool *overflow)
{
    *overflow |= __builtin_add_overflow(a, b, &a);
    return a;
}

INLINE int64_t minus(int64_t a, int64_t b, bool *overflow)
{
    *overflow |= __builtin_sub_overflow(a, b, &a);
    return a;
}

INLINE int64_t times(int64_t a, int64_t b, bool *overflow)
{
    *overflow |= __builtin_mul_overflow(a, b, &a);
    return a;
}

INLINE int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

INLINE int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Unlike llabs(), it takes any extent. */
INLINE int64_t magnitude(int64_t value)
{
    return value >= 0 ? value : value == INT64_MIN ? INT64_MAX : -value;
}

#endif
