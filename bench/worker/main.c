/* Measures what bench/workers.py asks for, one request a line. It is built once for each MPI.
 *
 * Argument: a file descriptor with the buffers. All workers map the same pages, so that none is
 *           luckier than another with cache sets.
 * Greeting: the engine's instruction set and the MPI's version.
 * Request:  check, warm or cold; a method; a line of layouts.tsv. Tabs separate the five fields.
 * Answer:   packed bytes, and the hash of the result or the nanoseconds; or "-" if the method
 *           does not serve the layout. */
#include "../timing.h"
#include "worker.h"

#include <err.h>
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096, LONGEST_BLOCK = 12, GAP = 3 };
#define GOLDEN 0x9e3779b97f4a7c15U

typedef struct allocation {
    struct allocation *next;
    void (*release)(void *);
    max_align_t memory[];
} allocation;

struct prepared {
    struct prepared *next;
    void *(*prepare)(layout *);
    void *context;
};

static allocation *allocations;

void *scratch(int64_t count, size_t size, void (*release)(void *))
{
    allocation *made = calloc(1, sizeof *made + (size_t)count * size);
    if (!made)
        err(1, "calloc");
    made->next = allocations;
    made->release = release;
    allocations = made;
    return made->memory;
}

static dloop_type *strided_like(const layout *l)
{
    const dloop_type *element = dloop_type_basic(dloop_type_single_basic(l->type));
    if (!element)
        return NULL;
    const int64_t elements = l->bytes / dloop_type_size(element);
    int64_t length = LONGEST_BLOCK;
    while (elements % length)
        length--;
    dloop_type *strided;
    must(dloop_type_vector(elements / length, length, length + GAP, element, &strided));
    return strided;
}

/* The type's offset 0 lies at the start of a page, as a large array's does. */
static void place(layout *l, char *buffers)
{
    dloop_type *all;
    must(dloop_type_contiguous(l->count, l->type, &all));
    const int64_t low = dloop_type_true_lb(all) & -PAGE;
    l->bytes = dloop_type_size(all);
    l->span = (region){buffers, dloop_type_true_lb(all) + dloop_type_true_extent(all) - low};
    dloop_type_free(all);
    if (l->bytes == 0 || l->span.bytes > BUFFER_BYTES || l->bytes > BUFFER_BYTES / (2 * GAP))
        errx(1, "%s is empty or too large", l->name);
    l->packed = buffers + BUFFER_BYTES;
    l->spare = buffers + 2 * BUFFER_BYTES;
    l->user = buffers - low;
    l->target = l->spare - low;
}

static void unload(layout *l)
{
    dloop_type_free(l->type);
    dloop_type_free(l->strided);
    for (allocation *next; allocations; allocations = next) {
        next = allocations->next;
        if (allocations->release)
            allocations->release(allocations->memory);
        free(allocations);
    }
}

static void load(layout *l, const char *line, char *buffers)
{
    const size_t length = strlen(line);
    char *rest = memcpy(scratch(1, length + 1, NULL), line, length);
    *l = (layout){.name = strsep(&rest, "\t")};
    if (!rest)
        errx(1, "expected a name, a count and a type: %s", line);
    l->count = strtoll(rest, &rest, 10);
    dloop_parse_error error;
    if (dloop_type_parse(rest, strlen(rest), NULL, &l->type, &error))
        errx(1, "%s: %s", l->name, error.message);
    place(l, buffers);
    l->strided = strided_like(l);
}

/* Bytes from 0x30 to 0x3f, which make ordinary floating-point numbers at any alignment. */
static void fill(region r, uint64_t seed)
{
    uint64_t *words = (uint64_t *)r.start;
    for (int64_t i = 0; i * 8 < r.bytes; i++) {
        const uint64_t mixed = ((seed << 32) + (uint64_t)i) * GOLDEN;
        words[i] = ((mixed ^ mixed >> 28) & 0x0f0f0f0f0f0f0f0fU) | 0x3030303030303030U;
    }
}

static uint64_t hash(region r)
{
    const uint64_t *words = (const uint64_t *)r.start;
    uint64_t sum = 0;
    for (int64_t i = 0; i * 8 < r.bytes; i++) {
        const uint64_t mixed = (words[i] + (uint64_t)i) * GOLDEN;
        sum += (mixed ^ mixed >> 32) * GOLDEN;
    }
    return sum;
}

/* Lists may differ in how they merge runs, so they are judged by the bytes that they name. */
static void gather_listed(const layout *l)
{
    const struct iovec *runs = (const struct iovec *)l->spare;
    char *to = l->packed;
    for (int64_t i = 0; i < l->listed; to += runs[i++].iov_len)
        memcpy(to, l->user + (intptr_t)runs[i].iov_base, runs[i].iov_len);
}

/* Runs the method once on known bytes, and hashes its output, gaps included. */
static uint64_t result_hash(const method *m, void *context, const layout *l)
{
    const region packed = {l->packed, l->bytes};
    const region outputs[] = {
        [NOTHING] = {l->spare, 0},
        [PACKED] = packed,
        [USER] = l->span,
        [TARGET] = {l->spare, l->span.bytes},
        [STRIDED] = {l->spare, l->strided ? dloop_type_true_extent(l->strided) : 0},
        [RUN_LIST] = packed,
    };
    const region out = outputs[m->output];
    fill(m->output == USER ? packed : l->span, 1);
    fill(out, 2);
    m->step(context);
    if (m->output == RUN_LIST)
        gather_listed(l);
    return hash(out);
}

static const method *find_method(const char *name)
{
    const method *const lists[] = {engine_methods, host_methods, floor_methods, hand_methods,
                                   hand_sum_methods};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        for (const method *m = lists[i]; m->name; m++)
            if (!strcmp(m->name, name))
                return m;
    return NULL;
}

/* Keeps contexts until the next layout, since preparing one can take longer than timing it. */
static void *context_of(const method *m, layout *l)
{
    if (!m || (m->output == STRIDED && !l->strided))
        return NULL;
    if (!m->prepare)
        return l;
    for (const struct prepared *p = l->prepared; p; p = p->next)
        if (p->prepare == m->prepare)
            return p->context;
    struct prepared *made = scratch(1, sizeof *made, NULL);
    *made = (struct prepared){l->prepared, m->prepare, m->prepare(l)};
    l->prepared = made;
    return made->context;
}

static void answer(const char *task, const method *m, layout *l)
{
    void *context = context_of(m, l);
    if (!context)
        puts("-");
    else if (!strcmp(task, "check"))
        printf("%" PRId64 " %" PRIx64 "\n", l->bytes, result_hash(m, context, l));
    else
        printf("%" PRId64 " %.2f\n", l->bytes,
               best_ns(m->step, context, strcmp(task, "cold") ? WARM : COLD));
}

static void serve(char *buffers)
{
    layout current = {0};
    char *line = NULL, *loaded = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        char *rest = line;
        const char *task = strsep(&rest, "\t"), *name = strsep(&rest, "\t");
        if (!rest)
            errx(1, "expected a task, a method and a layout: %s", task);
        if (!loaded || strcmp(rest, loaded) != 0) {
            unload(&current);
            load(&current, rest, buffers);
            free(loaded);
            loaded = strdup(rest);
        }
        answer(task, find_method(name), &current);
    }
    unload(&current);
    free(line);
    free(loaded);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "run me through ./dev bench");
    char *buffers = mmap(NULL, 3 * BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
                         (int)strtol(argv[1], NULL, 10), 0);
    if (buffers == MAP_FAILED)
        err(1, "mmap");
    setlinebuf(stdout);
    MPI_Init(NULL, NULL);
    char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    printf("%s %.*s\n", dloop_isa(), (int)strcspn(version, ",\n"), version);
    serve(buffers);
    MPI_Finalize();
    return 0;
}
