#include "tally.h"

#include "command.h"
#include "text.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_RUNS = 1 << 24, SAMPLES = 1 << 20 };

struct tally {
    const struct picture_axis *axis;
    struct cell *cells;
    int64_t position; /* in the packed stream */
    int64_t weight;   /* the bytes that each byte seen stands for */
    int64_t bytes[MAX_CELLS];
};

bool is_sampled(const dloop_type *type)
{
    /* Long runs that overlap could each cross every cell. */
    int64_t layers = dloop_type_size(type) / MAX(dloop_type_true_extent(type), 1);
    return run_count(type) > MAX_RUNS || layers > MAX_RUNS / MAX_CELLS;
}

static int64_t common_divisor(int64_t positive, int64_t other)
{
    int64_t rest = llabs(other % positive);
    return rest ? common_divisor(rest, positive) : positive;
}

static bool shrink_unit(void *context, int64_t offset, int64_t length)
{
    int64_t *unit = context;
    *unit = common_divisor(common_divisor(*unit, offset), length);
    return *unit > 1;
}

bool find_unit(const dloop_type *type, int64_t *unit)
{
    const dloop_type *basic = dloop_type_basic(dloop_type_single_basic(type));
    *unit = basic ? dloop_type_size(basic) : 1;
    *unit = common_divisor(common_divisor(*unit, dloop_type_lb(type)), upper_bound(type));
    shrink_unit(unit, dloop_type_true_lb(type), dloop_type_true_extent(type));
    return is_sampled(type) || visit_runs(type, shrink_unit, unit);
}

static bool add_run(void *context, int64_t offset, int64_t length)
{
    struct tally *t = context;
    for (int64_t place = offset - t->axis->start, part; length > 0; place += part, length -= part) {
        int64_t step = place / t->axis->scale;
        part = MIN(length, t->axis->scale - place % t->axis->scale);
        if (t->bytes[step] == 0)
            t->cells[step].first = t->position;
        t->bytes[step] += part * t->weight;
        t->position += part;
    }
    return true;
}

/* One byte from each of many equal parts of the stream, at a place that follows no period. */
static bool add_samples(const dloop_type *type, struct tally *t)
{
    dloop_segment segment;
    if (!succeeded(dloop_segment_init(&segment, NULL, 1, type)))
        return false;
    int64_t size = dloop_type_size(type), part = size / SAMPLES + 1;
    int error = DLOOP_OK;
    uint64_t random = 0;
    for (int64_t from = 0; from < size && !error; from += t->weight) {
        random = random * 6364136223846793005u + 1442695040888963407u;
        t->weight = MIN(part, size - from);
        t->position = from + (int64_t)(random >> 16) % t->weight;
        error = dloop_segment_seek(&segment, t->position);
        error = error ? error : dloop_segment_each_run(&segment, 1, add_run, t);
    }
    dloop_segment_destroy(&segment);
    t->weight = part;
    return succeeded(error);
}

bool tally(const dloop_type *type, const struct picture_axis *axis, struct cell cells[])
{
    struct tally t = {.axis = axis, .cells = cells, .weight = 1};
    if (!(is_sampled(type) ? add_samples(type, &t) : visit_runs(type, add_run, &t)))
        return false;
    int64_t doubt = 2 * (t.weight - 1);
    for (int i = 0; i < axis->steps; i++) {
        int64_t surplus = t.bytes[i] - MIN(axis->scale, axis->units - i * axis->scale);
        cells[i].fill = t.bytes[i] == 0         ? FILL_NONE
                        : surplus < -doubt      ? FILL_PART
                        : surplus > 0 && !doubt ? FILL_OVERLAP
                                                : FILL_WHOLE;
    }
    return true;
}
