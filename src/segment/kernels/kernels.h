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

/* A kernel gets its job in registers, which counts for a message of a few bytes. */
typedef void (*kernel_fn)(const struct shape *shape, char *user, char *packed, int64_t count,
                          const int32_t *offsets, const struct rows *rows);

/* Defines a kernel that makes a call, in which its arguments go by the name `job`. */
#define KERNEL(name, call)                                                                         \
    void name(const struct shape *shape, char *user, char *packed, int64_t count,                  \
              const int32_t *offsets, const struct rows *rows)                                     \
    {                                                                                              \
        const struct job job = {shape, user, packed, count, offsets, *rows};                       \
        call;                                                                                      \
    }

INLINE void run_kernel(kernel_fn kernel, struct job job)
{
    const struct rows rows = job.rows;
    kernel(job.shape, job.user, job.packed, job.count, job.offsets, &rows);
}

/* In integers, because the buffer may be NULL. */
INLINE char *address(uintptr_t buffer, int64_t offset)
{
    return (char *)(buffer + (uintptr_t)offset);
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

/* Each kind in the order of its sizes. */
enum scalar {
    SCALAR_U8,
    SCALAR_U16,
    SCALAR_U32,
    SCALAR_U64,
    SCALAR_U128,
    SCALAR_I8,
    SCALAR_I16,
    SCALAR_I32,
    SCALAR_I64,
    SCALAR_I128,
    SCALAR_F16,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_F128,
    SCALAR_LONG_DOUBLE,
    SCALAR_COUNT
};

/* The state of a reducer, which is a blocks_fn. It is small enough to live in a segment. */
struct reduction {
    uint8_t op, direction;
    uint8_t bytes;  /* of a whole element in the stream */
    uint8_t scalar; /* the number, each half of a complex one, or the value of a pair */
    uint8_t scalar_bytes;
    uint8_t index, index_offset; /* of a pair */
    bool complex_product;
};

/* The reducers for what an instruction set's table lacks. */
void dloopi_reduce_numbers(const struct job *job, void *reduction);
void dloopi_multiply_complex(const struct job *job, void *reduction);
void dloopi_reduce_pairs(const struct job *job, void *reduction);

struct kernels {
    kernel_fn move[2][KERNEL_COUNT]; /* by direction */
    /* Moves the bytes from `from` up to `to` of the one child at user, of a loop that splits. */
    void (*move_part)(const struct loop *loop, enum direction direction, char *user, char *packed,
                      int64_t from, int64_t to);
    blocks_fn reduce[SCALAR_COUNT];
};

extern const struct kernels dloopi_portable_kernels, dloopi_neon_kernels, dloopi_avx2_kernels,
    dloopi_avx512_kernels;
extern const struct kernels *const dloopi_kernels[ISA_COUNT];

INLINE const struct kernels *kernels_of(const struct program *program)
{
    return dloopi_kernels[program->isa];
}

#endif
