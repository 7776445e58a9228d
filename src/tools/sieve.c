#include "sieve.h"

#include "progress.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_PIECES = 1 << 20,
    WINDOW_BYTES = 1 << 18,
    PAGE_BITS = 12,
    READ_GAP = 1 << 16, /* a disk reads this much in the time that it takes to find the next run */
    WRITE_GAP = 1 << PAGE_BITS, /* no page is written that holds none of the type's bytes */
    DIGIT_BITS = 11
};

struct piece {
    int64_t offset;           /* in the file */
    int32_t length, position; /* in the data of this batch */
};

/* Neighbouring pieces, and the part of the file that they span. */
struct group {
    const struct piece *first, *end;
    int64_t low, high, bytes;
};

struct sieve {
    const struct file *file;
    int64_t origin;
    enum way way;
    dloop_segment segment;
    int32_t count, bytes; /* of the batch */
    struct piece pieces[2][MAX_PIECES];
    char window[WINDOW_BYTES], stored[WINDOW_BYTES];
};

struct sieve *sieve_open(const struct file *file, int64_t origin, const dloop_type *type,
                         enum way way)
{
    struct sieve *sieve = allocate(1, sizeof *sieve);
    if (!sieve || !succeeded(dloop_segment_init(&sieve->segment, NULL, 1, type))) {
        free(sieve);
        return NULL;
    }
    sieve->file = file;
    sieve->origin = origin;
    sieve->way = way;
    return sieve;
}

int64_t sieve_close(struct sieve *sieve)
{
    int64_t position = dloop_segment_position(&sieve->segment);
    dloop_segment_destroy(&sieve->segment);
    free(sieve);
    return position;
}

static bool add_piece(void *context, int64_t offset, int64_t length)
{
    struct sieve *s = context;
    s->pieces[0][s->count++] = (struct piece){s->origin + offset, (int32_t)length, s->bytes};
    s->bytes += (int32_t)length;
    return s->count < MAX_PIECES;
}

static size_t digit(const struct piece *piece, int shift)
{
    return (size_t)(piece->offset >> shift) % (1 << DIGIT_BITS);
}

static void sort_by_digit(const struct piece *from, struct piece *to, int32_t count, int shift)
{
    int32_t starts[(1 << DIGIT_BITS) + 1] = {0};
    for (int32_t i = 0; i < count; i++)
        starts[digit(&from[i], shift) + 1]++;
    for (int i = 0; i < 1 << DIGIT_BITS; i++)
        starts[i + 1] += starts[i];
    for (int32_t i = 0; i < count; i++)
        to[starts[digit(&from[i], shift)]++] = from[i];
}

/* A radix sort, since a transpose brings a piece for each element and qsort would dominate. */
static const struct piece *sort_by_page(struct sieve *s)
{
    const struct piece *pieces = s->pieces[0];
    int64_t varying = 0;
    bool sorted = true;
    for (int32_t i = 1; i < s->count; i++) {
        varying |= pieces[i].offset ^ pieces[i - 1].offset;
        sorted &= pieces[i].offset >> PAGE_BITS >= pieces[i - 1].offset >> PAGE_BITS;
    }
    int side = 0;
    for (int shift = PAGE_BITS; !sorted && shift < 63 && varying >> shift; shift += DIGIT_BITS) {
        sort_by_digit(s->pieces[side], s->pieces[!side], s->count, shift);
        side = !side;
    }
    return s->pieces[side];
}

static struct group next_group(const struct piece *first, const struct piece *end, int64_t gap)
{
    struct group g = {first, first + 1, first->offset, first->offset + first->length,
                      first->length};
    for (; g.end < end && g.end->offset - g.high < gap; g.end++) {
        int64_t low = MIN(g.low, g.end->offset), high = MAX(g.high, g.end->offset + g.end->length);
        if (high - low > WINDOW_BYTES)
            break;
        g.low = low;
        g.high = high;
        g.bytes += g.end->length;
    }
    return g;
}

static bool restore(struct sieve *s, const char *data, int64_t bytes, int64_t offset)
{
    for (int64_t done = 0; done < bytes; done += WINDOW_BYTES) {
        int64_t n = MIN(WINDOW_BYTES, bytes - done);
        if (!read_bytes(s->file, s->stored, n, offset + done))
            return false;
        while (n > 0 && s->stored[n - 1] == data[done + n - 1])
            n--;
        if (!write_bytes(s->file, data + done, n, offset + done))
            return false;
    }
    return true;
}

static bool move_span(struct sieve *s, enum way way, char *data, const struct group *g)
{
    int64_t bytes = g->high - g->low;
    return way == GATHER    ? read_bytes(s->file, data, bytes, g->low)
           : way == SCATTER ? write_bytes(s->file, data, bytes, g->low)
                            : restore(s, data, bytes, g->low);
}

static bool move_group(struct sieve *s, char *data, const struct group *g)
{
    if (g->end == g->first + 1)
        return move_span(s, s->way, data + g->first->position, g);
    if (!move_span(s, GATHER, s->window, g))
        return false;
    bool gather = s->way == GATHER;
    for (const struct piece *p = g->first; p < g->end; p++) {
        char *in_window = s->window + (p->offset - g->low), *in_data = data + p->position;
        memcpy(gather ? in_data : in_window, gather ? in_window : in_data, (size_t)p->length);
    }
    return gather || move_span(s, s->way, s->window, g);
}

bool sieve_move(struct sieve *s, char *data, int64_t bytes)
{
    for (s->bytes = 0; s->bytes < bytes;) {
        s->count = 0;
        if (!succeeded(dloop_segment_each_run(&s->segment, bytes - s->bytes, add_piece, s)))
            return false;
        for (const struct piece *next = sort_by_page(s), *end = next + s->count; next < end;) {
            struct group group = next_group(next, end, s->way == GATHER ? READ_GAP : WRITE_GAP);
            if (!move_group(s, data, &group))
                return false;
            progress_add(group.bytes);
            next = group.end;
        }
    }
    return true;
}
