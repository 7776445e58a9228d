/* The predefined types. External sizes are those of the standard's external32 tables. */
#include "dataloop/type.h"

_Static_assert(DLOOP_BASIC_COUNT <= 64, "each predefined type needs a bit in basics");

struct predefined {
    dloop_type type;
    struct basic_info info;
};

/* Not const, since programs are published into the types. */
static struct predefined predefined[DLOOP_BASIC_COUNT];

/* What C has no portable name for. */
typedef struct {
    _Alignas(max_align_t) char bytes[16];
} sixteen;

#define TYPE(id) &predefined[DLOOP_##id].type

#define NAMED(id)                                                                                  \
    .basic = DLOOP_##id, .basics = UINT64_C(1) << DLOOP_##id,                                      \
    .contents = {DLOOP_COMBINER_NAMED, 1, 0, (const int64_t[]){DLOOP_##id}, NULL}

#define SINGLE(id, name, c_type, external, number, group)                                          \
    [DLOOP_##                                                                                      \
        id] = {{NAMED(id), .size = sizeof(c_type), .extent = sizeof(c_type),                       \
                .true_ub = sizeof(c_type), .end = sizeof(c_type), .runs = 1, .elements = 1,        \
                .external_size = (external), .alignment = _Alignof(c_type), .period = TYPE(id)},   \
               {name, NUMBER_##number, GROUP_##group}}

/* A pair is laid out as struct { value; index; }. Its number is that of its value. */
#define ROUND_UP(bytes, to) (((bytes) + (to)-1) / (to) * (to))
#define INDEX_AT(value, index) ROUND_UP(sizeof(value), _Alignof(index))
#define PAIR_END(value, index) (INDEX_AT(value, index) + sizeof(index))
#define PAIR_ALIGNMENT(value, index)                                                               \
    _Alignof(struct {                                                                              \
        value first;                                                                               \
        index second;                                                                              \
    })

#define PAIR(id, name, value_id, value, index_id, index, external, number)                         \
    [DLOOP_##id] = {                                                                               \
        {NAMED(id), .size = sizeof(value) + sizeof(index),                                         \
         .extent = ROUND_UP(PAIR_END(value, index), PAIR_ALIGNMENT(value, index)),                 \
         .true_ub = PAIR_END(value, index), .end = PAIR_END(value, index),                         \
         .runs = 1 + (INDEX_AT(value, index) > sizeof(value)), .elements = 2,                      \
         .external_size = (external), .alignment = PAIR_ALIGNMENT(value, index),                   \
         .period = DLOOP_##value_id == DLOOP_##index_id ? TYPE(value_id) : TYPE(id),               \
         .blocks = {.count = 2,                                                                    \
                    .length = 1,                                                                   \
                    .stride = INDEX_AT(value, index),                                              \
                    .children = (const dloop_type *const[]){TYPE(value_id), TYPE(index_id)}}},     \
        {name, NUMBER_##number, GROUP_PAIR}}

static struct predefined predefined[DLOOP_BASIC_COUNT] = {
    SINGLE(BYTE, "byte", char, 1, UNSIGNED, BYTE),
    SINGLE(PACKED, "packed", char, 1, UNSIGNED, NONE),
    SINGLE(CHAR, "char", char, 1, UNSIGNED, NONE),
    SINGLE(WCHAR, "wchar", wchar_t, 2, UNSIGNED, NONE),
    SINGLE(SIGNED_CHAR, "signed_char", signed char, 1, SIGNED, C_INTEGER),
    SINGLE(UNSIGNED_CHAR, "unsigned_char", unsigned char, 1, UNSIGNED, C_INTEGER),
    SINGLE(SHORT, "short", short, 2, SIGNED, C_INTEGER),
    SINGLE(UNSIGNED_SHORT, "unsigned_short", unsigned short, 2, UNSIGNED, C_INTEGER),
    SINGLE(INT, "int", int, 4, SIGNED, C_INTEGER),
    SINGLE(UNSIGNED, "unsigned", unsigned, 4, UNSIGNED, C_INTEGER),
    SINGLE(LONG, "long", long, 4, SIGNED, C_INTEGER),
    SINGLE(UNSIGNED_LONG, "unsigned_long", unsigned long, 4, UNSIGNED, C_INTEGER),
    SINGLE(LONG_LONG, "long_long", long long, 8, SIGNED, C_INTEGER),
    SINGLE(UNSIGNED_LONG_LONG, "unsigned_long_long", unsigned long long, 8, UNSIGNED, C_INTEGER),
    SINGLE(INT8_T, "int8_t", int8_t, 1, SIGNED, C_INTEGER),
    SINGLE(UINT8_T, "uint8_t", uint8_t, 1, UNSIGNED, C_INTEGER),
    SINGLE(INT16_T, "int16_t", int16_t, 2, SIGNED, C_INTEGER),
    SINGLE(UINT16_T, "uint16_t", uint16_t, 2, UNSIGNED, C_INTEGER),
    SINGLE(INT32_T, "int32_t", int32_t, 4, SIGNED, C_INTEGER),
    SINGLE(UINT32_T, "uint32_t", uint32_t, 4, UNSIGNED, C_INTEGER),
    SINGLE(INT64_T, "int64_t", int64_t, 8, SIGNED, C_INTEGER),
    SINGLE(UINT64_T, "uint64_t", uint64_t, 8, UNSIGNED, C_INTEGER),
    SINGLE(AINT, "aint", intptr_t, 8, SIGNED, FORTRAN_INTEGER),
    SINGLE(OFFSET, "offset", int64_t, 8, SIGNED, FORTRAN_INTEGER),
    SINGLE(COUNT, "count", int64_t, 8, SIGNED, FORTRAN_INTEGER),
    SINGLE(BOOL, "bool", bool, 1, UNSIGNED, LOGICAL),
    SINGLE(FLOAT, "float", float, 4, IEEE, FLOATING),
    SINGLE(DOUBLE, "double", double, 8, IEEE, FLOATING),
    SINGLE(LONG_DOUBLE, "long_double", long double, 16, LONG_DOUBLE, FLOATING),
    SINGLE(FLOAT_COMPLEX, "float_complex", float[2], 8, IEEE, COMPLEX),
    SINGLE(DOUBLE_COMPLEX, "double_complex", double[2], 16, IEEE, COMPLEX),
    SINGLE(LONG_DOUBLE_COMPLEX, "long_double_complex", long double[2], 32, LONG_DOUBLE, COMPLEX),
    SINGLE(CHARACTER, "character", char, 1, UNSIGNED, NONE),
    SINGLE(INTEGER1, "integer1", int8_t, 1, SIGNED, FORTRAN_INTEGER),
    SINGLE(INTEGER2, "integer2", int16_t, 2, SIGNED, FORTRAN_INTEGER),
    SINGLE(INTEGER4, "integer4", int32_t, 4, SIGNED, FORTRAN_INTEGER),
    SINGLE(INTEGER8, "integer8", int64_t, 8, SIGNED, FORTRAN_INTEGER),
    SINGLE(INTEGER16, "integer16", sixteen, 16, SIGNED, FORTRAN_INTEGER),
    SINGLE(LOGICAL1, "logical1", int8_t, 1, SIGNED, LOGICAL),
    SINGLE(LOGICAL2, "logical2", int16_t, 2, SIGNED, LOGICAL),
    SINGLE(LOGICAL4, "logical4", int32_t, 4, SIGNED, LOGICAL),
    SINGLE(LOGICAL8, "logical8", int64_t, 8, SIGNED, LOGICAL),
    SINGLE(LOGICAL16, "logical16", sixteen, 16, SIGNED, LOGICAL),
    SINGLE(REAL2, "real2", int16_t, 2, IEEE, FLOATING),
    SINGLE(REAL4, "real4", float, 4, IEEE, FLOATING),
    SINGLE(REAL8, "real8", double, 8, IEEE, FLOATING),
    SINGLE(REAL16, "real16", sixteen, 16, IEEE, FLOATING),
    SINGLE(COMPLEX4, "complex4", int16_t[2], 4, IEEE, COMPLEX),
    SINGLE(COMPLEX8, "complex8", float[2], 8, IEEE, COMPLEX),
    SINGLE(COMPLEX16, "complex16", double[2], 16, IEEE, COMPLEX),
    SINGLE(COMPLEX32, "complex32", sixteen[2], 32, IEEE, COMPLEX),
    PAIR(FLOAT_INT, "float_int", FLOAT, float, INT, int, 8, IEEE),
    PAIR(DOUBLE_INT, "double_int", DOUBLE, double, INT, int, 12, IEEE),
    PAIR(LONG_INT, "long_int", LONG, long, INT, int, 8, SIGNED),
    PAIR(SHORT_INT, "short_int", SHORT, short, INT, int, 6, SIGNED),
    PAIR(LONG_DOUBLE_INT, "long_double_int", LONG_DOUBLE, long double, INT, int, 20, LONG_DOUBLE),
    PAIR(2INT, "2int", INT, int, INT, int, 8, SIGNED),
    PAIR(2INTEGER, "2integer", INTEGER4, int32_t, INTEGER4, int32_t, 8, SIGNED),
    PAIR(2REAL, "2real", REAL4, float, REAL4, float, 8, IEEE),
    PAIR(2DOUBLE_PRECISION, "2double_precision", REAL8, double, REAL8, double, 16, IEEE),
};

const struct basic_info *dloopi_basic_info(dloop_basic basic)
{
    return &predefined[basic].info;
}

const dloop_type *dloop_type_basic(dloop_basic basic)
{
    return basic >= 0 && basic < DLOOP_BASIC_COUNT ? &predefined[basic].type : NULL;
}

const char *dloop_basic_name(dloop_basic basic)
{
    return dloop_type_basic(basic) ? predefined[basic].info.name : NULL;
}
