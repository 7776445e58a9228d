/* The loop that a programmer would write to add a packed stream into a vector type. The compiler
 * knows the element type, and the block length if it is at most 4. */
#include "worker.h"

typedef struct blocks {
    void *user;
    const void *packed;
    dloop_basic element;
    int64_t count, length, stride;
} blocks;

INLINE void add(void *restrict to, int64_t i, const void *restrict from, int64_t j,
                dloop_basic element)
{
    if (element == DLOOP_SHORT)
        ((unsigned short *)to)[i] += ((const unsigned short *)from)[j];
    else if (element == DLOOP_INT)
        ((unsigned *)to)[i] += ((const unsigned *)from)[j];
    else if (element == DLOOP_LONG_LONG)
        ((unsigned long long *)to)[i] += ((const unsigned long long *)from)[j];
    else if (element == DLOOP_FLOAT)
        ((float *)to)[i] += ((const float *)from)[j];
    else
        ((double *)to)[i] += ((const double *)from)[j];
}

INLINE void add_blocks(void *restrict user, const void *restrict packed, blocks b,
                       dloop_basic element, int64_t length)
{
    for (int64_t i = 0; i < b.count; i++)
        for (int64_t j = 0; j < length; j++)
            add(user, i * b.stride + j, packed, i * length + j, element);
}

INLINE void add_elements(blocks b, dloop_basic element)
{
    if (b.length == 1)
        add_blocks(b.user, b.packed, b, element, 1);
    else if (b.length == 2)
        add_blocks(b.user, b.packed, b, element, 2);
    else if (b.length == 3)
        add_blocks(b.user, b.packed, b, element, 3);
    else if (b.length == 4)
        add_blocks(b.user, b.packed, b, element, 4);
    else
        add_blocks(b.user, b.packed, b, element, b.length);
}

static void sum(void *context)
{
    const blocks b = *(const blocks *)context;
    if (b.element == DLOOP_SHORT)
        add_elements(b, DLOOP_SHORT);
    else if (b.element == DLOOP_INT)
        add_elements(b, DLOOP_INT);
    else if (b.element == DLOOP_LONG_LONG)
        add_elements(b, DLOOP_LONG_LONG);
    else if (b.element == DLOOP_FLOAT)
        add_elements(b, DLOOP_FLOAT);
    else
        add_elements(b, DLOOP_DOUBLE);
}

/* bench/sections.py asks only for one vector of the five types above. */
static void *find_blocks(layout *l)
{
    const int64_t *vector = dloop_type_contents(l->type).integers;
    blocks *b = scratch(1, sizeof *b, NULL);
    *b = (blocks){l->user,   l->packed, dloop_type_single_basic(l->type),
                  vector[0], vector[1], vector[2]};
    return b;
}

const method hand_sum_methods[] = {{"hand sum", sum, USER, find_blocks}, {0}};
