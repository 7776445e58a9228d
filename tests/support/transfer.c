#include "transfer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNSET = -77, MARGIN = 128, MARGIN_BYTE = 0xa5, MAX_FRAGMENTS = 500 };

struct transfer transfer_new(struct subject *s, bool unpacking, bool external32, dloop_op op)
{
    struct transfer t = {.subject = s, .unpacking = unpacking, .external32 = external32, .op = op};
    t.size = external32 ? s->map.external_size : s->map.size;
    t.user = ref_buffer_scramble(&s->user, s->random);
    t.stream = ref_allocate(t.size, 1);
    ref_random_bytes(s->random, t.stream, t.size);
    t.want = ref_allocate(unpacking ? s->map.size : t.size, 1);
    return t;
}

void transfer_free(struct transfer *t)
{
    free(t->user);
    free(t->stream);
    free(t->want);
    free(t->padding);
    free(t->joined);
}

/* A transfer under way. */
struct trial {
    const struct transfer *t;
    struct subject *s;
    ref_buffer stream;
    ref_buffer scratch; /* for one fragment; both of its ends touch unmapped pages */
    dloop_segment segment;
};

static void begin(const struct trial *trial, const char *manner)
{
    const struct transfer *t = trial->t;
    subject_step("%s%s with op %d, %s", t->unpacking ? "unpack" : "pack",
                 t->external32 ? " external32" : "", t->op, manner);
    ref_buffer_write(&trial->s->user, t->user);
    ref_buffer_write(&trial->stream, t->stream);
}

/* The receiving side must hold want, or be unchanged if that is NULL. The other side always is. */
static void finish(const struct trial *trial, const unsigned char *want)
{
    const struct transfer *t = trial->t;
    bool to_user = want && t->unpacking, to_stream = want && !t->unpacking;
    subject_holds("the user's buffer", &trial->s->user, to_user ? want : t->user,
                  to_user ? t->padding : NULL);
    subject_holds("the stream", &trial->stream, to_stream ? want : t->stream,
                  to_stream ? t->padding : NULL);
}

/* The stream lies `start` bytes into a packed buffer that lacks `missing` bytes at its end. */
static void move_message(const struct trial *trial, int64_t start, int64_t missing, int error)
{
    const struct transfer *t = trial->t;
    const struct subject *s = trial->s;
    void *packed = ref_at(trial->stream.origin, -start);
    int64_t position = start, room = start + t->size - missing;
    int result = t->unpacking ? (t->external32 ? dloop_unpack_external32 : dloop_unpack)(
                                    s->buffer, s->count, s->type, packed, room, &position)
                              : (t->external32 ? dloop_pack_external32 : dloop_pack)(
                                    s->buffer, s->count, s->type, packed, room, &position);
    EXPECT(result, error);
    EXPECT(position, error ? start : start + t->size);
}

static void move_whole(const struct trial *trial, int64_t missing, int error)
{
    const struct transfer *t = trial->t;
    const struct subject *s = trial->s;
    void *packed = trial->stream.origin;
    const int64_t room = t->size - missing;
    if (t->op == DLOOP_OP_REPLACE && (t->external32 || !ref_one_in(s->random, 8)))
        move_message(trial, ref_between(s->random, 0, 9), missing, error);
    else if (t->unpacking)
        EXPECT(dloop_unpack_op(s->buffer, s->count, s->type, t->op, packed, room), error);
    else
        EXPECT(dloop_pack_op(s->buffer, s->count, s->type, t->op, packed, room), error);
}

static bool open_segment(struct trial *trial)
{
    const struct subject *s = trial->s;
    dloop_segment *segment = &trial->segment;
    int init;
    if (trial->t->external32)
        init = dloop_segment_init_external32(segment, s->buffer, s->count, s->type);
    else if (trial->t->op != DLOOP_OP_REPLACE || ref_one_in(s->random, 4))
        init = dloop_segment_init_op(segment, s->buffer, s->count, s->type, trial->t->op);
    else
        init = dloop_segment_init(segment, s->buffer, s->count, s->type);
    if (EXPECT(init, DLOOP_OK))
        EXPECT(dloop_segment_size(segment), trial->t->size);
    return init == DLOOP_OK;
}

/* Goes on with a clone, which is made in one place and used in another. */
static void swap_for_clone(struct trial *trial)
{
    dloop_segment clone;
    if (!EXPECT(dloop_segment_clone(&trial->segment, &clone), DLOOP_OK))
        return;
    EXPECT(dloop_segment_seek(&trial->segment, 0), DLOOP_OK);
    dloop_segment_destroy(&trial->segment);
    trial->segment = clone;
}

/* Where a fragment of `offered` bytes stops. */
static int64_t stop_of(const struct transfer *t, int64_t from, int64_t offered)
{
    int64_t stop = from + ref_min(offered, t->size - from);
    while (t->joined && t->joined[stop] && stop > from)
        stop--;
    return stop;
}

static void call_segment(struct trial *trial, void *packed, int64_t from, int64_t offered,
                         int error)
{
    dloop_segment *segment = &trial->segment;
    int64_t calls = trial->s->heap.calls, done = UNSET;
    int64_t stop = error ? from : stop_of(trial->t, from, offered);
    if (dloop_segment_position(segment) != from || ref_one_in(trial->s->random, 8))
        EXPECT(dloop_segment_seek(segment, from), DLOOP_OK);
    int result = trial->t->unpacking ? dloop_segment_unpack(segment, packed, offered, &done)
                                     : dloop_segment_pack(segment, packed, offered, &done);
    EXPECT(result, error);
    EXPECT(done, error ? UNSET : stop - from);
    EXPECT(dloop_segment_position(segment), stop);
    EXPECT(trial->s->heap.calls, calls);
}

/* The fragment goes through one end of the scratch buffer, with a margin on its open side. */
static void move_fragment(struct trial *trial, int64_t from, int64_t offered, int error)
{
    int64_t length = ref_min(offered, trial->t->size - from);
    bool low = ref_one_in(trial->s->random, 3);
    unsigned char *fragment = trial->scratch.origin + (low ? 0 : trial->scratch.size - length);
    unsigned char *margin = low ? fragment + length : fragment - MARGIN, intact[MARGIN];
    memset(intact, MARGIN_BYTE, MARGIN);
    memset(margin, MARGIN_BYTE, MARGIN);
    memcpy(fragment, trial->stream.origin + from, length);
    call_segment(trial, fragment, from, offered, error);
    memcpy(trial->stream.origin + from, fragment, length);
    EXPECT(memcmp(margin, intact, MARGIN), 0);
}

/* Cuts the stream into runs of offered bytes, a few dozen at most unless it is short. */
static ref_run *cut_stream(const struct transfer *t, int64_t *count)
{
    ref_random *random = t->subject->random;
    bool crumbs = t->size < 500 && !t->joined && ref_one_in(random, 4);
    int64_t longest = crumbs ? 3 : 40 + t->size / ref_between(random, 1, 12);
    ref_run *fragments = ref_allocate(MAX_FRAGMENTS, sizeof *fragments);
    *count = 0;
    for (int64_t from = 0; from < t->size;) {
        int64_t offered = ref_between(random, 0, ref_one_in(random, 4) ? 9 : longest);
        if (*count == MAX_FRAGMENTS - 1)
            offered = INT64_MAX;
        fragments[(*count)++] = (ref_run){from, offered};
        from = stop_of(t, from, offered);
    }
    return fragments;
}

static void move_fragments(struct trial *trial, bool shuffled)
{
    int64_t count;
    ref_run *fragments = cut_stream(trial->t, &count);
    int64_t *order = ref_allocate(count, sizeof *order);
    for (int64_t i = 0; i < count; i++)
        order[i] = i;
    if (shuffled)
        ref_shuffle(trial->s->random, order, count);
    begin(trial, shuffled ? "in shuffled fragments" : "in fragments");
    for (int64_t i = 0; i < count && subject_agrees(); i++) {
        if (ref_one_in(trial->s->random, 8))
            swap_for_clone(trial);
        move_fragment(trial, fragments[order[i]].offset, fragments[order[i]].length, DLOOP_OK);
    }
    finish(trial, trial->t->want);
    free(order);
    free(fragments);
}

/* A range changes its own bytes alone. One that begins inside a whole element is refused. */
static void move_one_range(struct trial *trial)
{
    const struct transfer *t = trial->t;
    int64_t from = ref_between(trial->s->random, 0, t->size);
    int64_t offered = ref_between(trial->s->random, 1, t->size - from + 1);
    if (t->joined && t->joined[from]) {
        begin(trial, "from inside an element");
        move_fragment(trial, from, offered, DLOOP_ERR_SPLIT);
        finish(trial, NULL);
        from = stop_of(t, 0, from);
    }
    if (t->external32 && t->unpacking) /* the stream's bytes are not the buffer's, one for one */
        return;
    unsigned char *want = ref_allocate(t->size, 1);
    memcpy(want, t->unpacking ? t->user : t->stream, t->size);
    memcpy(want + from, t->want + from, stop_of(t, from, offered) - from);
    begin(trial, "one range");
    move_fragment(trial, from, offered, DLOOP_OK);
    finish(trial, want);
    free(want);
}

static void move_in_every_way(struct trial *trial)
{
    const struct transfer *t = trial->t;
    if (t->size > 0) {
        begin(trial, "short of room");
        move_whole(trial, 1, DLOOP_ERR_TRUNCATE);
        finish(trial, NULL);
    }
    begin(trial, "whole");
    move_whole(trial, 0, DLOOP_OK);
    finish(trial, t->want);
    begin(trial, "in one fragment");
    call_segment(trial, trial->stream.origin, 0, INT64_MAX, DLOOP_OK);
    finish(trial, t->want);
    move_fragments(trial, false);
    move_fragments(trial, true);
    move_one_range(trial);
}

/* A value out of range fails what includes it before anything is written, and nothing else. */
static void move_around_misfit(struct trial *trial)
{
    const struct transfer *t = trial->t;
    begin(trial, "with a value out of range");
    move_message(trial, 0, 0, DLOOP_ERR_RANGE);
    int64_t from = stop_of(t, 0, ref_between(trial->s->random, 0, t->misfit_begin));
    move_fragment(trial, from, t->misfit_end - from, DLOOP_ERR_RANGE);
    finish(trial, NULL);
    begin(trial, "beside a value out of range");
    move_fragment(trial, 0, t->misfit_begin, DLOOP_OK);
    move_fragment(trial, t->misfit_end, INT64_MAX, DLOOP_OK);
}

void transfer_compare(const struct transfer *t)
{
    struct subject *s = t->subject;
    struct trial trial = {.t = t, .s = s};
    subject_step("init with op %d%s", t->op, t->external32 ? " in external32" : "");
    if (!subject_agrees() || !open_segment(&trial))
        return;
    int64_t pages = (t->size + MARGIN) / getpagesize() + 1;
    trial.stream = ref_buffer_of_bytes(t->size, s->placement, s->random);
    trial.scratch = ref_buffer_of_bytes(pages * getpagesize(), REF_FLUSH_LOW, s->random);
    (t->misfit_end ? move_around_misfit : move_in_every_way)(&trial);
    dloop_segment_destroy(&trial.segment);
    ref_buffer_free(&trial.stream);
    ref_buffer_free(&trial.scratch);
}
