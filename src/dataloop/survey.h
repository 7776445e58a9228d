/* One pass over a list of displacements, which is most of the time that its constructor takes. */
#ifndef DLOOP_SURVEY_H
#define DLOOP_SURVEY_H

#include <stdint.h>

struct survey {
    int64_t low, high;
    uint64_t steps; /* the numbers that are the one before plus step, modulo 2^64 */
};

/* The list must not be empty. */
struct survey dloopi_survey(const int64_t *list, int64_t count, uint64_t step);

#endif
