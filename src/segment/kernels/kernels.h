/* What the walker hands to a kernel, and each instruction set's table of them. */
#ifndef DLOOP_KERNELS_H
#define DLOOP_KERNELS_H

#include "compiler/program.h"

/* Some whole children of a loop, in each of some evenly spaced copies of that loop. */
struct piece {
    const struct loop *loop;
    int64_t base; /* the offset of the first copy from the buffer */
    int64_t first, count;
    int64_t rows, row_stride;
};

/* A piece, with addresses. Child i of row r is at user + r * row_stride + job_offset(job, i).
 * Its packed bytes are at packed + (r * count + i) * step, unless the children are ragged. */
struct job {
    char *user, *packed;
    int64_t count;
    int64_t size, step; /* of a child, in the stream; they differ only for the field of a record */
    int64_t stride;
    const int32_t *offsets, *starts; /* NULL, or the loop's lists from the first child on */
    int64_t rows, row_stride;
    struct element element;
    const struct loop *loop;
};

/* In integers, because the buffer may be NULL. */
INLINE char *address(uintptr_t buffer, int64_t offset)
{
    return (char *)(buffer + (uintptr_t)offset);
}

INLINE struct piece rows_of(const struct loop *vector, int64_t base, int64_t first, int64_t count)
{
    const struct loop *row = child_loop(vector, 0);
    return (struct piece){row, base + first * vector->stride, 0, row->count, count, vector->stride};
}

INLINE int64_t piece_bytes(const struct piece *piece)
{
    const struct loop *loop = piece->loop;
    if (loop->kind == LOOP_CONTIG)
        return piece->count;
    return piece->rows *
           (child_start(loop, piece->first + piece->count) - child_start(loop, piece->first));
}

INLINE struct job run_job(char *user, char *packed, int64_t bytes, struct element element)
{
    return (struct job){user, packed, 1, bytes, bytes, 0, NULL, NULL, 1, 0, element, NULL};
}

INLINE struct job job_for(const struct piece *piece, uintptr_t buffer, char *packed)
{
    const struct loop *loop = piece->loop;
    if (loop->kind == LOOP_CONTIG)
        return run_job(address(buffer, piece->base + user_bytes(loop->element, piece->first)),
                       packed, piece->count, loop->element);
    const int64_t skipped = piece->first * (int64_t)sizeof(int32_t);
    return (struct job){.user = address(buffer, piece->base + piece->first * loop->stride),
                        .packed = packed,
                        .count = piece->count,
                        .size = loop->child_size,
                        .step = loop->child_size,
                        .stride = loop->stride,
                        .offsets = loop->offsets ? beyond(loop, loop->offsets + skipped) : NULL,
                        .starts = loop->starts ? beyond(loop, loop->starts + skipped) : NULL,
                        .rows = piece->rows,
                        .row_stride = piece->row_stride,
                        .element = loop->element,
                        .loop = loop};
}

INLINE int64_t job_offset(const struct job *job, int64_t i)
{
    return job->offsets ? job->offsets[i] : i * job->stride;
}

/* Some children of one row of a job that is not ragged. */
INLINE struct job job_slice(const struct job *job, int64_t row, int64_t first, int64_t count)
{
    struct job slice = *job;
    slice.user += row * job->row_stride + first * job->stride;
    slice.packed += (row * job->count + first) * job->step;
    slice.offsets = job->offsets ? job->offsets + first : NULL;
    slice.count = count;
    slice.rows = 1;
    return slice;
}

INLINE enum kernel blocks_kernel(struct element element)
{
    return element.conversion ? KERNEL_CONVERT : KERNEL_BLOCKS;
}

typedef void (*kernel_fn)(const struct job *job);
typedef void (*blocks_fn)(const struct job *job, void *state);

/* Splits a job of any basic shape into jobs whose children are runs of one size and element.
 * Those of a record come a field at a time, and so not in packed order. */
void dloopi_as_blocks(const struct job *job, blocks_fn visit, void *state);

/* For elements that are converted: the kernels, and the check that must come before them. */
void dloopi_pack_converted(const struct job *job);
void dloopi_unpack_converted(const struct job *job);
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

/* The state of a reducer, which is a blocks_fn. */
struct reduction {
    blocks_fn run;
    dloop_op op;
    enum direction direction;
    int bytes;          /* of a whole element in the stream */
    enum scalar scalar; /* the number, each half of a complex one, or the value of a pair */
    int scalar_bytes;
    enum scalar index; /* of a pair */
    int index_offset;
};

/* Whether the C compiler has the type. */
bool dloopi_has_scalar(enum scalar scalar);

/* The reducers for what an instruction set's table lacks. */
void dloopi_reduce_numbers(const struct job *job, void *reduction);
void dloopi_multiply_complex(const struct job *job, void *reduction);
void dloopi_reduce_pairs(const struct job *job, void *reduction);

struct kernels {
    kernel_fn move[2][KERNEL_COUNT]; /* by direction */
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
