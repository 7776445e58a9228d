/* The one walker. It cuts a byte range of a dataloop into the largest pieces that an operation
 * can take, in packed order. Each operation inlines it with its own two functions. */
#ifndef DLOOP_WALKER_H
#define DLOOP_WALKER_H

#include "segment/kernels/kernels.h"

/* Whether the operation takes whole children of this loop. All of them take a contig. */
typedef bool (*takes_fn)(const void *state, const struct loop *loop);

/* Returns whether to go on. */
typedef bool (*visit_fn)(void *state, const struct piece *piece);

/* For operations that work from a loop's shape, and not with the kernels made for copying. */
INLINE bool has_shape(const void *state, const struct loop *loop)
{
    (void)state;
    return loop->basic_kernel != KERNEL_NONE;
}

INLINE dloop_frame enter(const struct loop *loop, int64_t base, int64_t from, int64_t to)
{
    return (dloop_frame){.loop = loop,
                         .base = base,
                         .index = loop->kind == LOOP_CONTIG ? 0 : child_at(loop, from),
                         .from = from,
                         .to = to};
}

/* Takes from the front of a frame the whole children that it has, if the operation wants them as
 * one piece: with the loop's own kernel, or as the rows of a vector with its child's. */
INLINE bool take_piece(dloop_frame *frame, takes_fn takes, const void *state, struct piece *piece)
{
    const struct loop *loop = frame->loop;
    if (loop->kind == LOOP_CONTIG) {
        *piece = (struct piece){loop, frame->base, frame->from, frame->to - frame->from, 1, 0};
        frame->from = frame->to;
        return true;
    }
    const bool itself = takes(state, loop);
    const bool rows = !itself && loop->kind == LOOP_VECTOR && takes(state, child_loop(loop, 0));
    if (!(itself || rows) || frame->from != child_start(loop, frame->index))
        return false;
    const int64_t first = frame->index, count = child_at(loop, frame->to) - first;
    if (count == 0)
        return false;
    if (itself)
        *piece = (struct piece){loop, frame->base, first, count, 1, 0};
    else
        *piece = rows_of(loop, frame->base, first, count);
    frame->index += count;
    frame->from = child_start(loop, frame->index);
    return true;
}

/* Takes from the front of a frame what it has of one child. */
INLINE dloop_frame take_child(dloop_frame *frame)
{
    const struct loop *loop = frame->loop;
    const int64_t i = frame->index++, start = child_start(loop, i), from = frame->from;
    const int64_t size = loop->starts ? child_start(loop, i + 1) - start : loop->child_size;
    frame->from = size < frame->to - start ? start + size : frame->to;
    return enter(child_loop(loop, i), frame->base + child_offset(loop, i), from - start,
                 frame->from - start);
}

/* Visits the segment's bytes from `from` up to `to`, of which there is at least one. It finds its
 * place by division and bisection at each level, so nothing is kept from one walk to the next. */
INLINE void walk(dloop_segment *segment, int64_t from, int64_t to, takes_fn takes, visit_fn visit,
                 void *state)
{
    dloop_frame *const stack = segment->deep ? segment->deep : segment->frames;
    dloop_frame frame = enter(segment->root, segment->type->first, from, to);
    for (int depth = 0;;) {
        struct piece piece;
        if (!take_piece(&frame, takes, state, &piece)) {
            const dloop_frame child = take_child(&frame);
            if (frame.from < frame.to)
                stack[depth++] = frame;
            frame = child;
            continue;
        }
        if (!visit(state, &piece))
            return;
        if (frame.from == frame.to) {
            if (depth == 0)
                return;
            frame = stack[--depth];
        }
    }
}

#endif
