/* The predefined types, from the standard's tables of external32 sizes and of operations. */
#include "reference.h"

#define OP(name) (1U << DLOOP_OP_##name)

enum {
    COPY = OP(REPLACE) | OP(NO_OP),
    COMPLEX = COPY | OP(SUM) | OP(PROD),
    FLOATING = COMPLEX | OP(MIN) | OP(MAX),
    LOGICAL = COPY | OP(LAND) | OP(LOR) | OP(LXOR),
    BITS = COPY | OP(BAND) | OP(BOR) | OP(BXOR),
    INTEGER = FLOATING | BITS,
    C_INTEGER = INTEGER | LOGICAL,
    LOCATING = COPY | OP(MINLOC) | OP(MAXLOC)
};

/* These optional types can only be copied where the compiler has no arithmetic for them. */
#ifdef __SIZEOF_INT128__
#define WITH_INT128(ops) (ops)
#else
#define WITH_INT128(ops) COPY
#endif
#ifdef __FLT16_MANT_DIG__
#define WITH_FLOAT16(ops) (ops)
#else
#define WITH_FLOAT16(ops) COPY
#endif

typedef struct {
    _Alignas(max_align_t) char bytes[16];
} sixteen_bytes;

#define NUMBERS(n, c_type, external, kind, allowed)                                                \
    {                                                                                              \
        .size = (n) * sizeof(c_type), .alignment = _Alignof(c_type),                               \
        .external_size = (n) * (external), .number = REF_##kind, .parts = (n), .ops = (allowed)    \
    }
#define ONE(...) NUMBERS(1, __VA_ARGS__)
#define TWO(...) NUMBERS(2, __VA_ARGS__, COMPLEX)
#define PAIR(first, second, offset)                                                                \
    {                                                                                              \
        .number = REF_PAIR, .ops = LOCATING, .value = DLOOP_##first, .index = DLOOP_##second,      \
        .index_offset = (offset)                                                                   \
    }

const ref_basic_info ref_basics[DLOOP_BASIC_COUNT] = {
    [DLOOP_BYTE] = ONE(char, 1, UNSIGNED, BITS),
    [DLOOP_PACKED] = ONE(char, 1, UNSIGNED, COPY),
    [DLOOP_CHAR] = ONE(char, 1, UNSIGNED, COPY),
    [DLOOP_WCHAR] = ONE(wchar_t, 2, UNSIGNED, COPY),
    [DLOOP_SIGNED_CHAR] = ONE(char, 1, SIGNED, C_INTEGER),
    [DLOOP_UNSIGNED_CHAR] = ONE(char, 1, UNSIGNED, C_INTEGER),
    [DLOOP_SHORT] = ONE(short, 2, SIGNED, C_INTEGER),
    [DLOOP_UNSIGNED_SHORT] = ONE(short, 2, UNSIGNED, C_INTEGER),
    [DLOOP_INT] = ONE(int, 4, SIGNED, C_INTEGER),
    [DLOOP_UNSIGNED] = ONE(int, 4, UNSIGNED, C_INTEGER),
    [DLOOP_LONG] = ONE(long, 4, SIGNED, C_INTEGER),
    [DLOOP_UNSIGNED_LONG] = ONE(long, 4, UNSIGNED, C_INTEGER),
    [DLOOP_LONG_LONG] = ONE(long long, 8, SIGNED, C_INTEGER),
    [DLOOP_UNSIGNED_LONG_LONG] = ONE(long long, 8, UNSIGNED, C_INTEGER),
    [DLOOP_INT8_T] = ONE(int8_t, 1, SIGNED, C_INTEGER),
    [DLOOP_UINT8_T] = ONE(int8_t, 1, UNSIGNED, C_INTEGER),
    [DLOOP_INT16_T] = ONE(int16_t, 2, SIGNED, C_INTEGER),
    [DLOOP_UINT16_T] = ONE(int16_t, 2, UNSIGNED, C_INTEGER),
    [DLOOP_INT32_T] = ONE(int32_t, 4, SIGNED, C_INTEGER),
    [DLOOP_UINT32_T] = ONE(int32_t, 4, UNSIGNED, C_INTEGER),
    [DLOOP_INT64_T] = ONE(int64_t, 8, SIGNED, C_INTEGER),
    [DLOOP_UINT64_T] = ONE(int64_t, 8, UNSIGNED, C_INTEGER),
    [DLOOP_AINT] = ONE(intptr_t, 8, SIGNED, INTEGER),
    [DLOOP_OFFSET] = ONE(int64_t, 8, SIGNED, INTEGER),
    [DLOOP_COUNT] = ONE(int64_t, 8, SIGNED, INTEGER),
    [DLOOP_BOOL] = ONE(bool, 1, UNSIGNED, LOGICAL),
    [DLOOP_FLOAT] = ONE(float, 4, IEEE, FLOATING),
    [DLOOP_DOUBLE] = ONE(double, 8, IEEE, FLOATING),
    [DLOOP_LONG_DOUBLE] = ONE(long double, 16, LONG_DOUBLE, FLOATING),
    [DLOOP_FLOAT_COMPLEX] = TWO(float, 4, IEEE),
    [DLOOP_DOUBLE_COMPLEX] = TWO(double, 8, IEEE),
    [DLOOP_LONG_DOUBLE_COMPLEX] = TWO(long double, 16, LONG_DOUBLE),
    [DLOOP_CHARACTER] = ONE(char, 1, UNSIGNED, COPY),
    [DLOOP_INTEGER1] = ONE(int8_t, 1, SIGNED, INTEGER),
    [DLOOP_INTEGER2] = ONE(int16_t, 2, SIGNED, INTEGER),
    [DLOOP_INTEGER4] = ONE(int32_t, 4, SIGNED, INTEGER),
    [DLOOP_INTEGER8] = ONE(int64_t, 8, SIGNED, INTEGER),
    [DLOOP_INTEGER16] = ONE(sixteen_bytes, 16, SIGNED, WITH_INT128(INTEGER)),
    [DLOOP_LOGICAL1] = ONE(int8_t, 1, UNSIGNED, LOGICAL),
    [DLOOP_LOGICAL2] = ONE(int16_t, 2, UNSIGNED, LOGICAL),
    [DLOOP_LOGICAL4] = ONE(int32_t, 4, UNSIGNED, LOGICAL),
    [DLOOP_LOGICAL8] = ONE(int64_t, 8, UNSIGNED, LOGICAL),
    [DLOOP_LOGICAL16] = ONE(sixteen_bytes, 16, UNSIGNED, WITH_INT128(LOGICAL)),
    [DLOOP_REAL2] = ONE(int16_t, 2, IEEE, WITH_FLOAT16(FLOATING)),
    [DLOOP_REAL4] = ONE(float, 4, IEEE, FLOATING),
    [DLOOP_REAL8] = ONE(double, 8, IEEE, FLOATING),
    [DLOOP_REAL16] = ONE(sixteen_bytes, 16, IEEE, FLOATING),
    [DLOOP_COMPLEX4] = NUMBERS(2, int16_t, 2, IEEE, WITH_FLOAT16(COMPLEX)),
    [DLOOP_COMPLEX8] = TWO(float, 4, IEEE),
    [DLOOP_COMPLEX16] = TWO(double, 8, IEEE),
    [DLOOP_COMPLEX32] = TWO(sixteen_bytes, 16, IEEE),
    [DLOOP_FLOAT_INT] = PAIR(FLOAT, INT, sizeof(float)),
    [DLOOP_DOUBLE_INT] = PAIR(DOUBLE, INT, sizeof(double)),
    [DLOOP_LONG_INT] = PAIR(LONG, INT, sizeof(long)),
    [DLOOP_SHORT_INT] = PAIR(SHORT, INT, _Alignof(int)),
    [DLOOP_LONG_DOUBLE_INT] = PAIR(LONG_DOUBLE, INT, sizeof(long double)),
    [DLOOP_2INT] = PAIR(INT, INT, sizeof(int)),
    [DLOOP_2INTEGER] = PAIR(INTEGER4, INTEGER4, 4),
    [DLOOP_2REAL] = PAIR(REAL4, REAL4, 4),
    [DLOOP_2DOUBLE_PRECISION] = PAIR(REAL8, REAL8, 8),
};
