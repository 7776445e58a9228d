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

struct operation {
    enum scalar scalar;
    int bytes;
    dloop_op op;
};

/* clang-format off */
#define SUMS(f, ...) f(__VA_ARGS__, SUM) f(__VA_ARGS__, PROD)
#define EXTREMES(f, ...) f(__VA_ARGS__, MIN) f(__VA_ARGS__, MAX)
#define LOGICALS(f, ...) f(__VA_ARGS__, LAND) f(__VA_ARGS__, LOR) f(__VA_ARGS__, LXOR)
#define BITWISES(f, ...) f(__VA_ARGS__, BAND) f(__VA_ARGS__, BOR) f(__VA_ARGS__, BXOR)

/* f(scalar, bytes, op) for each reduction that has kernels. Only the extremes depend on the sign,
 * and the bitwise operations not even on the size. */
#define EACH_REDUCER(f) \
    OF_INTEGER(f, U8, I8, 1) OF_INTEGER(f, U16, I16, 2) OF_INTEGER(f, U32, I32, 4) \
    OF_INTEGER(f, U64, I64, 8) BITWISES(f, U8, 1) OF_FLOAT(f, F32, 4) OF_FLOAT(f, F64, 8)
#define OF_INTEGER(f, u, i, n) SUMS(f, u, n) LOGICALS(f, u, n) EXTREMES(f, u, n) EXTREMES(f, i, n)
#define OF_FLOAT(f, scalar, n) SUMS(f, scalar, n) EXTREMES(f, scalar, n)

/* Fills a table by scalar and operation with the functions reduce_SCALAR_OP. */
#define REDUCER_TABLE \
    INTEGER_ROW(U8, U8), INTEGER_ROW(U16, U16), INTEGER_ROW(U32, U32), INTEGER_ROW(U64, U64), \
    INTEGER_ROW(I8, U8), INTEGER_ROW(I16, U16), INTEGER_ROW(I32, U32), INTEGER_ROW(I64, U64), \
    FLOAT_ROW(F32), FLOAT_ROW(F64)
#define INTEGER_ROW(scalar, u) \
    [SCALAR_##scalar] = {SUMS(CELL, u) LOGICALS(CELL, u) EXTREMES(CELL, scalar) BITWISES(CELL, U8)}
#define FLOAT_ROW(scalar) [SCALAR_##scalar] = {SUMS(CELL, scalar) EXTREMES(CELL, scalar)}
#define CELL(scalar, op) [DLOOP_OP_##op] = reduce_##scalar##_##op,
/* clang-format on */

#endif
