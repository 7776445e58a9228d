/* The one walker. It cuts a byte range of a dataloop into the largest pieces that an operation
 * can take, in packed order. Each operation inlines it with its own visitor. */
#ifndef DLOOP_WALKER_H
#define DLOOP_WALKER_H

#include "segment/kernels/kernels.h"

/* Takes whole children of a loop that has a form. Returns whether to go on. */
typedef bool (*visit_fn)(void *state, struct piece piece);

/* Optional: takes a frame that covers a part of one child of a loop that splits. */
typedef void (*part_fn)(void *state, const struct loop *loop, dloop_frame child);

INLINE dloop_frame enter(const struct loop *loop, int64_t base, int64_t from, int64_t to)
{
    return (dloop_frame){loop, base, child_at(loop, from), from, to};
}

/* A fragment mostly begins in the child that the one before ended in, which spares a search. */
INLINE dloop_frame enter_root(const dloop_segment *segment, int64_t from, int64_t to)
{
    const struct loop *root = segment->root;
    const int64_t last = segment->last_child;
    if (from == 0 || !child_holds(root, last, from))
        return enter(root, segment->type->first, from, to);
    return (dloop_frame){root, segment->type->first, last, from, to};
}

/* Takes from the front of a frame all the whole children that it has, if they make a piece. */
INLINE bool take_children(dloop_frame *frame, struct piece *piece)
{
    const struct loop *loop = frame->loop;
    if (!loop->shape.form || frame->from != child_start(loop, frame->index))
        return false;
    const int64_t end = child_at(loop, frame->to), from = frame->from;
    if (end == frame->index)
        return false;
    frame->from = child_start(loop, end);
    *piece =
        (struct piece){loop, frame->base, frame->index, end - frame->index, frame->from - from};
    frame->index = end;
    return true;
}

/* Takes from the front of a frame what it has of one child. */
INLINE dloop_frame take_child(dloop_frame *frame)
{
    const struct loop *loop = frame->loop;
    const int64_t i = frame->index++, start = child_start(loop, i), from = frame->from;
    const int64_t size = loop->starts ? child_start(loop, i + 1) - start : loop->shape.size;
    frame->from = size < frame->to - start ? start + size : frame->to;
    return enter(child_loop(loop, i), frame->base + child_offset(loop, i), from - start,
                 frame->from - start);
}

/* A child that is one piece as it stands needs no frame. */
INLINE bool is_piece(const dloop_frame *child, struct piece *piece)
{
    const struct loop *loop = child->loop;
    *piece = (struct piece){loop, child->base, 0, loop->count, loop->size};
    return loop->shape.form && child->to - child->from == loop->size;
}

/* Visits the segment's bytes from `from` up to `to`: whole elements, and at least one. It finds
 * its place by division and bisection at each level, so no stack is kept from walk to walk. */
INLINE void walk(dloop_segment *segment, int64_t from, int64_t to, visit_fn visit,
                 part_fn visit_part, void *state)
{
    dloop_frame *const bottom = segment->deep ? segment->deep : segment->frames, *top = bottom;
    dloop_frame frame = enter_root(segment, from, to);
    for (;;) {
        struct piece piece;
        bool whole = take_children(&frame, &piece);
        if (whole && frame.loop == segment->root)
            segment->last_child = frame.index;
        if (!whole && visit_part && ((const struct loop *)frame.loop)->splits) {
            visit_part(state, frame.loop, take_child(&frame));
        } else if (!whole) {
            const dloop_frame child = take_child(&frame);
            if (!(whole = is_piece(&child, &piece))) {
                if (frame.from < frame.to)
                    *top++ = frame;
                frame = child;
            }
        }
        if ((whole && !visit(state, piece)) || (frame.from == frame.to && top == bottom))
            return;
        if (frame.from == frame.to)
            frame = *--top;
    }
}

#endif
