/* The type layer's answers against the naive reference. */
#include "laws.h"

#include <stdlib.h>
#include <string.h>

static const char *wrong_bounds(const dloop_type *type, const ref_map *item)
{
    REQUIRE(dloop_type_size(type) == item->size);
    REQUIRE(dloop_type_lb(type) == item->lb);
    REQUIRE(dloop_type_extent(type) == item->extent);
    REQUIRE(dloop_type_true_lb(type) == item->true_lb);
    REQUIRE(dloop_type_true_extent(type) == item->true_extent);
    REQUIRE(dloop_type_alignment(type) == item->alignment);
    REQUIRE(dloop_type_has_markers(type) == item->marked);
    REQUIRE(dloop_type_single_basic(type) == ref_single_basic(item));
    return NULL;
}

static const char *wrong_totals(const dloop_type *type, int64_t count, const ref_map *map)
{
    int64_t found, runs;
    free(ref_runs(map, &runs));
    REQUIRE(!dloop_type_runs(type, count, &found) && found == runs);
    REQUIRE(dloop_type_is_contiguous(type, count) == (runs <= 1));
    REQUIRE(!dloop_pack_size(type, count, &found) && found == map->size);
    REQUIRE(!dloop_pack_external32_size(type, count, &found) && found == map->external_size);
    return NULL;
}

static const char *wrong_elements(const dloop_type *type, const ref_map *map, ref_random *random)
{
    const int64_t whole = ref_between(random, 0, map->count);
    int64_t bytes = 0, extra = 0, found, rest;
    for (int64_t i = 0; i < whole; i++)
        bytes += ref_basics[map->entries[i].basic].size;
    if (whole < map->count)
        extra = ref_between(random, 0, ref_basics[map->entries[whole].basic].size - 1);
    REQUIRE(!dloop_type_element_bytes(type, whole, &found) && found == bytes);
    REQUIRE(!dloop_type_elements(type, bytes + extra, &found, &rest));
    REQUIRE(found == whole && rest == extra);
    return NULL;
}

/* Copies that lie far apart add too many runs to list, so the shape alone has to tell. */
static const char *wrong_overlap(const dloop_type *type, int64_t count, const ref_map *map)
{
    const dloop_overlap truth = ref_overlaps(map) ? DLOOP_OVERLAP_YES : DLOOP_OVERLAP_NO;
    dloop_overlap overlap;
    dloop_type *items, *many;
    REQUIRE(!dloop_type_overlap(type, count, &overlap) && overlap == truth);
    REQUIRE(!dloop_type_contiguous(count, type, &items));
    int error = dloop_type_hvector(INT64_C(2) * DLOOP_OVERLAP_MAX_RUNS, 1, map->true_extent + 1,
                                   items, &many);
    dloop_type_free(items);
    REQUIRE(!error);
    error = dloop_type_overlap(many, 1, &overlap);
    dloop_type_free(many);
    REQUIRE(!error && overlap == truth);
    return NULL;
}

/* A description of the same elements, grouped at random and with repeats folded. */
static ref_type *regrouped(const ref_entry *entries, int64_t count, ref_random *random)
{
    if (count == 1) {
        ref_type *named = ref_new(DLOOP_COMBINER_NAMED, 0);
        named->basic = entries->basic;
        return named;
    }
    int64_t period = ref_between(random, 1, ref_min(count - 1, 12)), length = period;
    while (length < count && entries[length].basic == entries[length - period].basic)
        length++;
    const int64_t copies = length / period, rest = count - copies * period;
    if (copies == 1)
        period = ref_between(random, 1, count - 1);
    ref_type *group = ref_new(DLOOP_COMBINER_STRUCT, rest ? 2 : 1);
    group->blocklens[0] = copies;
    group->children[0] = regrouped(entries, period, random);
    if (rest) {
        group->blocklens[1] = 1;
        group->children[1] = regrouped(entries + copies * period, count - copies * period, random);
    }
    return group;
}

static int64_t first_difference(const ref_map *send, const ref_map *receive)
{
    for (int64_t i = 0; i < send->count; i++)
        if (i == receive->count || send->entries[i].basic != receive->entries[i].basic)
            return i;
    return -1;
}

/* The other side is some beginning of this one, repeated, with perhaps one element changed. */
static const char *wrong_match(const dloop_type *type, int64_t count, const ref_map *map,
                               ref_random *random)
{
    if (!map->count)
        return NULL;
    int64_t length = ref_min(map->count, DLOOP_MAX_DEPTH), copies = ref_between(random, 1, 4);
    length = ref_one_in(random, 2) ? ref_between(random, 1, length)
                                   : ref_min(length, map->count / count);
    ref_entry *entries = ref_allocate(length, sizeof *entries);
    memcpy(entries, map->entries, (size_t)length * sizeof *entries);
    if (ref_one_in(random, 3))
        entries[ref_between(random, 0, length - 1)].basic = DLOOP_INT;
    ref_type *description = regrouped(entries, length, random);
    ref_map other_map = ref_type_map(description, copies);
    int64_t there = first_difference(map, &other_map), back = first_difference(&other_map, map);
    int64_t found_there, found_back;
    dloop_type *other = NULL;
    int error = ref_build(description, NULL, &other) ||
                dloop_signature_match(type, count, other, copies, &found_there) ||
                dloop_signature_match(other, copies, type, count, &found_back);
    dloop_type_free(other);
    ref_map_free(&other_map);
    ref_free(description);
    free(entries);
    REQUIRE(!error && found_there == there && found_back == back);
    return NULL;
}

static const char *wrong_text(const dloop_type *type, const ref_type *description)
{
    ref_type *from_contents = ref_describe(type);
    char *text = ref_text(description), *contents = ref_text(from_contents);
    char *printed = ref_allocate((int64_t)strlen(text) + 1, 1);
    bool same_contents = !strcmp(text, contents);
    bool same_print = dloop_type_print(type, printed, strlen(text) + 1) && !strcmp(text, printed);
    ref_free(from_contents);
    free(text);
    free(contents);
    free(printed);
    REQUIRE(same_contents);
    REQUIRE(same_print);
    return NULL;
}

const char *unlike_type_map(const ref_type *description, int64_t count, ref_random *random)
{
    dloop_type *type;
    REQUIRE(!ref_build(description, NULL, &type));
    ref_map item = ref_type_map(description, 1), map = ref_type_map(description, count);
    const char *fault = wrong_bounds(type, &item);
    fault = fault ? fault : wrong_totals(type, count, &map);
    fault = fault ? fault : wrong_elements(type, &map, random);
    fault = fault ? fault : wrong_overlap(type, count, &map);
    fault = fault ? fault : wrong_match(type, count, &map, random);
    fault = fault ? fault : wrong_text(type, description);
    fault = fault ? fault : broken_law(type, NULL);
    ref_map_free(&item);
    ref_map_free(&map);
    dloop_type_free(type);
    return fault;
}
