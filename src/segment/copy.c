/* Copying from one layout to another. */
#include "segment/segment.h"

/* The intermediate buffer stays in the first-level cache beside the data that stream past it. */
enum { BOUNCE_BYTES = 16 << 10 };

/* From this mean length on, a walk for each run costs less than a second copy of its bytes. */
enum { LONG_RUN_BYTES = 1024 };

/* One side gives its runs, and each serves the other side as a packed buffer. */
struct partner {
    dloop_segment *segment;
    enum direction direction;
    uintptr_t other_buffer;
};

static void move_and_advance(dloop_segment *segment, enum direction direction, char *packed,
                             int64_t bytes)
{
    dloopi_move(segment, direction, packed, segment->position, segment->position + bytes);
    segment->position += bytes;
}

static bool move_run(void *context, int64_t offset, int64_t length)
{
    const struct partner *partner = context;
    move_and_advance(partner->segment, partner->direction, address(partner->other_buffer, offset),
                     length);
    return true;
}

static int64_t mean_run(const dloop_type *type)
{
    return dloop_type_is_contiguous(type, 2) ? INT64_MAX : type->size / type->runs;
}

static void copy(dloop_segment *source, dloop_segment *target, int64_t bytes)
{
    const int64_t source_run = mean_run(source->type), target_run = mean_run(target->type);
    if (source_run >= LONG_RUN_BYTES && source_run > target_run) {
        dloop_segment_each_run(source, bytes, move_run,
                               &(struct partner){target, UNPACK, source->buffer});
    } else if (target_run >= LONG_RUN_BYTES) {
        dloop_segment_each_run(target, bytes, move_run,
                               &(struct partner){source, PACK, target->buffer});
    } else {
        _Alignas(64) char bounce[BOUNCE_BYTES];
        for (; bytes > 0; bytes -= BOUNCE_BYTES) {
            move_and_advance(source, PACK, bounce, lesser(bytes, BOUNCE_BYTES));
            move_and_advance(target, UNPACK, bounce, lesser(bytes, BOUNCE_BYTES));
        }
    }
}

int dloop_segment_copy(dloop_segment *source, dloop_segment *target, int64_t bytes, int64_t *done)
{
    int error = source == target ? DLOOP_ERR_ARG : check_plain(source, bytes);
    if (error || (error = check_plain(target, bytes)))
        return error;
    bytes = lesser(bytes, lesser(bytes_left(source), bytes_left(target)));
    if (bytes > 0)
        copy(source, target, bytes);
    if (done)
        *done = bytes;
    return DLOOP_OK;
}

int dloop_copy(const void *source, int64_t source_count, const dloop_type *source_type,
               void *target, int64_t target_count, const dloop_type *target_type)
{
    dloop_segment from, to;
    int error = dloop_segment_init(&from, source, source_count, source_type);
    if (error)
        return error;
    error = dloop_segment_init(&to, target, target_count, target_type);
    if (!error) {
        error = from.size > to.size ? DLOOP_ERR_TRUNCATE
                                    : dloop_segment_copy(&from, &to, from.size, NULL);
        dloop_segment_destroy(&to);
    }
    dloop_segment_destroy(&from);
    return error;
}
