/* A dataloop as the compiler leaves it: one allocation with no pointers inside. */
#ifndef DLOOP_PROGRAM_H
#define DLOOP_PROGRAM_H

#include "compiler/element.h"
#include "compiler/isa.h"

#define INLINE static inline __attribute__((always_inline))

/* The count and size of a loop that is cut off from outside: the items of a message, or those of
 * one block of an indexed loop. */
#define ENDLESS INT64_MAX

enum direction { PACK, UNPACK };

/* Every offset counts from the loop's first packed byte, so child 0 is always at offset 0. */
enum loop_kind {
    LOOP_CONTIG,       /* size bytes of one element; its "children" are those bytes */
    LOOP_VECTOR,       /* one child, stride apart */
    LOOP_BLOCKINDEXED, /* one child, at listed offsets */
    LOOP_INDEXED,      /* beginnings of one endless child, of listed sizes at listed offsets */
    LOOP_STRUCT        /* listed children at listed offsets */
};

/* A kernel moves any range of whole children of its loop in one call. */
enum kernel {
    KERNEL_NONE,
    KERNEL_CONTIG,
    KERNEL_BLOCKS,    /* runs of one size */
    KERNEL_RAGGED,    /* runs of many sizes */
    KERNEL_FIELDS,    /* records, one field at a time */
    KERNEL_SHUFFLE,   /* short periods, permuted in a register */
    KERNEL_BITMAP,    /* dense ascending lists, compressed one cache line at a time */
    KERNEL_TRANSPOSE, /* neighbouring columns, in tiles */
    KERNEL_CONVERT,   /* elements whose external32 form has another size or format */
    KERNEL_COUNT
};

/* Lists keep their count of runs at every so many children. */
enum { RUN_MARK_SPACING = 64 };

struct loop {
    uint8_t kind;
    uint8_t basic_kernel; /* NONE up to FIELDS: the shape, which all operations understand */
    uint8_t kernel[2];    /* the fastest copy in each direction */
    bool wide;            /* offsets and starts are int64_t and not int32_t; it has no kernel */
    uint8_t field_count;
    struct element element; /* of a contig, or of a contig child */
    int64_t count, size;
    int64_t stride;     /* 0 in a list */
    int64_t child_size; /* of a vector or blockindexed loop */
    /* These are distances in bytes from the loop, or 0. */
    int64_t child;     /* a loop, or for a struct a list of int64_t distances to loops */
    int64_t offsets;   /* count of them */
    int64_t starts;    /* count + 1 positions in the packed stream */
    int64_t fields;    /* field_count of struct field */
    int64_t table;     /* struct shuffle, or the words of a bitmap */
    int64_t run_marks; /* int64_t; see runs.h */
    int64_t runs, end; /* in plain dataloops: its runs, and the offset just past its last byte */
};

/* One run of a record. */
struct field {
    int64_t offset;
    int32_t size;
    struct element element;
};

enum { MAX_WINDOW = 64 };

/* One register's worth of a period: a window of the user's buffer and its packed bytes. */
struct shuffle_step {
    uint8_t index[2][MAX_WINDOW]; /* by direction: where each byte of the result comes from */
    uint64_t user_mask;
    int64_t user_offset;
    int32_t packed_offset, bytes;
};

struct shuffle {
    int32_t children; /* in one period; more than 1 only if one step covers them */
    int32_t step_count;
    int32_t spare; /* without masks: the children that must follow a period, to cover its overrun */
    struct shuffle_step steps[];
};

/* Bit BITMAP_MARGIN + i of a bitmap says whether the byte at offset i is taken. The margin at
 * both ends lets a kernel begin and end at any cache line. */
enum { BITMAP_MARGIN = 64 };

struct program {
    int64_t item_size;
    int64_t max_count;     /* more items than this overflow an offset or the size */
    int64_t roots[2];      /* distances to the loops for one item and for several */
    int64_t iterations[2]; /* of each root, for one item */
    int depth;             /* the frames that a walk can need */
    enum isa isa;
    bool checked[2]; /* by direction: some values might not fit */
};

INLINE const void *beyond(const void *from, int64_t distance)
{
    return (const char *)from + distance;
}

INLINE const struct loop *program_root(const struct program *program, int64_t count)
{
    return beyond(program, program->roots[count > 1]);
}

INLINE int64_t list_entry(const struct loop *loop, int64_t list, int64_t i)
{
    return loop->wide ? ((const int64_t *)beyond(loop, list))[i]
                      : ((const int32_t *)beyond(loop, list))[i];
}

INLINE const struct loop *child_loop(const struct loop *loop, int64_t i)
{
    if (loop->kind == LOOP_STRUCT)
        return beyond(loop, ((const int64_t *)beyond(loop, loop->child))[i]);
    return beyond(loop, loop->child);
}

INLINE int64_t child_offset(const struct loop *loop, int64_t i)
{
    return loop->offsets ? list_entry(loop, loop->offsets, i) : i * loop->stride;
}

/* Where child i begins in the loop's packed stream; i may be the count. */
INLINE int64_t child_start(const struct loop *loop, int64_t i)
{
    return loop->starts ? list_entry(loop, loop->starts, i) : i * loop->child_size;
}

/* The child that holds a position of the loop's packed stream, or the count for its end. */
INLINE int64_t child_at(const struct loop *loop, int64_t position)
{
    if (position == 0)
        return 0;
    if (position == loop->size && loop->count != ENDLESS)
        return loop->count;
    if (!loop->starts)
        return position / loop->child_size;
    int64_t low = 0;
    for (int64_t left = loop->count; left > 1; left -= left / 2)
        low = list_entry(loop, loop->starts, low + left / 2) <= position ? low + left / 2 : low;
    return low;
}

#endif
