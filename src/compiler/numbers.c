#include "compiler/numbers.h"

enum {
    SUMS = 1 << DLOOP_OP_SUM | 1 << DLOOP_OP_PROD,
    EXTREMES = 1 << DLOOP_OP_MIN | 1 << DLOOP_OP_MAX,
    LOGICAL = 1 << DLOOP_OP_LAND | 1 << DLOOP_OP_LOR | 1 << DLOOP_OP_LXOR,
    BITWISE = 1 << DLOOP_OP_BAND | 1 << DLOOP_OP_BOR | 1 << DLOOP_OP_BXOR,
    LOCATIONS = 1 << DLOOP_OP_MINLOC | 1 << DLOOP_OP_MAXLOC
};

/* The standard's table of the operations that each group allows. */
static const uint16_t ops_of_group[] = {
    [GROUP_C_INTEGER] = SUMS | EXTREMES | LOGICAL | BITWISE,
    [GROUP_FORTRAN_INTEGER] = SUMS | EXTREMES | BITWISE,
    [GROUP_FLOATING] = SUMS | EXTREMES,
    [GROUP_LOGICAL] = LOGICAL,
    [GROUP_COMPLEX] = SUMS,
    [GROUP_BYTE] = BITWISE,
    [GROUP_PAIR] = LOCATIONS,
};

static enum scalar scalar_of(dloop_basic basic, int64_t bytes)
{
    const enum number number = dloopi_basic_info(basic)->number;
    const int doublings = __builtin_ctzll((uint64_t)bytes);
    if (number == NUMBER_LONG_DOUBLE)
        return SCALAR_LONG_DOUBLE;
    if (number == NUMBER_IEEE)
        return SCALAR_F16 + doublings - 1;
    return (number == NUMBER_SIGNED ? SCALAR_I8 : SCALAR_U8) + doublings;
}

struct numbers dloopi_numbers_of(const dloop_type *type)
{
    const dloop_type *element = dloop_type_basic(dloop_type_single_basic(type));
    if (!element)
        return (struct numbers){0};
    const enum group group = dloopi_basic_info(element->basic)->group;
    const bool pair = group == GROUP_PAIR, complex = group == GROUP_COMPLEX;
    const dloop_type *index = pair ? block_child(&element->blocks, 1) : NULL;
    const int64_t bytes = pair ? element->size - index->size : element->size >> complex;
    return (struct numbers){
        .ops = ops_of_group[group],
        .scalar_ops = ops_of_group[group] & ~(LOCATIONS | complex << DLOOP_OP_PROD),
        .bytes = (uint8_t)element->size,
        .scalar = scalar_of(element->basic, bytes),
        .scalar_bytes = (uint8_t)bytes,
        .index = pair ? scalar_of(index->basic, index->size) : 0,
        .index_offset = pair ? (uint8_t)block_displacement(&element->blocks, 1) : 0};
}
