/* Pack and unpack with an operation: which types allow which, and the walk. */
#include "segment/kernels/operation.h"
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

INLINE enum scalar scalar_of(enum number number, int64_t bytes, bool ordered)
{
    const int doublings = __builtin_ctzll((uint64_t)bytes);
    if (number == NUMBER_LONG_DOUBLE)
        return SCALAR_LONG_DOUBLE;
    if (number == NUMBER_IEEE)
        return SCALAR_F16 + doublings - 1;
    return (ordered && number == NUMBER_SIGNED ? SCALAR_I8 : SCALAR_U8) + doublings;
}

bool dloopi_reduction_for(const dloop_type *type, dloop_op op, struct reduction *reduction)
{
    const dloop_type *element = dloop_type_basic(dloop_type_single_basic(type));
    if (!element)
        return type->size == 0;
    const struct basic_info *info = dloopi_basic_info(element->basic);
    const bool pair = info->group == GROUP_PAIR, complex = info->group == GROUP_COMPLEX;
    const dloop_type *index = pair ? block_child(&element->blocks, 1) : NULL;
    const int64_t bytes = pair ? element->size - index->size : element->size >> complex;
    const bool ordered = op == DLOOP_OP_MIN || op == DLOOP_OP_MAX || pair;
    const enum scalar scalar = scalar_of(info->number, bytes, ordered);
    *reduction = (struct reduction){
        .op = op,
        .bytes = (uint8_t)element->size,
        .scalar = scalar,
        .scalar_bytes = (uint8_t)bytes,
        .index = pair ? scalar_of(dloopi_basic_info(index->basic)->number, index->size, true) : 0,
        .index_offset = pair ? (uint8_t)block_displacement(&element->blocks, 1) : 0,
        .complex_product = complex && op == DLOOP_OP_PROD};
    return standard_allows(op, info->group) && has_scalar(scalar);
}

INLINE blocks_fn reducer(const struct kernels *kernels, const struct reduction *r)
{
    if (r->index_offset)
        return dloopi_reduce_pairs;
    if (r->complex_product)
        return dloopi_multiply_complex;
    return kernels->reduce[r->scalar] ? kernels->reduce[r->scalar] : dloopi_reduce_numbers;
}

struct accumulator {
    blocks_fn reduce;
    struct reduction *reduction;
    uintptr_t buffer;
    char *packed;
};

INLINE bool accumulate_piece(void *state, struct piece piece)
{
    struct accumulator *a = state;
    const struct job job = job_for(piece, a->buffer, a->packed);
    a->packed += piece.bytes;
    if (job.shape->form == FORM_BLOCKS)
        a->reduce(&job, a->reduction);
    else
        dloopi_as_blocks(&job, a->reduce, a->reduction);
    return true;
}

int dloopi_accumulate(dloop_segment *segment, enum direction direction, char *packed,
                      int64_t *bytes)
{
    struct reduction *r = (struct reduction *)segment->reduction;
    const int64_t from = segment->position;
    if (from > 0 && from % r->bytes != 0)
        return DLOOP_ERR_SPLIT;
    if (*bytes < bytes_left(segment))
        *bytes -= *bytes % r->bytes;
    r->direction = direction;
    struct accumulator a = {reducer(kernels_of(segment->program), r), r, segment->buffer, packed};
    if (*bytes > 0)
        walk(segment, from, from + *bytes, accumulate_piece, NULL, &a);
    return DLOOP_OK;
}
