/* The cursor, and plain copies through it. */
#include "segment/segment.h"

#include "compiler/commit.h"
#include "segment/kernels/operation.h"
#include "segment/walker.h"

INLINE int allocate_stack(const dloop_type *type, const struct program *program, dloop_frame **deep)
{
    *deep = NULL;
    if (!program || program->depth <= DLOOP_INLINE_FRAMES)
        return DLOOP_OK;
    *deep = dloopi_allocate(type->allocator, program->depth * sizeof **deep);
    return *deep ? DLOOP_OK : DLOOP_ERR_NOMEM;
}

INLINE bool is_reduction(int mode)
{
    return mode >= DLOOP_OP_SUM && mode <= DLOOP_OP_MAXLOC;
}

INLINE bool can_reduce(struct numbers numbers, dloop_op op)
{
    return has_op(numbers.ops, op) && has_scalar(numbers.scalar);
}

int dloopi_init(dloop_segment *segment, const void *buffer, int64_t count, const dloop_type *type,
                int mode)
{
    if (!segment || !type)
        return DLOOP_ERR_ARG;
    if (is_reduction(mode) && type->size > 0 && !can_reduce(dloopi_numbers_of(type), mode))
        return DLOOP_ERR_OP;
    const struct program *program;
    dloop_frame *deep;
    int error = dloopi_compile_for(type, count, flavour_for(mode), !is_reduction(mode), &program);
    if (error || (error = allocate_stack(type, program, &deep)))
        return error;
    if (program)
        describe_message(segment, buffer, count, type, program, mode);
    else
        *segment = (dloop_segment){.type = type, .mode = mode};
    segment->deep = deep;
    return DLOOP_OK;
}

/* The usual case, which calls nothing. */
INLINE int init(dloop_segment *segment, const void *buffer, int64_t count, const dloop_type *type,
                int mode)
{
    const struct program *program = segment ? ready_for(type, count, flavour_for(mode)) : NULL;
    if (__builtin_expect(!program || program->depth > DLOOP_INLINE_FRAMES ||
                             (is_reduction(mode) && !can_reduce(program->numbers, mode)),
                         false))
        return dloopi_init(segment, buffer, count, type, mode);
    describe_message(segment, buffer, count, type, program, mode);
    segment->deep = NULL;
    return DLOOP_OK;
}

int dloop_segment_init(dloop_segment *segment, const void *buffer, int64_t count,
                       const dloop_type *type)
{
    return init(segment, buffer, count, type, DLOOP_OP_REPLACE);
}

int dloop_segment_init_external32(dloop_segment *segment, const void *buffer, int64_t count,
                                  const dloop_type *type)
{
    return init(segment, buffer, count, type, MODE_EXTERNAL);
}

int dloop_segment_init_op(dloop_segment *segment, const void *buffer, int64_t count,
                          const dloop_type *type, dloop_op op)
{
    return is_op(op) ? init(segment, buffer, count, type, (int)op) : DLOOP_ERR_ARG;
}

int dloop_segment_clone(const dloop_segment *segment, dloop_segment *clone)
{
    dloop_frame *deep;
    if (!segment || !clone || segment == clone)
        return DLOOP_ERR_ARG;
    const int error = allocate_stack(segment->type, segment->program, &deep);
    if (error)
        return error;
    memcpy(clone, segment, offsetof(dloop_segment, deep));
    clone->deep = deep;
    return DLOOP_OK;
}

void dloop_segment_destroy(dloop_segment *segment)
{
    if (segment && segment->deep) {
        dloopi_release(segment->type->allocator, segment->deep);
        segment->deep = NULL;
    }
}

int64_t dloop_segment_size(const dloop_segment *segment)
{
    return segment->size;
}

int64_t dloop_segment_position(const dloop_segment *segment)
{
    return segment->position;
}

int dloop_segment_seek(dloop_segment *segment, int64_t position)
{
    if (!segment)
        return DLOOP_ERR_ARG;
    if (position < 0 || position > segment->size)
        return DLOOP_ERR_POSITION;
    segment->position = position;
    return DLOOP_OK;
}

struct mover {
    const struct kernels *kernels;
    enum direction direction;
    uintptr_t buffer;
    char *packed;
};

INLINE bool copy_piece(void *state, struct piece piece)
{
    struct mover *mover = state;
    run_kernel(mover->kernels->move[mover->direction][piece.loop->kernel[mover->direction]],
               job_for(piece, mover->buffer, mover->packed));
    mover->packed += piece.bytes;
    return true;
}

INLINE void copy_part(void *state, const struct loop *loop, dloop_frame child)
{
    struct mover *mover = state;
    mover->kernels->move_part(loop, mover->direction, address(mover->buffer, child.base),
                              mover->packed, child.from, child.to);
    mover->packed += child.to - child.from;
}

int dloopi_move(dloop_segment *segment, enum direction direction, char *packed, int64_t from,
                int64_t to)
{
    struct mover mover = {kernels_of(segment->program), direction, segment->buffer, packed};
    walk(segment, from, to, copy_piece, copy_part, &mover);
    return DLOOP_OK;
}

INLINE void move_on(dloop_segment *segment, int64_t bytes, int64_t *done)
{
    segment->position += bytes;
    if (done)
        *done = bytes;
}

/* The way of fragments that may stop short or fail, or that move nothing. */
__attribute__((noinline)) static int advance_with_care(dloop_segment *segment, char *packed,
                                                       int64_t bytes, int64_t *done,
                                                       enum direction direction)
{
    int error = DLOOP_OK;
    if (bytes > 0 && segment->mode != DLOOP_OP_NO_OP) {
        if (!packed)
            return DLOOP_ERR_ARG;
        error = segment->mode == MODE_EXTERNAL
                    ? dloopi_move_external(segment, direction, packed, &bytes)
                    : dloopi_accumulate(segment, direction, packed, &bytes);
    }
    if (!error)
        move_on(segment, bytes, done);
    return error;
}

INLINE int advance(dloop_segment *segment, enum direction direction, char *packed, int64_t bytes,
                   int64_t *done)
{
    if (!segment)
        return DLOOP_ERR_ARG;
    if (bytes < 0)
        return DLOOP_ERR_COUNT;
    const int64_t from = segment->position;
    bytes = lesser(bytes, bytes_left(segment));
    const bool moves = bytes > 0 && packed, whole = moves && bytes == segment->size;
    if (moves && segment->mode == DLOOP_OP_REPLACE) {
        move_on(segment, bytes, done);
        return whole && copies_at_once(segment, direction)
                   ? copy_at_once(segment, direction, packed)
                   : dloopi_move(segment, direction, packed, from, from + bytes);
    }
    if (whole && reduces_at_once(segment)) {
        move_on(segment, bytes, done);
        return reduce_at_once(segment, direction, packed);
    }
    return advance_with_care(segment, packed, bytes, done, direction);
}

int dloop_segment_pack(dloop_segment *segment, void *packed, int64_t bytes, int64_t *done)
{
    return advance(segment, PACK, packed, bytes, done);
}

int dloop_segment_unpack(dloop_segment *segment, const void *packed, int64_t bytes, int64_t *done)
{
    return advance(segment, UNPACK, (char *)packed, bytes, done);
}
