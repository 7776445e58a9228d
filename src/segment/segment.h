/* What the operations on a segment share. */
#ifndef DLOOP_SEGMENT_H
#define DLOOP_SEGMENT_H

#include "segment/kernels/kernels.h"

enum mode { MODE_PLAIN, MODE_EXTERNAL, MODE_ACCUMULATE, MODE_SKIP };

/* The checks of every function that takes the next bytes of a plain segment. */
static inline int check_plain(const dloop_segment *segment, int64_t bytes)
{
    if (!segment)
        return DLOOP_ERR_ARG;
    if (bytes < 0)
        return DLOOP_ERR_COUNT;
    return segment->mode == MODE_PLAIN ? DLOOP_OK : DLOOP_ERR_OP;
}

static inline int64_t bytes_left(const dloop_segment *segment)
{
    return segment->size - segment->position;
}

/* Runs the copying kernels over a range of whole elements, which is not empty. */
void dloopi_move(dloop_segment *segment, enum direction direction, char *packed, int64_t from,
                 int64_t to);

/* These take *bytes at the cursor, at least one and no more than are left, and do not advance.
 * They lower *bytes to stop before an element that must stay whole. */
int dloopi_move_external(dloop_segment *segment, enum direction direction, char *packed,
                         int64_t *bytes);
int dloopi_accumulate(dloop_segment *segment, enum direction direction, char *packed,
                      int64_t *bytes);

/* Returns whether MPI defines op on type. op is neither REPLACE nor NO_OP. */
bool dloopi_reduction_for(const dloop_type *type, dloop_op op, struct reduction *reduction);

#endif
