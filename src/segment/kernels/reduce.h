/* The vectorised reductions over strided blocks. The C compiler turns each loop of constant length
 * into the instruction set's own instructions. */
#include "segment/kernels/operation.h"

INLINE void combine_chunk(struct operation o, char *restrict to, const char *restrict from,
                          int bytes)
{
#pragma GCC unroll 1
    for (int i = 0; i < bytes; i += o.bytes)
        combine(o.scalar, o.op, to + i, from + i);
}

/* A chunk that overlaps others is worked out from the old values first, and stored last. */
struct held {
    char bytes[WIDTH];
};

INLINE void hold_chunk(struct operation o, struct held *held, const char *to, const char *from,
                       int bytes)
{
    memcpy(held->bytes, to, bytes);
    combine_chunk(o, held->bytes, from, bytes);
}

/* For a size from `least` to twice that. */
INLINE void combine_ends(struct operation o, char *to, const char *from, int64_t size, int least)
{
    struct held last;
    hold_chunk(o, &last, to + size - least, from + size - least, least);
    combine_chunk(o, to, from, least);
    memcpy(to + size - least, last.bytes, least);
}

/* For a register or more. Between its ends the stores are aligned, if the numbers are. */
INLINE void combine_long(struct operation o, char *to, const char *from, int64_t size)
{
    struct held first, last;
    hold_chunk(o, &first, to, from, WIDTH);
    hold_chunk(o, &last, to + size - WIDTH, from + size - WIDTH, WIDTH);
    for (int64_t i = WIDTH - (int64_t)((uintptr_t)to % WIDTH & -o.bytes); i < size - WIDTH;
         i += WIDTH)
        combine_chunk(o, to + i, from + i, WIDTH);
    memcpy(to, first.bytes, WIDTH);
    memcpy(to + size - WIDTH, last.bytes, WIDTH);
}

/* The same size classes as a copy has. */
INLINE void combine_block(struct operation o, char *to, const char *from, int64_t size, int class)
{
    if (class == CLASS_LONG)
        combine_long(o, to, from, size);
    else if (class % 2)
        combine_ends(o, to, from, size, 1 << class / 2);
    else
        combine_chunk(o, to, from, 1 << class / 2);
}

/* The arguments of a reduce_fn. */
struct sides {
    char *to;
    const char *from;
    int64_t count, size, to_stride, from_stride;
};

INLINE void take_block(struct operation o, struct sides *s, int class)
{
    combine_block(o, s->to, s->from, s->size, class);
    s->to = address((uintptr_t)s->to, s->to_stride);
    s->from = address((uintptr_t)s->from, s->from_stride);
}

/* Blocks of one or two numbers go two a turn, as the loop would cost as much as each. More would
 * need registers that a short message has no time to save. */
INLINE int combine_blocks(struct operation o, struct sides s, int class)
{
    const bool in_twos = class % 2 == 0 && 1 << class / 2 <= 2 * o.bytes;
    if (in_twos && s.count % 2)
        take_block(o, &s, class);
#pragma GCC unroll 1
    for (uint64_t turns = (uint64_t)s.count >> in_twos; turns > 0; turns--) {
        take_block(o, &s, class);
        if (in_twos)
            take_block(o, &s, class);
    }
    return DLOOP_OK;
}

/* Takes the blocks if they are of 2^doublings bytes, or of less than twice that. */
INLINE bool reduce_from(int doublings, struct operation o, struct sides s)
{
    const int least = 1 << doublings;
    if (least < o.bytes || least >= WIDTH || s.size >= 2 * least)
        return false;
    if (least == o.bytes || (least <= 4 * o.bytes && s.size == least))
        combine_blocks(o, s, 2 * doublings);
    else
        combine_blocks(o, s, 2 * doublings + 1);
    return true;
}

INLINE int reduce(struct operation o, struct sides s, reduce_fn for_long_blocks)
{
    if (__builtin_expect(s.to_stride == s.size && s.from_stride == s.size, false)) {
        s.size *= s.count; /* the bytes of a contig loop, or blocks that touch */
        s.count = 1;
    }
    if (reduce_from(0, o, s) || reduce_from(1, o, s) || reduce_from(2, o, s) ||
        reduce_from(3, o, s) || reduce_from(4, o, s) || reduce_from(5, o, s))
        return DLOOP_OK;
    return for_long_blocks(s.to, s.from, s.count, s.size, s.to_stride, s.from_stride);
}
