/* Pack and unpack with an operation: which types allow which, and the walk. */
#include "segment/segment.h"
#include "segment/walker.h"

static bool standard_allows(dloop_op op, enum group group)
{
    const bool integer = group == GROUP_C_INTEGER || group == GROUP_FORTRAN_INTEGER;
    switch (op) {
    case DLOOP_OP_SUM:
    case DLOOP_OP_PROD:
        return integer || group == GROUP_FLOATING || group == GROUP_COMPLEX;
    case DLOOP_OP_MIN:
    case DLOOP_OP_MAX:
        return integer || group == GROUP_FLOATING;
    case DLOOP_OP_LAND:
    case DLOOP_OP_LOR:
    case DLOOP_OP_LXOR:
        return group == GROUP_C_INTEGER || group == GROUP_LOGICAL;
    case DLOOP_OP_BAND:
    case DLOOP_OP_BOR:
    case DLOOP_OP_BXOR:
        return integer || group == GROUP_BYTE;
    default:
        return group == GROUP_PAIR;
    }
}

static int scalar_bytes(const dloop_type *number)
{
    return (int)number->size >> (dloopi_basic_info(number->basic)->group == GROUP_COMPLEX);
}

static enum scalar scalar_of(const dloop_type *number, bool ordered)
{
    const int doublings = __builtin_ctz(scalar_bytes(number));
    switch (dloopi_basic_info(number->basic)->number) {
    case NUMBER_LONG_DOUBLE:
        return SCALAR_LONG_DOUBLE;
    case NUMBER_IEEE:
        return SCALAR_F16 + doublings - 1;
    case NUMBER_SIGNED:
        return (ordered ? SCALAR_I8 : SCALAR_U8) + doublings;
    default:
        return SCALAR_U8 + doublings;
    }
}

static struct reduction reduction_for(const struct kernels *kernels, const dloop_type *predefined,
                                      dloop_op op)
{
    const enum group group = dloopi_basic_info(predefined->basic)->group;
    const struct blocks *members = &predefined->blocks;
    const dloop_type *number = group == GROUP_PAIR ? block_child(members, 0) : predefined;
    const bool ordered = op == DLOOP_OP_MIN || op == DLOOP_OP_MAX || group == GROUP_PAIR;
    struct reduction r = {.op = op,
                          .bytes = (int)predefined->size,
                          .scalar = scalar_of(number, ordered),
                          .scalar_bytes = scalar_bytes(number)};
    if (group == GROUP_PAIR) {
        r.index = scalar_of(block_child(members, 1), true);
        r.index_offset = (int)block_displacement(members, 1);
        r.run = dloopi_reduce_pairs;
    } else if (group == GROUP_COMPLEX && op == DLOOP_OP_PROD) {
        r.run = dloopi_multiply_complex;
    } else {
        r.run = kernels->reduce[r.scalar] ? kernels->reduce[r.scalar] : dloopi_reduce_numbers;
    }
    return r;
}

bool dloopi_can_accumulate(const dloop_type *type, dloop_op op)
{
    const dloop_type *predefined = dloop_type_basic(dloop_type_single_basic(type));
    if (!predefined)
        return type->size == 0;
    const enum group group = dloopi_basic_info(predefined->basic)->group;
    return standard_allows(op, group) &&
           (group == GROUP_PAIR || dloopi_has_scalar(scalar_of(predefined, false)));
}

struct accumulator {
    struct reduction reduction;
    uintptr_t buffer;
    char *packed;
};

INLINE bool accumulate_piece(void *state, struct piece piece)
{
    struct accumulator *a = state;
    const struct job job = job_for(piece, a->buffer, a->packed);
    a->packed += piece.bytes;
    dloopi_as_blocks(&job, a->reduction.run, &a->reduction);
    return true;
}

int dloopi_accumulate(dloop_segment *segment, enum direction direction, char *packed,
                      int64_t *bytes)
{
    const dloop_type *predefined = dloop_type_basic(dloop_type_single_basic(segment->type));
    if (segment->position % predefined->size != 0)
        return DLOOP_ERR_SPLIT;
    *bytes -= *bytes % predefined->size;
    struct accumulator a = {reduction_for(kernels_of(segment->program), predefined, segment->op),
                            segment->buffer, packed};
    a.reduction.direction = direction;
    if (*bytes > 0)
        walk(segment, segment->position, segment->position + *bytes, accumulate_piece, &a);
    return DLOOP_OK;
}
