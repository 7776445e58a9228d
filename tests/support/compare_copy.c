/* Typed copies between a message and a partner: of its own type or of a random one. */
#include "subject.h"

#include <stdlib.h>
#include <string.h>

struct copy {
    struct subject *source, *target;
    const char *expression; /* of the partner */
    unsigned char *sent, *want;
};

static void begin(struct copy *c, const char *manner)
{
    subject_step("copy %s, with %.120s", manner, c->expression);
    c->sent = ref_buffer_scramble(&c->source->user, c->source->random);
    c->want = ref_buffer_scramble(&c->target->user, c->source->random);
}

static void finish(struct copy *c)
{
    subject_holds("the source", &c->source->user, c->sent, NULL);
    subject_holds("the target", &c->target->user, c->want, NULL);
    free(c->sent);
    free(c->want);
}

static void copy_whole(struct copy *c)
{
    const struct subject *from = c->source, *to = c->target;
    bool fits = from->map.size <= to->map.size;
    begin(c, "whole");
    EXPECT(dloop_copy(from->buffer, from->count, from->type, to->buffer, to->count, to->type),
           fits ? DLOOP_OK : DLOOP_ERR_TRUNCATE);
    memcpy(c->want, c->sent, fits ? from->map.size : 0);
    finish(c);
}

/* Pieces follow each other, from different places in the two streams. */
static void copy_pieces(struct copy *c, dloop_segment *source, dloop_segment *target)
{
    ref_random *random = c->source->random;
    int64_t source_size = c->source->map.size, target_size = c->target->map.size;
    int64_t from = ref_between(random, 0, source_size / 2);
    int64_t to = ref_one_in(random, 2) ? ref_min(from, target_size)
                                       : ref_between(random, 0, target_size / 2);
    int64_t calls = c->source->heap.calls + c->target->heap.calls;
    begin(c, "in pieces");
    EXPECT(dloop_segment_seek(source, from), DLOOP_OK);
    EXPECT(dloop_segment_seek(target, to), DLOOP_OK);
    for (int i = 0; i < 4; i++) {
        int64_t offered = ref_between(random, 0, source_size / 2 + 2), done = -1;
        int64_t length = ref_min(offered, ref_min(source_size - from, target_size - to));
        EXPECT(dloop_segment_copy(source, target, offered, &done), DLOOP_OK);
        EXPECT(done, length);
        memcpy(c->want + to, c->sent + from, length);
        from += length;
        to += length;
        EXPECT(dloop_segment_position(source), from);
        EXPECT(dloop_segment_position(target), to);
    }
    EXPECT(c->source->heap.calls + c->target->heap.calls, calls);
    finish(c);
}

static void copy_between(struct subject *from, struct subject *to, const char *expression)
{
    struct copy c = {.source = from, .target = to, .expression = expression};
    dloop_segment source, target;
    copy_whole(&c);
    if (!EXPECT(dloop_segment_init(&source, from->buffer, from->count, from->type), DLOOP_OK))
        return;
    if (EXPECT(dloop_segment_init(&target, to->buffer, to->count, to->type), DLOOP_OK)) {
        copy_pieces(&c, &source, &target);
        dloop_segment_destroy(&target);
    }
    dloop_segment_destroy(&source);
}

static void copy_with(struct subject *s, const ref_type *description, int64_t count)
{
    struct subject partner;
    char *expression = ref_text(description);
    if (subject_open(&partner, description, count, s->placement, s->random)) {
        copy_between(s, &partner, expression);
        copy_between(&partner, s, expression);
    }
    subject_close(&partner);
    free(expression);
}

void subject_compare_copy(struct subject *s)
{
    if (ref_one_in(s->random, 3)) {
        copy_with(s, s->description, s->items);
        return;
    }
    ref_type *other = ref_random_type(s->random, (ref_limits){.depth = 2, .reach = 2000});
    ref_map item = ref_type_map(other, 1);
    int64_t count = item.size ? ref_min((s->map.size + item.size - 1) / item.size, 5000) : 1;
    copy_with(s, other, count);
    ref_map_free(&item);
    ref_free(other);
}
