/* A dataloop as the compiler leaves it: one allocation with no pointers inside. */
#ifndef DLOOP_PROGRAM_H
#define DLOOP_PROGRAM_H

#include "compiler/element.h"
#include "compiler/numbers.h"
#include "dataloop/isa.h"

/* The count and size of a loop that is cut off from outside: the items of a message, or those of
 * one block of an indexed loop. */
#define ENDLESS INT64_MAX

enum direction { PACK, UNPACK };

/* Every offset counts from the loop's first packed byte, so child 0 is always at offset 0. */
enum loop_kind {
    LOOP_CONTIG,       /* elements side by side, which stand for its children */
    LOOP_VECTOR,       /* one child, stride apart */
    LOOP_BLOCKINDEXED, /* one child, at listed offsets */
    LOOP_INDEXED,      /* beginnings of one endless child, of listed sizes at listed offsets */
    LOOP_STRUCT        /* listed children at listed offsets */
};

/* What the children of a loop are, as far as an operation must know to take many at once. */
enum form {
    FORM_NONE,   /* the walker steps through them */
    FORM_CONTIG, /* the elements of one run */
    FORM_BLOCKS, /* runs of one size */
    FORM_RAGGED, /* runs of many sizes */
    FORM_FIELDS  /* records */
};

/* Blocks of 2^k bytes are in class 2k, and those between that and the next power in 2k + 1. */
enum { CLASS_LONG = 14, CLASS_MASKED, CLASS_COUNT };

/* A kernel copies any range of whole children of its loop in one call. */
enum kernel {
    KERNEL_NONE,
    KERNEL_CONTIG,
    KERNEL_RAGGED,
    KERNEL_QUIET_RAGGED, /* see suits_quiet_moves() */
    KERNEL_FIELDS,       /* records, one field at a time */
    KERNEL_PERIOD,       /* several children in each step, permuted in a register */
    KERNEL_SHUFFLE,      /* each child in a few such steps */
    KERNEL_BITMAP,       /* dense ascending lists, compressed one cache line at a time */
    KERNEL_TRANSPOSE,    /* neighbouring columns, in tiles */
    KERNEL_PACED,        /* unpacks blocks that crowd into a few cache sets */
    KERNEL_SWAP,         /* contig, blocks and ragged, with a change of byte order */
    KERNEL_CONVERT, /* the same, for elements whose external32 form has another size or format */
    KERNEL_STRIDED, /* blocks: one kernel for each class */
    KERNEL_LISTED = KERNEL_STRIDED + CLASS_COUNT,
    KERNEL_QUIET = KERNEL_LISTED + CLASS_COUNT, /* strided, for blocks of 17 to 128 bytes */
    KERNEL_COUNT = KERNEL_QUIET + CLASS_COUNT
};

/* The fixed arguments of a kernel. */
struct shape {
    int64_t stride;         /* 0 in a list */
    int64_t size;           /* of each child in the stream, unless there are starts */
    int64_t step;           /* from one child to the next in the stream; more only for a field */
    struct element element; /* of the runs, unless they are records */
    uint8_t form;
    uint8_t simple_kernel; /* the one for the form, which takes any number of children */
    bool listed;
    uint8_t ahead; /* the long blocks by which prefetching leads, or 0 */
};

/* Lists keep their count of runs at every so many children. */
enum { RUN_MARK_SPACING = 64 };

struct loop {
    struct shape shape; /* first, so that a kernel which needs tables can get at the loop */
    uint8_t kind;
    uint8_t kernel[2]; /* the fastest copy in each direction */
    bool has_rows;     /* a vector whose form and kernels are its child's, applied to many rows */
    bool splits;       /* its shuffle table can also move a part of one child */
    bool wide;         /* offsets and starts are int64_t and not int32_t; it has no form */
    uint8_t field_count;
    union {
        uint8_t pace;      /* about how many stores the paced kernel makes for each block */
        uint8_t run_bound; /* no run of a ragged loop is longer, unless this is UINT8_MAX */
    };
    int64_t count, size;
    /* These are distances in bytes from the loop, or 0. */
    int64_t child;     /* a loop, or for a struct a list of int64_t distances to loops */
    int64_t offsets;   /* count of them */
    int64_t starts;    /* count + 1 positions in the packed stream */
    int64_t fields;    /* field_count of struct field */
    int64_t table;     /* struct shuffle, or the words of a bitmap */
    int64_t run_marks; /* int64_t; see runs.h */
    int64_t runs, end; /* in plain dataloops: its runs, and the offset just past its last byte */
};

/* One run of a record, as blocks across the records. */
struct field {
    struct shape shape;
    int64_t offset;
};

/* A step spans up to MAX_WINDOW bytes of the user's buffer. Without masks it loads slices of it. */
enum { MAX_WINDOW = 64, SLICE = 16 };

/* Children that take several steps are moved this many at a time, step by step. */
enum { SHUFFLE_BATCH = 16 };

/* One register's worth of a period: a window of the user's buffer and its packed bytes. */
struct shuffle_step {
    uint8_t index[2][MAX_WINDOW]; /* by direction: where each byte of the result comes from */
    uint64_t user_mask, packed_mask;
    int64_t user_offset, packed_offset;
};

struct shuffle {
    int32_t children; /* in one period; more than 1 only if one step covers them */
    int32_t step_count;
    int32_t ahead; /* the children by which prefetching leads */
    /* Without masks: the children that must follow a period, to cover its store's overrun, and the
     * fewest in a row that repay setting up the steps. */
    int16_t spare, fewest;
    struct shuffle_step steps[];
};

/* Bit BITMAP_MARGIN + i of a bitmap says whether the byte at offset i is taken. The margin at
 * both ends lets a kernel begin and end at any cache line. */
enum { BITMAP_MARGIN = 64 };

struct program {
    int64_t item_size;
    int64_t safe_count;    /* of items that need no check for overflow */
    int64_t roots[2];      /* distances to the loops for one item and for several */
    int64_t iterations[2]; /* of each root, for one item */
    int depth;             /* the frames that a walk can need */
    enum isa isa;
    struct numbers numbers; /* not in a draft, which serves only copies */
    bool checked[2];        /* by direction: some values might not fit */
    atomic_bool used;       /* of a draft */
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
    return loop->offsets ? list_entry(loop, loop->offsets, i) : i * loop->shape.stride;
}

/* Where child i begins in the loop's packed stream; i may be the count. */
INLINE int64_t child_start(const struct loop *loop, int64_t i)
{
    return loop->starts ? list_entry(loop, loop->starts, i) : i * loop->shape.size;
}

/* Whether child i, which may be the count, holds a position before the end. */
INLINE bool child_holds(const struct loop *loop, int64_t i, int64_t position)
{
    const int64_t skipped = position - child_start(loop, i);
    return skipped >= 0 &&
           (loop->starts ? position < child_start(loop, i + 1) : skipped < loop->shape.size);
}

/* The child that holds a position of the loop's packed stream, or the count for its end. */
INLINE int64_t child_at(const struct loop *loop, int64_t position)
{
    if (position == 0)
        return 0;
    if (position == loop->size && loop->count != ENDLESS)
        return loop->count;
    if (!loop->starts)
        return loop->shape.size == 1 ? position : position / loop->shape.size;
    int64_t low = 0;
    for (int64_t left = loop->count; left > 1; left -= left / 2)
        low = list_entry(loop, loop->starts, low + left / 2) <= position ? low + left / 2 : low;
    return low;
}

#endif
