#include "laws.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_ROOM = 1 << 14, BYTES_ROOM = 1 << 16, RUNS_SEEN = 256 };

static const char *different_layout(const dloop_type *a, const dloop_type *b)
{
    int64_t a_runs, b_runs, difference = -1;
    REQUIRE(dloop_type_size(a) == dloop_type_size(b));
    REQUIRE(dloop_type_lb(a) == dloop_type_lb(b));
    REQUIRE(dloop_type_extent(a) == dloop_type_extent(b));
    REQUIRE(dloop_type_true_lb(a) == dloop_type_true_lb(b));
    REQUIRE(dloop_type_true_extent(a) == dloop_type_true_extent(b));
    REQUIRE(!dloop_type_runs(a, 1, &a_runs) && !dloop_type_runs(b, 1, &b_runs) && a_runs == b_runs);
    int error = dloop_signature_match(a, 1, b, 1, &difference);
    REQUIRE(error == DLOOP_OK || error == DLOOP_ERR_NOMEM);
    REQUIRE(difference == -1);
    return NULL;
}

static const char *lost_in_text(const dloop_type *type, const dloop_allocator *allocator)
{
    char text[TEXT_ROOM];
    dloop_type *copy;
    if (!dloop_type_print(type, text, sizeof text)) {
        REQUIRE(strlen(text) == sizeof text - 1 && !strcmp(text + sizeof text - 4, "..."));
        return NULL;
    }
    int error = dloop_type_parse(text, strlen(text), allocator, &copy, NULL);
    if (error == DLOOP_ERR_NOMEM || error == DLOOP_ERR_DEPTH) /* a twin prints as a level */
        return NULL;
    REQUIRE(error == DLOOP_OK);
    const char *fault = different_layout(type, copy);
    dloop_type_free(copy);
    return fault;
}

static const char *lost_in_bytes(const dloop_type *type, const dloop_allocator *allocator)
{
    static unsigned char bytes[BYTES_ROOM], again[BYTES_ROOM];
    size_t length, length_again;
    dloop_type *copy;
    int error = dloop_type_serialize(type, bytes, sizeof bytes, &length);
    if (error || (error = dloop_type_deserialize(bytes, length, allocator, &copy))) {
        REQUIRE(error == DLOOP_ERR_NOMEM || error == DLOOP_ERR_TRUNCATE);
        return NULL;
    }
    const char *fault = different_layout(type, copy);
    error = dloop_type_serialize(copy, again, sizeof again, &length_again);
    dloop_type_free(copy);
    REQUIRE(error == DLOOP_ERR_NOMEM ||
            (!error && length == length_again && !memcmp(bytes, again, length)));
    return fault;
}

static const char *miscounted(const dloop_type *type, int64_t bytes)
{
    int64_t elements, rest, back;
    REQUIRE(!dloop_type_elements(type, bytes, &elements, &rest));
    REQUIRE(!dloop_type_element_bytes(type, elements, &back));
    REQUIRE(back + rest == bytes && rest >= 0 && rest < 32);
    return NULL;
}

struct sample {
    ref_run runs[RUNS_SEEN];
    int count;
};

static bool keep_run(void *context, int64_t offset, int64_t length)
{
    struct sample *sample = context;
    sample->runs[sample->count++] = (ref_run){offset, length};
    return sample->count < RUNS_SEEN;
}

static const char *unlike_sample(const dloop_type *type, const struct sample *sample, int64_t runs)
{
    const int64_t low = dloop_type_true_lb(type), high = low + dloop_type_true_extent(type);
    bool twice = false;
    REQUIRE(sample->count == ref_min(runs, RUNS_SEEN));
    for (const ref_run *a = sample->runs; a < sample->runs + sample->count; a++) {
        REQUIRE(a->offset >= low && a->length > 0 && a->length <= high - a->offset);
        for (const ref_run *b = sample->runs; b < a; b++)
            twice |= a->offset < b->offset + b->length && b->offset < a->offset + a->length;
    }
    dloop_overlap overlap;
    int error = dloop_type_overlap(type, 1, &overlap);
    if (error == DLOOP_ERR_NOMEM)
        return NULL;
    REQUIRE(error == DLOOP_OK);
    REQUIRE(overlap != DLOOP_OVERLAP_UNKNOWN || runs > DLOOP_OVERLAP_MAX_RUNS);
    REQUIRE(twice ? overlap != DLOOP_OVERLAP_NO : overlap == DLOOP_OVERLAP_NO || runs > RUNS_SEEN);
    return NULL;
}

static const char *unlike_dataloop(const dloop_type *type)
{
    dloop_segment segment;
    struct sample sample = {.count = 0};
    int64_t runs, counted;
    int error = dloop_segment_init(&segment, NULL, 1, type);
    if (error == DLOOP_ERR_NOMEM)
        return NULL;
    REQUIRE(error == DLOOP_OK);
    error = dloop_segment_count_runs(&segment, INT64_MAX, &counted) ||
            dloop_segment_each_run(&segment, INT64_MAX, keep_run, &sample);
    dloop_segment_destroy(&segment);
    REQUIRE(!error && !dloop_type_runs(type, 1, &runs) && runs == counted);
    return unlike_sample(type, &sample, runs);
}

const char *broken_law(const dloop_type *type, const dloop_allocator *allocator)
{
    const char *fault = lost_in_text(type, allocator);
    fault = fault ? fault : lost_in_bytes(type, allocator);
    fault = fault ? fault : miscounted(type, dloop_type_size(type));
    fault = fault ? fault : miscounted(type, dloop_type_size(type) / 7 * 3);
    return fault ? fault : unlike_dataloop(type);
}
