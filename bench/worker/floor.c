/* What the memory allows. The floor moves one byte to or from each cache line that holds data,
 * once and in ascending order, and so touches each line of the packed stream too. */
#include "worker.h"

#include <string.h>

enum { LINE = 64, FRACTION_BITS = 24 };

typedef struct lines {
    const layout *layout;
    bool *holds_data;
    uint32_t *offsets; /* in the span */
    int64_t count;
    int64_t step; /* packed bytes for each line, in fixed point */
} lines;

static bool mark_run(void *context, int64_t offset, int64_t length)
{
    const lines *found = context;
    const int64_t first = found->layout->user + offset - found->layout->span.start;
    for (int64_t line = first / LINE; line * LINE < first + length; line++)
        found->holds_data[line] = true;
    return true;
}

static void *find_lines(layout *l)
{
    const int64_t in_span = l->span.bytes / LINE + 1;
    lines *found = scratch(1, sizeof *found, NULL);
    found->layout = l;
    found->holds_data = scratch(in_span, sizeof *found->holds_data, NULL);
    found->offsets = scratch(in_span, sizeof *found->offsets, NULL);

    dloop_segment segment;
    must(dloop_segment_init(&segment, l->user, l->count, l->type));
    must(dloop_segment_each_run(&segment, l->bytes, mark_run, found));
    dloop_segment_destroy(&segment);
    for (int64_t line = 0; line < in_span; line++)
        if (found->holds_data[line])
            found->offsets[found->count++] = (uint32_t)(line * LINE);
    if (found->count == 0)
        return NULL;
    found->step = (l->bytes << FRACTION_BITS) / found->count;
    return found;
}

INLINE void touch(lines all, bool packing)
{
    char *user = all.layout->span.start, *packed = all.layout->packed;
#pragma GCC unroll 8
    for (int64_t i = 0, at = 0; i < all.count; i++, at += all.step)
        if (packing)
            packed[at >> FRACTION_BITS] = user[all.offsets[i]];
        else
            user[all.offsets[i]] = packed[at >> FRACTION_BITS];
}

static void touch_packing(void *context)
{
    touch(*(const lines *)context, true);
}

static void touch_unpacking(void *context)
{
    touch(*(const lines *)context, false);
}

static void copy(void *context)
{
    const layout *l = context;
    memcpy(l->spare, l->packed, (size_t)l->bytes);
}

const method floor_methods[] = {
    {"floor pack", touch_packing, NOTHING, find_lines},
    {"floor unpack", touch_unpacking, NOTHING, find_lines},
    {"floor pack32", touch_packing, NOTHING, find_lines},
    {"floor unpack32", touch_unpacking, NOTHING, find_lines},
    {"floor sum", touch_unpacking, NOTHING, find_lines},
    {"memcpy pack", copy, NOTHING, NULL},
    {"memcpy unpack", copy, NOTHING, NULL},
    {0},
};
