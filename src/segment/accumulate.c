/* Pack and unpack with an operation: the walk, and the choice of a kernel for its pieces. */
#include "segment/segment.h"
#include "segment/walker.h"

struct accumulator {
    reduce_fn reduce;
    struct reduction reduction;
    uintptr_t buffer;
    char *packed;
};

/* Longer blocks of a list are worth a call each. */
static void reduce_list(const struct job *row, const struct accumulator *a)
{
    enum { SHORT_NUMBERS = 4 };
    if (row->shape->size <= SHORT_NUMBERS * a->reduction.numbers.scalar_bytes) {
        dloopi_reduce_listed(row, &a->reduction);
        return;
    }
    for (int64_t i = 0; i < row->count; i++) {
        struct job block = job_slice(*row, 0, i, 1);
        block.user += row->offsets[i];
        run_reducer(a->reduce, block, a->reduction.direction);
    }
}

static void reduce_blocks(const struct job *job, void *state)
{
    const struct accumulator *a = state;
    if (!a->reduce) {
        dloopi_reduce_singly(job, a->reduction);
        return;
    }
    for (int64_t i = 0; i < job->rows.count; i++) {
        const struct job row = job_slice(*job, i, 0, job->count);
        if (row.shape->listed)
            reduce_list(&row, a);
        else
            run_reducer(a->reduce, row, a->reduction.direction);
    }
}

INLINE bool accumulate_piece(void *state, struct piece piece)
{
    struct accumulator *a = state;
    const struct job job = job_for(piece, a->buffer, a->packed);
    a->packed += piece.bytes;
    if (a->reduce && suits_reducer(piece.loop))
        run_reducer(a->reduce, job, a->reduction.direction);
    else
        dloopi_as_blocks(&job, reduce_blocks, a);
    return true;
}

int dloopi_accumulate(dloop_segment *segment, enum direction direction, char *packed,
                      int64_t *bytes)
{
    const struct program *program = segment->program;
    const int64_t from = segment->position;
    if (from > 0 && from % program->numbers.bytes != 0)
        return DLOOP_ERR_SPLIT;
    if (*bytes < bytes_left(segment))
        *bytes -= *bytes % program->numbers.bytes;
    struct accumulator a = {reducer_of(program, segment->mode),
                            {program->numbers, segment->mode, direction},
                            segment->buffer,
                            packed};
    if (*bytes > 0)
        walk(segment, from, from + *bytes, accumulate_piece, NULL, &a);
    return DLOOP_OK;
}
