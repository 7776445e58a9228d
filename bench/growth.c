/* How time and memory grow with a type, up to ten times the usual size. Each step runs once. */
#include "dataloop.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PRINT_ROOM = 1 << 20 };

static size_t live, peak;

static void *allocate(void *context, size_t bytes)
{
    (void)context;
    void *memory = malloc(bytes);
    live += malloc_usable_size(memory);
    peak = live > peak ? live : peak;
    return memory;
}

static void release(void *context, void *memory)
{
    (void)context;
    live -= malloc_usable_size(memory);
    free(memory);
}

static const dloop_allocator meter = {allocate, release, NULL};

static void check(int error)
{
    if (error) {
        fprintf(stderr, "growth: %s\n", dloop_strerror(error));
        exit(1);
    }
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#define TIME(call)                                                                                 \
    do {                                                                                           \
        const double start = now_ms();                                                             \
        call;                                                                                      \
        printf("\t%.3f", now_ms() - start);                                                        \
    } while (0)

/* In the pattern, N stands for n and P for 3n. */
static dloop_type *expression(const char *pattern, int64_t n)
{
    char text[256], *end = text;
    for (; *pattern; pattern++)
        if (*pattern == 'N' || *pattern == 'P')
            end += snprintf(end, 21, "%" PRId64, *pattern == 'N' ? n : 3 * n);
        else
            *end++ = *pattern;
    dloop_type *type;
    check(dloop_type_parse(text, (size_t)(end - text), NULL, &type, NULL));
    return type;
}

/* Each member is a type of its own, with a gap in it. */
static dloop_type *members(const char *pattern, int64_t n)
{
    int64_t *lengths = calloc(n, sizeof *lengths), *offsets = calloc(n, sizeof *offsets);
    const dloop_type **types = calloc(n, sizeof(dloop_type *));
    check(lengths && offsets && types ? DLOOP_OK : DLOOP_ERR_NOMEM);
    for (int64_t i = 0; i < n; i++) {
        lengths[i] = 1 + i % 3;
        offsets[i] = 256 * i;
        types[i] = expression(pattern, 1 + i % 7);
    }
    dloop_type *type;
    check(dloop_type_struct(n, lengths, offsets, types, &type));
    for (int64_t i = 0; i < n; i++)
        dloop_type_free(types[i]);
    free(lengths);
    free(offsets);
    free(types);
    return type;
}

/* Each level holds the one below twice, with a char between, so that it is no plain repeat. */
static dloop_type *levels(const char *pattern, int64_t n)
{
    dloop_type *type = expression(pattern, 0);
    for (int64_t level = 0; level < n; level++) {
        dloop_type *below = type;
        const dloop_type *types[] = {below, dloop_type_basic(DLOOP_CHAR), below};
        const int64_t extent = dloop_type_extent(below), offsets[] = {0, extent + 1, extent + 8};
        check(dloop_type_struct(3, (int64_t[]){1, 1, 1}, offsets, types, &type));
        dloop_type_free(below);
    }
    return type;
}

static const struct family {
    const char *name;
    dloop_type *(*make)(const char *pattern, int64_t n);
    const char *pattern;
    int64_t sizes[2];
} families[] = {
    {"vector", expression, "vector(N,2,5,double_int)", {1000, 1000000000000}},
    {"indexed_block", expression, "indexed_block(1,sorted(N,P,1),double)", {1000000, 10000000}},
    {"indexed", expression, "indexed(between(N,1,3),sorted(N,P,3),int)", {1000000, 10000000}},
    {"shuffled", expression, "indexed_block(1,shuffled(N,P,1),double)", {1000000, 10000000}},
    {"struct", members, "struct([N,1],[0,40],[int,double])", {10000, 100000}},
    {"shared_levels", levels, "short_int", {5, 50}},
};

static dloop_type *time_creation(const dloop_type *model, size_t *length)
{
    const dloop_contents call = dloop_type_contents(model);
    dloop_type *type;
    TIME(check(dloop_type_create(&call, &type)));
    dloop_type_free(type);
    check(dloop_type_serialize(model, NULL, 0, length));
    void *bytes = malloc(*length);
    check(bytes ? DLOOP_OK : DLOOP_ERR_NOMEM);
    TIME(check(dloop_type_serialize(model, bytes, *length, length)));
    TIME(check(dloop_type_deserialize(bytes, *length, &meter, &type)));
    free(bytes);
    return type;
}

static void time_questions(const dloop_type *type, const dloop_type *model)
{
    static char text[PRINT_ROOM];
    int64_t answer;
    dloop_overlap overlap;
    TIME(check(dloop_type_elements(type, dloop_type_size(type) - 1, &answer, NULL)));
    TIME(check(dloop_signature_match(type, 1, model, 1, &answer)));
    TIME(check(dloop_type_overlap(type, 1, &overlap)));
    TIME(dloop_type_print(type, text, sizeof text));
    if (answer != -1 || overlap != DLOOP_OVERLAP_NO) {
        fprintf(stderr, "growth: a wrong answer about %.60s\n", text);
        exit(1);
    }
}

static void measure(const struct family *family, int64_t n)
{
    dloop_type *model = family->make(family->pattern, n);
    size_t length;
    peak = 0;
    printf("%s\t%" PRId64, family->name, n);
    dloop_type *type = time_creation(model, &length);
    const size_t bare = live;
    TIME(check(dloop_type_commit(type)));
    for (int use = 0; use < 2; use++) { /* some tables wait for the second */
        dloop_segment segment;
        check(dloop_segment_init(&segment, NULL, 1, type));
        dloop_segment_destroy(&segment);
    }
    const size_t committed = live;
    time_questions(type, model);
    TIME(dloop_type_free(type));
    printf("\t%zu\t%zu\t%zu\t%zu\n", length, bare, committed, peak);
    dloop_type_free(model);
}

int main(void)
{
    puts(
        "case\tn\tcreate_ms\tserialise_ms\tdeserialise_ms\tcommit_ms\telements_ms\tmatch_ms\t"
        "overlap_ms\tprint_ms\tfree_ms\tserialised_bytes\ttype_bytes\tcommitted_bytes\tpeak_bytes");
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        for (int size = 0; size < 2; size++)
            measure(&families[i], families[i].sizes[size]);
    return 0;
}
