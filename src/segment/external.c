/* external32 over any byte range. The kernels see whole elements; the ends are done here. */
#include "segment/segment.h"
#include "segment/walker.h"

enum { MAX_ELEMENT_BYTES = 16 };

/* Some bytes of the one element that a range begins or ends inside. */
struct part {
    const struct shape *contig;
    char *user;
    int skipped, bytes;
};

/* The part of an element from a position to the element's end. */
static struct part part_at(const dloop_segment *segment, int64_t position)
{
    const struct loop *loop = segment->root;
    int64_t offset = segment->type->first;
    for (;;) {
        const int64_t i = child_at(loop, position);
        offset += child_offset(loop, i);
        position -= child_start(loop, i);
        if (loop->kind == LOOP_CONTIG)
            return (struct part){&loop->shape, address(segment->buffer, offset), (int)position,
                                 (int)(loop->shape.size - position)};
        loop = child_loop(loop, i);
    }
}

/* A number that must be checked or rounded cannot be unpacked a few bytes at a time. */
static bool must_stay_whole(const struct part *part, enum direction direction)
{
    return part->bytes > 0 && direction == UNPACK && may_not_fit(part->contig->element, false);
}

static struct job element_job(const struct part *part, char *packed)
{
    return (struct job){part->contig, part->user, packed, 1, NULL, ONE_ROW};
}

static bool part_fits(const struct part *part, enum direction direction)
{
    char whole[MAX_ELEMENT_BYTES];
    const struct job job = element_job(part, whole);
    return part->bytes == 0 || direction == UNPACK || dloopi_blocks_fit(&job, PACK);
}

/* Writes only the bytes that these decide, since another thread may have the rest. */
static void unpack_part(const struct part *part, const char *packed)
{
    const struct element e = part->contig->element;
    const bool little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    for (int i = 0; i < part->bytes; i++) {
        const int rank = e.stream - 1 - (part->skipped + i); /* 0 is the least significant */
        part->user[little ? rank : e.user - 1 - rank] = packed[i];
    }
    if (part->skipped == 0) {
        const bool negative = e.conversion == CONVERT_SIGNED && (packed[0] & 0x80);
        memset(part->user + (little ? e.stream : 0), negative ? 0xff : 0, e.user - e.stream);
    }
}

static void move_part(const dloop_segment *segment, const struct part *part,
                      enum direction direction, char *packed)
{
    if (part->bytes == 0)
        return;
    if (direction == UNPACK) {
        unpack_part(part, packed);
        return;
    }
    char whole[MAX_ELEMENT_BYTES];
    run_kernel(kernels_of(segment->program)->move[PACK][part->contig->simple_kernel],
               element_job(part, whole));
    memcpy(packed, whole + part->skipped, part->bytes);
}

struct checker {
    enum direction direction;
    uintptr_t buffer;
    char *packed;
    bool fits;
};

static void check_blocks(const struct job *job, void *state)
{
    struct checker *checker = state;
    checker->fits &= dloopi_blocks_fit(job, checker->direction);
}

INLINE bool check_piece(void *state, struct piece piece)
{
    struct checker *checker = state;
    const struct job job = job_for(piece, checker->buffer, checker->packed);
    checker->packed += piece.bytes;
    dloopi_as_blocks(&job, check_blocks, checker);
    return checker->fits;
}

static bool elements_fit(dloop_segment *segment, enum direction direction, char *packed,
                         int64_t from, int64_t to)
{
    struct checker checker = {direction, segment->buffer, packed, true};
    if (from < to && ((const struct program *)segment->program)->checked[direction])
        walk(segment, from, to, check_piece, NULL, &checker);
    return checker.fits;
}

/* The part before the first whole element of a range; often it has no bytes. */
static struct part head_of(dloop_segment *segment, int64_t from, int64_t to)
{
    struct part head = from > 0 ? part_at(segment, from) : (struct part){0};
    head.bytes = head.skipped ? (int)lesser(head.bytes, to - from) : 0;
    return head;
}

/* The part after the last whole element of a range that begins with an element, or is empty. */
static struct part tail_of(dloop_segment *segment, int64_t from, int64_t to)
{
    struct part tail = from < to && to < segment->size ? part_at(segment, to) : (struct part){0};
    tail.bytes = tail.skipped;
    tail.skipped = 0;
    return tail;
}

int dloopi_move_external(dloop_segment *segment, enum direction direction, char *packed,
                         int64_t *bytes)
{
    const int64_t start = segment->position, end = start + *bytes;
    const struct part head = head_of(segment, start, end);
    struct part tail = tail_of(segment, start + head.bytes, end);
    const int64_t from = start + head.bytes, to = end - tail.bytes;
    if (must_stay_whole(&head, direction))
        return DLOOP_ERR_SPLIT;
    if (must_stay_whole(&tail, direction))
        tail.bytes = 0;
    if (!part_fits(&head, direction) || !part_fits(&tail, direction) ||
        !elements_fit(segment, direction, packed + head.bytes, from, to))
        return DLOOP_ERR_RANGE;
    move_part(segment, &head, direction, packed);
    if (from < to)
        dloopi_move(segment, direction, packed + head.bytes, from, to);
    move_part(segment, &tail, direction, packed + (to - start));
    *bytes = to - start + tail.bytes;
    return DLOOP_OK;
}
