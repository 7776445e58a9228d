/* The vectorised reductions over blocks. The C compiler turns each loop of constant length into
 * the instruction set's own instructions. */
#include "segment/kernels/operation.h"

struct operation {
    enum scalar scalar;
    int bytes;
    dloop_op op;
};

INLINE void combine_chunk(struct operation o, char *restrict to, const char *restrict from,
                          int bytes)
{
#pragma GCC unroll 1
    for (int i = 0; i < bytes; i += o.bytes)
        combine(o.scalar, o.op, to + i, from + i);
}

INLINE void combine_run(struct operation o, char *to, const char *from, int64_t size)
{
    int64_t i = 0;
    for (; i + WIDTH <= size; i += WIDTH)
        combine_chunk(o, to + i, from + i, WIDTH);
#pragma GCC unroll 6
    for (int doublings = 5; doublings >= 0; doublings--)
        if (1 << doublings < WIDTH && 1 << doublings >= o.bytes && (size >> doublings & 1)) {
            combine_chunk(o, to + i, from + i, 1 << doublings);
            i += 1 << doublings;
        }
}

/* Both sides of a job of blocks; the one that is listed has no stride. */
struct sides {
    char *to, *from;
    int64_t to_stride, from_stride, to_row_stride, from_row_stride;
};

INLINE struct sides sides_of(struct job job, enum direction direction)
{
    const int64_t step = job.shape->step, stride = job.shape->stride, row = job.count * step;
    if (direction == PACK)
        return (struct sides){job.packed, job.user, step, stride, row, job.rows.stride};
    return (struct sides){job.user, job.packed, stride, step, job.rows.stride, row};
}

INLINE void combine_blocks(struct operation o, struct job job, enum direction direction)
{
    const struct sides s = sides_of(job, direction);
    const int64_t size = job.shape->size;
    const bool listed = job.shape->listed, packing = direction == PACK;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *to = s.to + row * s.to_row_stride, *from = s.from + row * s.from_row_stride;
        if (size == o.bytes && !listed)
#pragma GCC unroll 2
            for (int64_t i = 0; i < job.count; i++)
                combine(o.scalar, o.op, to + i * s.to_stride, from + i * s.from_stride);
        else if (size == 2 * o.bytes && !listed && o.bytes >= 4) /* complex numbers, thin halos */
            for (int64_t i = 0; i < job.count; i++)
                combine_chunk(o, to + i * s.to_stride, from + i * s.from_stride, 2 * o.bytes);
        else
            for (int64_t i = 0; i < job.count; i++)
                combine_run(o, to + (listed && !packing ? job.offsets[i] : i * s.to_stride),
                            from + (listed && packing ? job.offsets[i] : i * s.from_stride), size);
    }
}

/* Takes the job if this is its operation. */
INLINE bool try_op(dloop_op op, enum scalar scalar, int bytes, const struct job *job,
                   const struct reduction *r)
{
    const bool is_signed = scalar >= SCALAR_I8 && scalar <= SCALAR_I128;
    const bool exists = is_signed ? op == DLOOP_OP_MIN || op == DLOOP_OP_MAX
                                  : scalar < SCALAR_I8 || op <= DLOOP_OP_MAX;
    if (!exists || r->op != op)
        return false;
    combine_blocks((struct operation){scalar, bytes, op}, *job, r->direction);
    return true;
}

INLINE bool reduce(enum scalar s, int n, const struct job *job, const struct reduction *r)
{
    return try_op(DLOOP_OP_SUM, s, n, job, r) || try_op(DLOOP_OP_PROD, s, n, job, r) ||
           try_op(DLOOP_OP_MIN, s, n, job, r) || try_op(DLOOP_OP_MAX, s, n, job, r) ||
           try_op(DLOOP_OP_LAND, s, n, job, r) || try_op(DLOOP_OP_LOR, s, n, job, r) ||
           try_op(DLOOP_OP_LXOR, s, n, job, r) || try_op(DLOOP_OP_BAND, s, n, job, r) ||
           try_op(DLOOP_OP_BOR, s, n, job, r) || try_op(DLOOP_OP_BXOR, s, n, job, r);
}

/* clang-format off */
static void reduce_u8(const struct job *job, void *r)  { reduce(SCALAR_U8, 1, job, r); }
static void reduce_u16(const struct job *job, void *r) { reduce(SCALAR_U16, 2, job, r); }
static void reduce_u32(const struct job *job, void *r) { reduce(SCALAR_U32, 4, job, r); }
static void reduce_u64(const struct job *job, void *r) { reduce(SCALAR_U64, 8, job, r); }
static void reduce_i8(const struct job *job, void *r)  { reduce(SCALAR_I8, 1, job, r); }
static void reduce_i16(const struct job *job, void *r) { reduce(SCALAR_I16, 2, job, r); }
static void reduce_i32(const struct job *job, void *r) { reduce(SCALAR_I32, 4, job, r); }
static void reduce_i64(const struct job *job, void *r) { reduce(SCALAR_I64, 8, job, r); }
static void reduce_f32(const struct job *job, void *r) { reduce(SCALAR_F32, 4, job, r); }
static void reduce_f64(const struct job *job, void *r) { reduce(SCALAR_F64, 8, job, r); }
/* clang-format on */
