/* What the walker hands to a kernel, and each instruction set's table of them. */
#ifndef DLOOP_KERNELS_H
#define DLOOP_KERNELS_H

#include "compiler/program.h"

/* Some whole children of a loop. */
struct piece {
    const struct loop *loop;
    int64_t base; /* the offset of the loop from the buffer */
    int64_t first, count, bytes;
};

struct rows {
    int64_t count, stride;
};

#define ONE_ROW ((struct rows){1, 0})

/* The arguments of a kernel. Child i of row r is at user + r * rows.stride + job_offset(job, i).
 * Its packed bytes are at packed + (r * count + i) * shape->step, unless they are ragged. */
struct job {
    const struct shape *shape;
    char *user, *packed;
    int64_t count;
    const int32_t *offsets; /* from the first child on, if they are listed */
    struct rows rows;
};

/* A kernel gets its job in registers, and returns DLOOP_OK so that an entry point can end by
 * jumping to it. Both count for a message of a few bytes. */
typedef int (*kernel_fn)(const struct shape *shape, char *user, char *packed, int64_t count,
                         const int32_t *offsets, const struct rows *rows);

/* Defines a kernel that makes a call, in which its arguments go by the name `job`. */
#define KERNEL(name, call)                                                                         \
    int name(const struct shape *shape, char *user, char *packed, int64_t count,                   \
             const int32_t *offsets, const struct rows *rows)                                      \
    {                                                                                              \
        const struct job job = {shape, user, packed, count, offsets, *rows};                       \
        call;                                                                                      \
        return DLOOP_OK;                                                                           \
    }

INLINE int run_kernel(kernel_fn kernel, struct job job)
{
    const struct rows rows = job.rows;
    return kernel(job.shape, job.user, job.packed, job.count, job.offsets, &rows);
}

/* For a job of one row. It leaves nothing on the stack, so a caller can jump to the kernel. */
INLINE int run_kernel_once(kernel_fn kernel, struct job job)
{
    static const struct rows one_row = {1, 0};
    return kernel(job.shape, job.user, job.packed, job.count, job.offsets, &one_row);
}

/* In integers, because the buffer may be NULL. */
INLINE char *address(uintptr_t buffer, int64_t offset)
{
    return (char *)(buffer + (uintptr_t)offset);
}

INLINE char *destination(enum direction direction, char *user, char *packed)
{
    return direction == PACK ? packed : user;
}

INLINE const char *source(enum direction direction, const char *user, const char *packed)
{
    return direction == PACK ? user : packed;
}

INLINE uintptr_t unknown_to_compiler(uintptr_t value)
{
    __asm__("" : "+r"(value));
    return value;
}

/* It never faults, so it may point beyond a buffer. */
INLINE void prefetch(uintptr_t base, int64_t offset)
{
    __builtin_prefetch(address(base, offset));
}

INLINE int64_t piece_offset(struct piece piece)
{
    return piece.base + piece.first * piece.loop->shape.stride;
}

INLINE struct job job_for(struct piece piece, uintptr_t buffer, char *packed)
{
    const struct loop *loop = piece.loop;
    char *user = address(buffer, piece_offset(piece));
    if (!loop->has_rows) {
        const char *offsets = address((uintptr_t)loop, loop->offsets + 4 * piece.first);
        return (struct job){&loop->shape,          user,   packed, piece.count,
                            (const void *)offsets, ONE_ROW};
    }
    const struct loop *row = beyond(loop, loop->child);
    return (struct job){&row->shape,
                        user,
                        packed,
                        row->count,
                        beyond(row, row->offsets),
                        {piece.count, loop->shape.stride}};
}

/* Not for the job of one field, whose shape stands alone. */
INLINE const struct loop *job_loop(struct job job)
{
    return (const struct loop *)job.shape;
}

INLINE const int32_t *job_starts(struct job job)
{
    return beyond(job.offsets, job_loop(job)->starts - job_loop(job)->offsets);
}

INLINE int64_t job_offset(struct job job, int64_t i)
{
    return job.shape->listed ? job.offsets[i] : i * job.shape->stride;
}

/* Some children of one row of a job that is not ragged. */
INLINE struct job job_slice(struct job job, int64_t row, int64_t first, int64_t count)
{
    return (struct job){job.shape,
                        job.user + row * job.rows.stride + first * job.shape->stride,
                        job.packed + (row * job.count + first) * job.shape->step,
                        count,
                        job.shape->listed ? job.offsets + first : NULL,
                        ONE_ROW};
}

typedef void (*blocks_fn)(const struct job *job, void *state);

/* Splits a job of any form into jobs whose children are runs of one size and element.
 * Those of a record come a field at a time, and so not in packed order. */
void dloopi_as_blocks(const struct job *job, blocks_fn visit, void *state);

/* For blocks of elements that are converted: the two moves, and the check that must come first. */
void dloopi_pack_converted(const struct job *job, void *unused);
void dloopi_unpack_converted(const struct job *job, void *unused);
bool dloopi_blocks_fit(const struct job *job, enum direction direction);

/* The kernel of one operation on one kind of number, for count > 0 strided blocks. Exchanging the
 * sides lets it serve both directions. */
typedef int (*reduce_fn)(char *to, const char *from, int64_t count, int64_t size, int64_t to_stride,
                         int64_t from_stride);

/* For one row of a job that is contig or of strided blocks. */
INLINE int run_reducer(reduce_fn reduce, struct job job, enum direction direction)
{
    const struct shape *shape = job.shape;
    return direction == PACK
               ? reduce(job.packed, job.user, job.count, shape->size, shape->step, shape->stride)
               : reduce(job.user, job.packed, job.count, shape->size, shape->stride, shape->step);
}

INLINE bool suits_reducer(const struct loop *loop)
{
    const enum form form = loop->shape.form;
    return (form == FORM_BLOCKS || form == FORM_CONTIG) && !loop->shape.listed && !loop->has_rows;
}

enum { OP_COUNT = DLOOP_OP_MAXLOC + 1 };

struct reduction {
    struct numbers numbers;
    dloop_op op;
    enum direction direction;
};

/* The first takes one row of listed blocks, if there is such a kernel. The second takes any job of
 * blocks, if there is none. */
void dloopi_reduce_listed(const struct job *row, const struct reduction *reduction);
void dloopi_reduce_singly(const struct job *job, struct reduction reduction);

struct kernels {
    kernel_fn move[2][KERNEL_COUNT]; /* by direction */
    /* Moves the bytes from `from` up to `to` of the one child at user, of a loop that splits. */
    void (*move_part)(const struct loop *loop, enum direction direction, char *user, char *packed,
                      int64_t from, int64_t to);
    reduce_fn reduce[SCALAR_COUNT][OP_COUNT];
};

extern const struct kernels dloopi_portable_kernels, dloopi_neon_kernels, dloopi_avx2_kernels,
    dloopi_avx512_kernels;
extern const struct kernels *const dloopi_kernels[ISA_COUNT];

INLINE const struct kernels *kernels_of(const struct program *program)
{
    return dloopi_kernels[program->isa];
}

INLINE kernel_fn kernel_of(const struct program *program, const struct loop *loop,
                           enum direction direction)
{
    return kernels_of(program)->move[direction][loop->kernel[direction]];
}

/* NULL unless op is an allowed reduction that registers suit. */
INLINE reduce_fn reducer_of(const struct program *program, dloop_op op)
{
    const struct numbers *numbers = &program->numbers;
    return has_op(numbers->scalar_ops, op) ? kernels_of(program)->reduce[numbers->scalar][op]
                                           : NULL;
}

#endif
