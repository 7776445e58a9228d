/* An array that grows at its end, in memory from an allocator. */
#ifndef DLOOP_STACK_H
#define DLOOP_STACK_H

#include "dataloop/type.h"

struct stack {
    const dloop_allocator *allocator;
    size_t item_size;
    void *items;
    size_t count, room;
};

/* Adds count items, not initialised, and returns the first, or NULL for lack of memory. The
 * items before them may move. */
void *dloopi_push(struct stack *stack, size_t count);

static inline void release_stack(struct stack *stack)
{
    dloopi_release(stack->allocator, stack->items);
}

#endif
