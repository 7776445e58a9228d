/* The reductions that no register suits: wide and half-width numbers, complex products and pairs.
 * They go one element at a time. */
#include "segment/kernels/operation.h"

typedef void (*element_fn)(const struct reduction *r, char *to, const char *from);

/* spacing is that of the elements in memory; in the stream they are r->numbers.bytes apart. */
INLINE void each_element(const struct job *job, const struct reduction *r, int64_t spacing,
                         element_fn visit)
{
    for (int64_t row = 0; row < job->rows.count; row++)
        for (int64_t i = 0; i < job->count; i++) {
            char *user = job->user + row * job->rows.stride + job_offset(*job, i);
            char *packed = job->packed + (row * job->count + i) * job->shape->step;
            for (int64_t k = 0; k < job->shape->size; k += r->numbers.bytes, user += spacing)
                visit(r, r->direction == PACK ? packed + k : user,
                      r->direction == PACK ? user : packed + k);
        }
}

static void combine_any(enum scalar scalar, dloop_op op, char *to, const char *from)
{
    combine(scalar, op, to, from);
}

INLINE void combine_number(const struct reduction *r, char *to, const char *from)
{
    for (int part = 0; part < r->numbers.bytes; part += r->numbers.scalar_bytes)
        combine_any(r->numbers.scalar, r->op, to + part, from + part);
}

/* (a + bi)(c + di) = (ac - bd) + (ad + bc)i. Only the values are stored, not any padding. */
#define MULTIPLY(type, bytes)                                                                      \
    do {                                                                                           \
        type x[2], y[2];                                                                           \
        memcpy(x, from, sizeof x);                                                                 \
        memcpy(y, to, sizeof y);                                                                   \
        const type real = x[0] * y[0] - x[1] * y[1], imaginary = x[0] * y[1] + x[1] * y[0];        \
        memcpy(to, &real, bytes);                                                                  \
        memcpy(to + sizeof real, &imaginary, bytes);                                               \
    } while (0)

INLINE void multiply(const struct reduction *r, char *to, const char *from)
{
    if (r->numbers.scalar == SCALAR_F64)
        MULTIPLY(double, 8);
    else if (r->numbers.scalar == SCALAR_F32)
        MULTIPLY(float, 4);
    else if (r->numbers.scalar == SCALAR_LONG_DOUBLE)
        MULTIPLY(long double, LONG_DOUBLE_VALUE_BYTES);
#ifdef __FLT16_MANT_DIG__
    else if (r->numbers.scalar == SCALAR_F16)
        MULTIPLY(_Float16, 2);
#endif
#ifdef BINARY128
    else
        MULTIPLY(BINARY128, 16);
#endif
}

/* Copies the source's value if it is the better one, and says how the two compared. */
enum outcome { LOSES, TIES, WINS };

#define CHALLENGE(type, bytes)                                                                     \
    APPLY(type, bytes, (outcome = a == b ? TIES : BEATS(op) ? WINS : LOSES, ORDERED(op)))

INLINE enum outcome challenge(enum scalar scalar, dloop_op op, char *to, const char *from)
{
    enum outcome outcome;
    /* clang-format off */
    switch (scalar) {
    case SCALAR_I16: CHALLENGE(int16_t, 2); break;
    case SCALAR_I32: CHALLENGE(int32_t, 4); break;
    case SCALAR_I64: CHALLENGE(int64_t, 8); break;
    case SCALAR_F32: CHALLENGE(float, 4); break;
    case SCALAR_F64: CHALLENGE(double, 8); break;
    default:         CHALLENGE(long double, LONG_DOUBLE_VALUE_BYTES);
    }
    /* clang-format on */
    return outcome;
}

/* The better value brings its index along; of equal values, the lower index stays. */
INLINE void locate(const struct reduction *r, char *to, const char *from)
{
    const bool packing = r->direction == PACK;
    char *to_index = to + (packing ? r->numbers.scalar_bytes : r->numbers.index_offset);
    const char *from_index = from + (packing ? r->numbers.index_offset : r->numbers.scalar_bytes);
    const dloop_op op = r->op == DLOOP_OP_MINLOC ? DLOOP_OP_MIN : DLOOP_OP_MAX;
    const enum outcome outcome = challenge(r->numbers.scalar, op, to, from);
    if (outcome == TIES)
        combine_any(r->numbers.index, DLOOP_OP_MIN, to_index, from_index);
    else if (outcome == WINS)
        memcpy(to_index, from_index, r->numbers.index == SCALAR_F64 ? 8 : 4);
}

void dloopi_reduce_singly(const struct job *job, struct reduction r)
{
    if (r.numbers.scalar == SCALAR_I128 && r.op != DLOOP_OP_MIN && r.op != DLOOP_OP_MAX)
        r.numbers.scalar = SCALAR_U128;
    if (r.numbers.index_offset)
        each_element(job, &r, job->shape->element.user, locate);
    else if (!has_op(r.numbers.scalar_ops, r.op))
        each_element(job, &r, r.numbers.bytes, multiply);
    else
        each_element(job, &r, r.numbers.bytes, combine_number);
}
