/* The runs that a segment lists, visits, counts and seeks to. */
#include "subject.h"

#include <inttypes.h>
#include <stdlib.h>

/* Where the reference stands, and what the call under way may still list. */
struct listing {
    const struct subject *s;
    int64_t position, run, inside;
    int64_t entries_left, bytes_left;
};

static bool has_next(const struct listing *l)
{
    return l->position < l->s->map.size && l->entries_left > 0 && l->bytes_left > 0;
}

/* The offset counts from the buffer that the engine was given. */
static ref_run take_next(struct listing *l)
{
    const ref_run *run = &l->s->user.runs[l->run];
    int64_t origin = (int64_t)((uintptr_t)l->s->user.origin - (uintptr_t)l->s->buffer);
    ref_run next = {origin + run->offset + l->inside,
                    ref_min(run->length - l->inside, l->bytes_left)};
    l->position += next.length;
    l->inside += next.length;
    l->bytes_left -= next.length;
    l->entries_left--;
    if (l->inside == run->length) {
        l->run++;
        l->inside = 0;
    }
    return next;
}

/* Takes all that is left, and returns the number of runs. */
static int64_t take_all(struct listing *l)
{
    int64_t runs = 0;
    for (; has_next(l); runs++)
        take_next(l);
    return runs;
}

static void seek(struct listing *l, dloop_segment *segment)
{
    const struct subject *s = l->s;
    *l = (struct listing){.s = s, .entries_left = INT64_MAX, .bytes_left = INT64_MAX};
    if (ref_one_in(s->random, 2)) {
        l->bytes_left = ref_between(s->random, 0, s->map.size);
        subject_step("seeking byte %" PRId64, l->bytes_left);
        EXPECT(dloop_segment_seek(segment, l->bytes_left), DLOOP_OK);
    } else {
        l->entries_left = ref_between(s->random, 0, s->user.run_count);
        subject_step("seeking run %" PRId64, l->entries_left);
        EXPECT(dloop_segment_seek_run(segment, l->entries_left), DLOOP_OK);
    }
    take_all(l);
    EXPECT(dloop_segment_seek(segment, s->map.size + 1), DLOOP_ERR_POSITION);
    EXPECT(dloop_segment_seek_run(segment, s->user.run_count + 1), DLOOP_ERR_POSITION);
    EXPECT(dloop_segment_position(segment), l->position);
}

static void count(struct listing l, const dloop_segment *segment)
{
    int64_t counted = -1;
    l.entries_left = INT64_MAX;
    EXPECT(dloop_segment_count_runs(segment, l.bytes_left, &counted), DLOOP_OK);
    EXPECT(counted, take_all(&l));
}

static void list(struct listing *l, dloop_segment *segment)
{
    struct iovec *iov = ref_allocate(l->entries_left, sizeof *iov);
    int64_t entries = -1, i = 0;
    EXPECT(dloop_segment_iov(segment, iov, l->entries_left, l->bytes_left, &entries), DLOOP_OK);
    for (; has_next(l) && i < entries; i++) {
        ref_run want = take_next(l);
        EXPECT((intptr_t)iov[i].iov_base, (intptr_t)ref_at(l->s->buffer, want.offset));
        EXPECT((int64_t)iov[i].iov_len, want.length);
    }
    EXPECT(entries, i + take_all(l));
    free(iov);
}

static bool visit(void *context, int64_t offset, int64_t length)
{
    struct listing *l = context;
    if (!EXPECT(has_next(l), true))
        return false;
    ref_run want = take_next(l);
    EXPECT(offset, want.offset);
    EXPECT(length, want.length);
    return l->entries_left > 0;
}

/* Each entry and byte limit is small, or else enough for some part of the message or all of it. */
static void list_some(struct listing *l, dloop_segment *segment)
{
    const struct subject *s = l->s;
    l->entries_left = ref_between(s->random, 0, ref_one_in(s->random, 2) ? 4 : s->user.run_count);
    l->bytes_left = ref_between(s->random, 0, ref_one_in(s->random, 4) ? 20 : s->map.size);
    if (ref_one_in(s->random, 3))
        l->bytes_left = INT64_MAX;
    subject_step("%" PRId64 " runs or %" PRId64 " bytes from byte %" PRId64, l->entries_left,
                 l->bytes_left, l->position);
    count(*l, segment);
    if (l->entries_left == 0 || ref_one_in(s->random, 2))
        list(l, segment);
    else
        EXPECT(dloop_segment_each_run(segment, l->bytes_left, visit, l), DLOOP_OK);
    EXPECT(has_next(l), false);
    EXPECT(dloop_segment_position(segment), l->position);
}

void subject_compare_runs(struct subject *s)
{
    dloop_segment segment;
    subject_step("listing all runs");
    if (!EXPECT(dloop_segment_init(&segment, s->buffer, s->count, s->type), DLOOP_OK))
        return;
    int64_t calls = s->heap.calls;
    struct listing l = {.s = s, .entries_left = s->user.run_count + 1, .bytes_left = INT64_MAX};
    count(l, &segment);
    list(&l, &segment);
    for (int i = 0; i < 12 && subject_agrees(); i++) {
        if (i % 3 == 0)
            seek(&l, &segment);
        list_some(&l, &segment);
    }
    EXPECT(s->heap.calls, calls);
    dloop_segment_destroy(&segment);
}
