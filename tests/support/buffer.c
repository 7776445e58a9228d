#include "buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int64_t page_size(void)
{
    return getpagesize();
}

/* Every page has the same canaries. */
static const unsigned char *canary_page(void)
{
    static _Thread_local unsigned char page[1 << 16];
    static _Thread_local ref_random random;
    if (!random.state)
        ref_random_bytes(&random, page, sizeof page);
    return page;
}

static int64_t page_of(const ref_buffer *b, int64_t offset)
{
    return (ref_at(b->origin, offset) - b->mapping) / page_size();
}

/* Finds the first stretch of mapped pages from *end on. */
static bool next_stretch(const ref_buffer *b, int64_t *first, int64_t *end)
{
    const unsigned char *flag = memchr(b->mapped + *end, true, b->pages - *end);
    if (!flag)
        return false;
    *end = *first = flag - b->mapped;
    while (b->mapped[*end])
        ++*end;
    return true;
}

static void map_pages(ref_buffer *b)
{
    int64_t page = page_size();
    b->mapped = ref_allocate(b->pages, 1);
    for (const ref_run *run = b->runs; run < b->runs + b->run_count; run++) {
        int64_t first = page_of(b, run->offset), last = page_of(b, run->offset + run->length - 1);
        memset(b->mapped + first, true, last - first + 1);
        b->size += run->length;
    }
    for (int64_t first, end = 0; next_stretch(b, &first, &end);) {
        if (mprotect(b->mapping + first * page, (end - first) * page, PROT_READ | PROT_WRITE))
            abort();
        for (int64_t i = first; i < end; i++)
            memcpy(b->mapping + i * page, canary_page(), page);
    }
}

static ref_buffer of_runs(ref_run *runs, int64_t count, ref_placement placement, ref_random *random)
{
    int64_t page = page_size(), low = count ? runs[0].offset : 0, high = low;
    for (int64_t i = 0; i < count; i++) {
        low = ref_min(low, runs[i].offset);
        high = ref_max(high, runs[i].offset + runs[i].length);
    }
    int64_t lead = placement == REF_FLUSH_LOW    ? 0
                   : placement == REF_FLUSH_HIGH ? (page - (high - low) % page) % page
                                                 : ref_between(random, 0, page - 1);
    ref_buffer b = {.runs = runs, .run_count = count, .pages = (high - low) / page + 4};
    b.mapping = mmap(NULL, b.pages * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (b.mapping == MAP_FAILED)
        abort();
    b.origin = ref_at(b.mapping, page + lead - low);
    map_pages(&b);
    b.canaries = ref_allocate(b.size, 1);
    ref_buffer_read(&b, b.canaries);
    return b;
}

ref_buffer ref_buffer_of_map(const ref_map *map, ref_placement placement, ref_random *random)
{
    int64_t count;
    ref_run *runs = ref_runs(map, &count);
    return of_runs(runs, count, placement, random);
}

ref_buffer ref_buffer_of_bytes(int64_t size, ref_placement placement, ref_random *random)
{
    ref_run *run = ref_allocate(1, sizeof *run);
    run->length = size;
    return of_runs(run, size > 0, placement, random);
}

void ref_buffer_free(ref_buffer *b)
{
    munmap(b->mapping, b->pages * page_size());
    free(b->runs);
    free(b->mapped);
    free(b->canaries);
}

void ref_buffer_write(const ref_buffer *b, const unsigned char *bytes)
{
    for (const ref_run *run = b->runs; run < b->runs + b->run_count; bytes += run++->length)
        memcpy(ref_at(b->origin, run->offset), bytes, run->length);
}

void ref_buffer_read(const ref_buffer *b, unsigned char *bytes)
{
    for (const ref_run *run = b->runs; run < b->runs + b->run_count; bytes += run++->length)
        memcpy(bytes, ref_at(b->origin, run->offset), run->length);
}

unsigned char *ref_buffer_scramble(const ref_buffer *b, ref_random *random)
{
    unsigned char *bytes = ref_allocate(b->size, 1);
    ref_random_bytes(random, bytes, b->size);
    ref_buffer_write(b, bytes);
    ref_buffer_read(b, bytes);
    return bytes;
}

/* The first packed byte whose address no byte of want accounts for, or -1. The buffer itself
 * keeps a flag for each address. */
static int64_t first_wrong(const ref_buffer *b, const unsigned char *got, const unsigned char *want,
                           const bool *ignored)
{
    unsigned char *right = ref_allocate(b->size, 1);
    ref_buffer_write(b, right);
    for (int64_t r = 0, at = 0; r < b->run_count; r++)
        for (int64_t i = 0; i < b->runs[r].length; i++, at++)
            *ref_at(b->origin, b->runs[r].offset + i) |=
                got[at] == want[at] || (ignored && ignored[at]);
    ref_buffer_read(b, right);
    const unsigned char *wrong = memchr(right, false, b->size);
    int64_t at = wrong ? wrong - right : -1;
    free(right);
    return at;
}

static const unsigned char *first_dead_canary(const ref_buffer *b)
{
    int64_t page = page_size();
    for (int64_t first, end = 0; next_stretch(b, &first, &end);) {
        for (int64_t i = first; i < end; i++) {
            const unsigned char *byte = b->mapping + i * page, *canary = canary_page();
            if (memcmp(byte, canary, page) == 0)
                continue;
            while (*byte == *canary++)
                byte++;
            return byte;
        }
    }
    return NULL;
}

const char *ref_buffer_check(const ref_buffer *b, const unsigned char *want, const bool *ignored)
{
    static _Thread_local char text[100];
    unsigned char *got = ref_allocate(b->size, 1);
    ref_buffer_read(b, got);
    int64_t at = memcmp(got, want, b->size) == 0 ? -1 : first_wrong(b, got, want, ignored);
    ref_buffer_write(b, b->canaries);
    const unsigned char *dead = first_dead_canary(b);
    if (at >= 0)
        snprintf(text, sizeof text, "packed byte %" PRId64 " of %" PRId64 " is %02x, not %02x", at,
                 b->size, got[at], want[at]);
    else if (dead)
        snprintf(text, sizeof text, "a stray write at offset %td", dead - b->origin);
    free(got);
    return at >= 0 || dead ? text : NULL;
}
