#include "dataloop/stack.h"

#include <string.h>

static bool grow(struct stack *stack, size_t count)
{
    if (count > PTRDIFF_MAX / 2 / stack->item_size - stack->count)
        return false;
    size_t room = count + 2 * stack->count + 16;
    void *items = dloopi_allocate(stack->allocator, room * stack->item_size);
    if (!items)
        return false;
    if (stack->items)
        memcpy(items, stack->items, stack->count * stack->item_size);
    release_stack(stack);
    stack->items = items;
    stack->room = room;
    return true;
}

void *dloopi_push(struct stack *stack, size_t count)
{
    if ((!stack->items || count > stack->room - stack->count) && !grow(stack, count))
        return NULL;
    stack->count += count;
    return (char *)stack->items + (stack->count - count) * stack->item_size;
}
