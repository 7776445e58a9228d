/* The arguments that a reader of text or bytes has gathered for calls not yet made. */
#ifndef DLOOP_OPERANDS_H
#define DLOOP_OPERANDS_H

#include "dataloop/stack.h"

struct operands {
    struct stack integers, types; /* each type holds a reference */
    const dloop_allocator *allocator;
    dloop_type *basics[DLOOP_BASIC_COUNT]; /* their twins for that allocator, made as needed */
};

void dloopi_operands_init(struct operands *operands, const dloop_allocator *allocator);
void dloopi_operands_destroy(struct operands *operands);

/* Errors of all these: DLOOP_ERR_NOMEM. */
int dloopi_push_integer(struct operands *operands, int64_t value);
int dloopi_push_type(struct operands *operands, const dloop_type *type);
int dloopi_push_basic(struct operands *operands, dloop_basic basic);

/* Replaces the integers and types from the given positions on by the type that they make.
 * Errors: also the constructors'. */
int dloopi_apply(struct operands *operands, dloop_combiner combiner, size_t first_integer,
                 size_t first_type);

static inline const dloop_type **operand_types(const struct operands *operands)
{
    return operands->types.items;
}

#endif
