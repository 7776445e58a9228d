/* Matching two signatures without unrolling them.
 *
 * Each side is its period, repeated for ever. By Fine and Wilf's theorem, two such sequences that
 * agree for the sum of their periods always agree. Within that window, the longer period is split
 * into its members, which are periodic in turn. */
#include "dataloop/stack.h"
#include "dataloop/table.h"

enum {
    BASE_STEPS = 1 << 24,
    STEPS_PER_MEMBER = 64,
    STEPS_WORTH_AN_ENTRY = 32,
    DIFFERENT = -1 /* beside the error codes */
};

/* Neighbouring members of a struct that have the same period. */
struct stretch {
    const dloop_type *period;
    int64_t start, end; /* in elements */
};

struct matcher {
    struct table known; /* where a struct's stretches are, and which windows agree */
    struct stack stretches;
    int64_t steps_left, unsaved_steps;
    int64_t agreed; /* elements so far */
};

/* A place in an endless repetition. */
struct side {
    const dloop_type *period;
    int64_t at;
};

static struct stretch stretch_at(const struct matcher *m, int64_t i)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a period has members with data */
    return ((const struct stretch *)m->stretches.items)[i];
}

/* Sets the entry's numbers to the first of its type's stretches and to the one past the last. */
static int list_stretches(struct matcher *m, struct entry *entry)
{
    const struct blocks *b = &entry->key.type->blocks;
    struct stretch *last = NULL;
    int64_t at = 0;
    entry->numbers[0] = (int64_t)m->stretches.count;
    for (int64_t i = 0; i < b->count; i++) {
        const dloop_type *member = block_child(b, i);
        int64_t elements = block_length(b, i) * member->elements;
        if (!elements)
            continue;
        if (!last || last->period != member->period) {
            if (!(last = dloopi_push(&m->stretches, 1)))
                return DLOOP_ERR_NOMEM;
            *last = (struct stretch){member->period, at, at};
        }
        last->end = at += elements;
    }
    entry->numbers[1] = (int64_t)m->stretches.count;
    m->steps_left += STEPS_PER_MEMBER * b->count;
    return dloopi_remember(&m->known, entry);
}

static int find_stretch(struct matcher *m, struct side side, struct stretch *found)
{
    struct entry entry = {.key = {.type = side.period}};
    const struct entry *known = dloopi_look_up(&m->known, &entry.key);
    int error = known ? DLOOP_OK : list_stretches(m, &entry);
    if (error)
        return error;
    known = known ? known : &entry;
    int64_t low = known->numbers[0], high = known->numbers[1] - 1;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (stretch_at(m, middle).end > side.at)
            high = middle;
        else
            low = middle + 1;
    }
    *found = stretch_at(m, low);
    return DLOOP_OK;
}

static struct side advanced(struct side side, int64_t by)
{
    side.at = (int64_t)(((uint64_t)side.at + (uint64_t)by) % (uint64_t)side.period->elements);
    return side;
}

static int compare(struct matcher *m, struct side a, struct side b, int64_t length);

static int compare_stretches(struct matcher *m, struct side a, struct side b, int64_t length)
{
    while (length) {
        struct stretch stretch;
        int error = --m->steps_left < 0 ? DLOOP_ERR_LIMIT : find_stretch(m, a, &stretch);
        if (error)
            return error;
        m->unsaved_steps++;
        int64_t part = lesser(length, stretch.end - a.at);
        struct side member = advanced((struct side){stretch.period, 0}, a.at - stretch.start);
        if ((error = compare(m, member, b, part)))
            return error;
        a = advanced(a, part);
        b = advanced(b, part);
        length -= part;
    }
    return DLOOP_OK;
}

/* Remembers only windows that were costly, so that memory stays far below the number of steps. */
static int compare_once(struct matcher *m, struct side a, struct side b, int64_t length)
{
    struct entry window = {.key = {a.period, b.period, {a.at, b.at, length}}};
    if (dloopi_look_up(&m->known, &window.key))
        return DLOOP_OK;
    int64_t unsaved = m->unsaved_steps;
    int error = compare_stretches(m, a, b, length);
    if (error || m->unsaved_steps - unsaved < STEPS_WORTH_AN_ENTRY)
        return error;
    m->unsaved_steps = unsaved;
    return dloopi_remember(&m->known, &window);
}

/* Adds to m->agreed the elements that agree, and returns DIFFERENT unless that is all of them. */
static int compare(struct matcher *m, struct side a, struct side b, int64_t length)
{
    const int64_t agreed = m->agreed + length, p = a.period->elements, q = b.period->elements;
    int error = DLOOP_OK;
    if (a.period != b.period || a.at != b.at) {
        int64_t window = length - p > q ? p + q : length;
        error =
            p == 1 && q == 1 ? DIFFERENT : compare_once(m, p < q ? b : a, p < q ? a : b, window);
    }
    if (!error)
        m->agreed = agreed;
    return error;
}

int dloop_signature_match(const dloop_type *send, int64_t send_count, const dloop_type *receive,
                          int64_t receive_count, int64_t *difference)
{
    int64_t bytes;
    int error = difference ? dloop_pack_size(send, send_count, &bytes) : DLOOP_ERR_ARG;
    if (error || (error = dloop_pack_size(receive, receive_count, &bytes)))
        return error;
    const int64_t sent = send_count * send->elements;
    const int64_t common = lesser(sent, receive_count * receive->elements);
    const dloop_allocator *allocator = send->allocator ? send->allocator : receive->allocator;
    struct matcher m = {.known = {.allocator = allocator},
                        .stretches = {.allocator = allocator, .item_size = sizeof(struct stretch)},
                        .steps_left = BASE_STEPS};
    if (common)
        error =
            compare(&m, (struct side){send->period, 0}, (struct side){receive->period, 0}, common);
    release_table(&m.known);
    release_stack(&m.stretches);
    if (error > 0)
        return error;
    *difference = m.agreed == sent ? -1 : m.agreed;
    return DLOOP_OK;
}
