/* What the operations on a segment share. */
#ifndef DLOOP_SEGMENT_H
#define DLOOP_SEGMENT_H

#include "segment/kernels/kernels.h"

/* A segment's mode is its dloop_op, or this. */
enum { MODE_EXTERNAL = OP_COUNT };

INLINE bool is_op(dloop_op op)
{
    return (unsigned)op < OP_COUNT;
}

INLINE enum flavour flavour_for(int mode)
{
    if (mode == DLOOP_OP_MINLOC || mode == DLOOP_OP_MAXLOC)
        return FLAVOUR_PAIRS;
    /* With a single basic type, even the runs of the plain dataloop are whole elements. */
    return mode == MODE_EXTERNAL ? FLAVOUR_EXTERNAL : FLAVOUR_PLAIN;
}

/* The checks of every function that takes the next bytes of a plain segment. */
static inline int check_plain(const dloop_segment *segment, int64_t bytes)
{
    if (!segment)
        return DLOOP_ERR_ARG;
    if (bytes < 0)
        return DLOOP_ERR_COUNT;
    return segment->mode == DLOOP_OP_REPLACE ? DLOOP_OK : DLOOP_ERR_OP;
}

static inline int64_t bytes_left(const dloop_segment *segment)
{
    return segment->size - segment->position;
}

/* Sets all but the stack, for a message that has data. */
INLINE void describe_message(dloop_segment *segment, const void *buffer, int64_t count,
                             const dloop_type *type, const struct program *program, int mode)
{
    segment->type = type;
    segment->program = program;
    segment->root = program_root(program, count);
    segment->buffer = (uintptr_t)buffer;
    segment->position = segment->last_child = 0;
    segment->size = count * program->item_size;
    segment->iterations = count * program->iterations[count > 1];
    segment->mode = mode;
}

INLINE struct job whole_job(const dloop_segment *segment, char *packed)
{
    const struct piece all = {segment->root, segment->type->first, 0, segment->iterations,
                              segment->size};
    return job_for(all, segment->buffer, packed);
}

/* Whether the copying kernels do all the work, with no value to check first. */
INLINE bool is_mere_copy(const dloop_segment *segment, enum direction direction)
{
    const struct program *program = segment->program;
    return segment->mode == DLOOP_OP_REPLACE ||
           (segment->mode == MODE_EXTERNAL && !program->checked[direction]);
}

/* These two move a whole message by jumping to its kernel. First, whether they can. */
INLINE bool copies_at_once(const dloop_segment *segment, enum direction direction)
{
    const struct loop *root = segment->root;
    return is_mere_copy(segment, direction) && root->shape.form && !root->has_rows;
}

INLINE bool reduces_at_once(const dloop_segment *segment)
{
    return is_op(segment->mode) && suits_reducer(segment->root) &&
           reducer_of(segment->program, segment->mode);
}

INLINE int copy_at_once(const dloop_segment *segment, enum direction direction, char *packed)
{
    return run_kernel_once(kernel_of(segment->program, segment->root, direction),
                           whole_job(segment, packed));
}

INLINE int reduce_at_once(const dloop_segment *segment, enum direction direction, char *packed)
{
    return run_reducer(reducer_of(segment->program, segment->mode), whole_job(segment, packed),
                       direction);
}

/* As the public inits, for any mode. */
int dloopi_init(dloop_segment *segment, const void *buffer, int64_t count, const dloop_type *type,
                int mode);

/* Runs the copying kernels over a range of whole elements, which is not empty. */
int dloopi_move(dloop_segment *segment, enum direction direction, char *packed, int64_t from,
                int64_t to);

/* These take *bytes at the cursor, at least one and no more than are left, and do not advance.
 * They lower *bytes to stop before an element that must stay whole. */
int dloopi_move_external(dloop_segment *segment, enum direction direction, char *packed,
                         int64_t *bytes);
int dloopi_accumulate(dloop_segment *segment, enum direction direction, char *packed,
                      int64_t *bytes);

#endif
