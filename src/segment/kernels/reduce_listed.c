/* The reductions over short blocks at listed offsets. No register suits those, so all instruction
 * sets share one loop for each number and operation. */
#include "segment/kernels/operation.h"

INLINE void combine_listed(struct operation o, struct job job, enum direction direction,
                           int64_t size)
{
    const int64_t step = job.shape->step;
    for (int64_t i = 0; i < job.count; i++, job.packed += step) {
        char *user = job.user + job.offsets[i];
        char *to = destination(direction, user, job.packed);
        const char *from = source(direction, user, job.packed);
        for (int64_t k = 0; k < size; k += o.bytes)
            combine(o.scalar, o.op, to + k, from + k);
    }
}

#define REDUCER(scalar, bytes, op)                                                                 \
    static void reduce_##scalar##_##op(const struct job *job, enum direction direction)            \
    {                                                                                              \
        const struct operation o = {SCALAR_##scalar, bytes, DLOOP_OP_##op};                        \
        if (job->shape->size == (bytes))                                                           \
            combine_listed(o, *job, direction, bytes);                                             \
        else                                                                                       \
            combine_listed(o, *job, direction, job->shape->size);                                  \
    }
EACH_REDUCER(REDUCER)

void dloopi_reduce_listed(const struct job *row, const struct reduction *r)
{
    static void (*const reducers[SCALAR_COUNT][OP_COUNT])(const struct job *,
                                                          enum direction) = {REDUCER_TABLE};
    reducers[r->numbers.scalar][r->op](row, r->direction);
}
