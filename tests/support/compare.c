/* Sets a comparison up, and keeps its first difference. */
#include "subject.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static _Thread_local char step[200], difference[500];

void subject_step(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(step, sizeof step, format, arguments);
    va_end(arguments);
}

bool subject_agrees(void)
{
    return !*difference;
}

bool subject_equal(const char *what, int64_t got, int64_t want)
{
    if (got != want && subject_agrees())
        snprintf(difference, sizeof difference, "%s: %s is %" PRId64 ", not %" PRId64, step, what,
                 got, want);
    return subject_agrees();
}

bool subject_holds(const char *what, const ref_buffer *buffer, const unsigned char *want,
                   const bool *ignored)
{
    const char *wrong = ref_buffer_check(buffer, want, ignored);
    if (wrong && subject_agrees())
        snprintf(difference, sizeof difference, "%s: in %s, %s", step, what, wrong);
    return subject_agrees();
}

/* Everything else relies on these. */
static void compare_bounds(const struct subject *s)
{
    dloop_type *all = NULL;
    int64_t runs = -1, external_size = -1;
    if (!EXPECT(dloop_type_contiguous(s->count, s->type, &all), DLOOP_OK))
        return;
    EXPECT(dloop_type_size(all), s->map.size);
    EXPECT(dloop_type_lb(all), s->map.lb);
    EXPECT(dloop_type_extent(all), s->map.extent);
    EXPECT(dloop_type_true_lb(all), s->map.true_lb);
    EXPECT(dloop_type_true_extent(all), s->map.true_extent);
    dloop_type_free(all);
    EXPECT(dloop_type_runs(s->type, s->count, &runs), DLOOP_OK);
    EXPECT(runs, s->user.run_count);
    EXPECT(dloop_type_is_contiguous(s->type, s->count), runs <= 1);
    EXPECT(dloop_pack_external32_size(s->type, s->count, &external_size), DLOOP_OK);
    EXPECT(external_size, s->map.external_size);
}

static void make_absolute(struct subject *s)
{
    dloop_type *relative = s->type;
    int64_t address = (int64_t)(uintptr_t)s->buffer;
    if (!EXPECT(dloop_type_hindexed_block(1, s->count, &address, relative, &s->type), DLOOP_OK))
        return;
    dloop_type_free(relative);
    s->buffer = NULL;
    s->count = 1;
}

bool subject_open(struct subject *s, const ref_type *description, int64_t count,
                  ref_placement placement, ref_random *random)
{
    *s = (struct subject){.description = description,
                          .items = count,
                          .map = ref_type_map(description, count),
                          .placement = placement,
                          .random = random,
                          .count = count};
    s->user = ref_buffer_of_map(&s->map, placement, random);
    s->buffer = s->user.origin;
    ref_heap_init(&s->heap);
    const dloop_allocator *allocator = ref_one_in(random, 2) ? &s->heap.allocator : NULL;
    subject_step("building");
    if (EXPECT(ref_build(description, allocator, &s->type), DLOOP_OK))
        compare_bounds(s);
    if (subject_agrees() && ref_one_in(random, 8))
        make_absolute(s);
    if (subject_agrees() && ref_one_in(random, 2))
        EXPECT(dloop_type_commit(s->type), DLOOP_OK);
    return subject_agrees();
}

void subject_close(struct subject *s)
{
    dloop_type_free(s->type);
    subject_step("freeing");
    EXPECT(s->heap.live, 0);
    ref_buffer_free(&s->user);
    ref_map_free(&s->map);
}

const char *ref_compare_topics(const ref_type *description, int64_t count, unsigned topics,
                               ref_placement placement, ref_random *random)
{
    static void (*const compare[])(struct subject *) = {
        subject_compare_plain, subject_compare_external32, subject_compare_ops,
        subject_compare_runs,  subject_compare_copy,       subject_compare_every_op};
    ref_random seeded = {.state = (uint64_t)ref_between(random, 0, UINT32_MAX)};
    struct subject s;
    *difference = '\0';
    subject_open(&s, description, count, placement, &seeded);
    for (int i = 0; i < LENGTH(compare) && subject_agrees(); i++)
        if (topics >> i & 1)
            compare[i](&s);
    subject_close(&s);
    return subject_agrees() ? NULL : difference;
}

const char *ref_compare(const ref_type *description, int64_t count, ref_random *random)
{
    ref_placement placement = (ref_placement)ref_between(random, REF_FLUSH_LOW, REF_FLUSH_NEITHER);
    return ref_compare_topics(description, count, REF_ALL_TOPICS, placement, random);
}
