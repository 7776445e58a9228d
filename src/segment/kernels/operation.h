/* MPI's operations on one number, each written once. */
#ifndef DLOOP_OPERATION_H
#define DLOOP_OPERATION_H

#include "segment/kernels/kernels.h"

/* In these, a is the source and b the destination. 1U keeps small integers from becoming int. */
#define BEATS(op) ((op) == DLOOP_OP_MIN ? a < b : a > b)
#define ORDERED(op) (BEATS(op) ? a : b)
#define ARITHMETIC(op)                                                                             \
    ((op) == DLOOP_OP_SUM ? a + b : (op) == DLOOP_OP_PROD ? 1U * a * b : ORDERED(op))
#define BITWISE(op) ((op) == DLOOP_OP_BAND ? a & b : (op) == DLOOP_OP_BOR ? a | b : a ^ b)
#define LOGICAL(op)                                                                                \
    ((op) == DLOOP_OP_LAND ? !!a & !!b : (op) == DLOOP_OP_LOR ? !!a | !!b : !!a ^ !!b)
#define INTEGER(op)                                                                                \
    ((op) >= DLOOP_OP_BAND ? BITWISE(op) : (op) >= DLOOP_OP_LAND ? LOGICAL(op) : ARITHMETIC(op))

/* Applies such an expression to unaligned memory; bytes leaves out any padding. */
#define APPLY(type, bytes, expression)                                                             \
    do {                                                                                           \
        type a, b;                                                                                 \
        memcpy(&a, from, sizeof a);                                                                \
        memcpy(&b, to, sizeof b);                                                                  \
        b = (type)(expression);                                                                    \
        memcpy(to, &b, bytes);                                                                     \
    } while (0)

enum { LONG_DOUBLE_VALUE_BYTES = LDBL_MANT_DIG == 64 ? 10 : sizeof(long double) };

#if defined(__FLT128_MANT_DIG__)
#define BINARY128 _Float128
#elif defined(__SIZEOF_FLOAT128__)
#define BINARY128 __float128
#elif LDBL_MANT_DIG == 113
#define BINARY128 long double
#endif

/* Whether the C compiler has the type. */
INLINE bool has_scalar(enum scalar scalar)
{
    unsigned missing = 0;
#ifndef __SIZEOF_INT128__
    missing |= 1U << SCALAR_U128 | 1U << SCALAR_I128;
#endif
#ifndef __FLT16_MANT_DIG__
    missing |= 1U << SCALAR_F16;
#endif
#ifndef BINARY128
    missing |= 1U << SCALAR_F128;
#endif
    return !(missing >> scalar & 1);
}

/* Signed integers come here only for MIN and MAX: the rest is the same on unsigned ones, which
 * wrap. */
INLINE void combine(enum scalar scalar, dloop_op op, char *to, const char *from)
{
    /* clang-format off */
    switch (scalar) {
    case SCALAR_U8:   APPLY(uint8_t, 1, INTEGER(op)); break;
    case SCALAR_U16:  APPLY(uint16_t, 2, INTEGER(op)); break;
    case SCALAR_U32:  APPLY(uint32_t, 4, INTEGER(op)); break;
    case SCALAR_U64:  APPLY(uint64_t, 8, INTEGER(op)); break;
    case SCALAR_I8:   APPLY(int8_t, 1, ORDERED(op)); break;
    case SCALAR_I16:  APPLY(int16_t, 2, ORDERED(op)); break;
    case SCALAR_I32:  APPLY(int32_t, 4, ORDERED(op)); break;
    case SCALAR_I64:  APPLY(int64_t, 8, ORDERED(op)); break;
    case SCALAR_F32:  APPLY(float, 4, ARITHMETIC(op)); break;
    case SCALAR_F64:  APPLY(double, 8, ARITHMETIC(op)); break;
    case SCALAR_LONG_DOUBLE: APPLY(long double, LONG_DOUBLE_VALUE_BYTES, ARITHMETIC(op)); break;
#ifdef __SIZEOF_INT128__
    case SCALAR_U128: APPLY(unsigned __int128, 16, INTEGER(op)); break;
    case SCALAR_I128: APPLY(__int128, 16, ORDERED(op)); break;
#endif
#ifdef __FLT16_MANT_DIG__
    case SCALAR_F16:  APPLY(_Float16, 2, ARITHMETIC(op)); break;
#endif
#ifdef BINARY128
    case SCALAR_F128: APPLY(BINARY128, 16, ARITHMETIC(op)); break;
#endif
    default: break;
    }
    /* clang-format on */
}

#endif
