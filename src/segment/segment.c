/* The cursor, and plain copies through it. */
#include "segment/segment.h"

#include "compiler/commit.h"
#include "segment/walker.h"

INLINE int allocate_stack(const dloop_type *type, const struct program *program, dloop_frame **deep)
{
    *deep = NULL;
    if (!program || program->depth <= DLOOP_INLINE_FRAMES)
        return DLOOP_OK;
    *deep = dloopi_allocate(type->allocator, program->depth * sizeof **deep);
    return *deep ? DLOOP_OK : DLOOP_ERR_NOMEM;
}

INLINE int init(dloop_segment *segment, const void *buffer, int64_t count, const dloop_type *type,
                enum flavour flavour, enum mode mode)
{
    if (!segment)
        return DLOOP_ERR_ARG;
    const struct program *program = ready_for(type, count, flavour);
    dloop_frame *deep;
    int error = program ? DLOOP_OK : dloopi_compile_for(type, count, flavour, true, &program);
    if (error || (error = allocate_stack(type, program, &deep)))
        return error;
    /* One by one, as the frames need no clearing. */
    segment->type = type;
    segment->program = program;
    segment->root = program ? program_root(program, count) : NULL;
    segment->buffer = (uintptr_t)buffer;
    segment->position = 0;
    segment->size = program ? count * program->item_size : 0;
    segment->mode = mode;
    segment->deep = deep;
    return DLOOP_OK;
}

int dloop_segment_init(dloop_segment *segment, const void *buffer, int64_t count,
                       const dloop_type *type)
{
    return init(segment, buffer, count, type, FLAVOUR_PLAIN, MODE_PLAIN);
}

int dloop_segment_init_external32(dloop_segment *segment, const void *buffer, int64_t count,
                                  const dloop_type *type)
{
    return init(segment, buffer, count, type, FLAVOUR_EXTERNAL, MODE_EXTERNAL);
}

int dloop_segment_init_op(dloop_segment *segment, const void *buffer, int64_t count,
                          const dloop_type *type, dloop_op op)
{
    if (!type || (unsigned)op > DLOOP_OP_MAXLOC)
        return DLOOP_ERR_ARG;
    if (op == DLOOP_OP_REPLACE || op == DLOOP_OP_NO_OP)
        return init(segment, buffer, count, type, FLAVOUR_PLAIN,
                    op == DLOOP_OP_NO_OP ? MODE_SKIP : MODE_PLAIN);
    struct reduction reduction = {0};
    if (!dloopi_reduction_for(type, op, &reduction))
        return DLOOP_ERR_OP;
    /* With a single basic type, even the runs of the plain dataloop are whole elements. */
    const bool pairs = op == DLOOP_OP_MINLOC || op == DLOOP_OP_MAXLOC;
    const int error =
        init(segment, buffer, count, type, pairs ? FLAVOUR_PAIRS : FLAVOUR_PLAIN, MODE_ACCUMULATE);
    _Static_assert(sizeof reduction == sizeof segment->reduction, "it fills its place");
    if (!error)
        memcpy(segment->reduction, &reduction, sizeof reduction);
    return error;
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

void dloopi_move(dloop_segment *segment, enum direction direction, char *packed, int64_t from,
                 int64_t to)
{
    struct mover mover = {kernels_of(segment->program), direction, segment->buffer, packed};
    walk(segment, from, to, copy_piece, copy_part, &mover);
}

INLINE int advance(dloop_segment *segment, enum direction direction, char *packed, int64_t bytes,
                   int64_t *done)
{
    if (!segment)
        return DLOOP_ERR_ARG;
    if (bytes < 0)
        return DLOOP_ERR_COUNT;
    bytes = lesser(bytes, bytes_left(segment));
    int error = DLOOP_OK;
    if (bytes > 0 && segment->mode != MODE_SKIP) {
        if (!packed)
            return DLOOP_ERR_ARG;
        if (segment->mode == MODE_PLAIN)
            dloopi_move(segment, direction, packed, segment->position, segment->position + bytes);
        else if (segment->mode == MODE_EXTERNAL)
            error = dloopi_move_external(segment, direction, packed, &bytes);
        else
            error = dloopi_accumulate(segment, direction, packed, &bytes);
    }
    if (error)
        return error;
    segment->position += bytes;
    if (done)
        *done = bytes;
    return DLOOP_OK;
}

int dloop_segment_pack(dloop_segment *segment, void *packed, int64_t bytes, int64_t *done)
{
    return advance(segment, PACK, packed, bytes, done);
}

int dloop_segment_unpack(dloop_segment *segment, const void *packed, int64_t bytes, int64_t *done)
{
    return advance(segment, UNPACK, (char *)packed, bytes, done);
}
