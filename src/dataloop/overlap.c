/* Whether a type covers a byte twice. */
#include "dataloop/overlap.h"

enum { MAX_STEPS = 1 << 24 };

int dloop_type_overlap(const dloop_type *type, int64_t count, dloop_overlap *overlap)
{
    dloop_type items;
    dloop_overlap answer = DLOOP_OVERLAP_NO;
    int error = type && overlap ? dloopi_items(type, count, &items) : DLOOP_ERR_ARG;
    if (!error && items.runs > 1) {
        /* Where listing the runs is possible, the shape gets no more time than that would take. */
        bool listable = items.runs <= DLOOP_OVERLAP_MAX_RUNS;
        int64_t steps = listable ? items.runs : MAX_STEPS;
        error = dloopi_overlap_by_shape(&items, type->allocator, steps, &answer);
        if (!error && listable && answer == DLOOP_OVERLAP_UNKNOWN)
            error = dloopi_overlap_by_runs(&items, type->allocator, &answer);
    }
    if (!error)
        *overlap = answer;
    return error;
}
