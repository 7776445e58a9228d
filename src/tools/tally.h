/* Counts how much of each stretch of memory a type takes, in bounded time. */
#ifndef TOOLS_TALLY_H
#define TOOLS_TALLY_H

#include "picture.h"

/* Whether the type has so many runs that it is sampled, which can miss stray bytes. */
bool is_sampled(const dloop_type *type);

/* The largest size that divides the type's elements and, unless it is sampled, its runs. */
bool find_unit(const dloop_type *type, int64_t *unit);

/* Sets fill and first in a zeroed cell for each step of the axis, which must span the data. */
bool tally(const dloop_type *type, const struct picture_axis *axis, struct cell cells[]);

#endif
