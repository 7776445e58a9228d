/* The runs of a segment: listed, visited, counted and sought. */
#include "compiler/runs.h"
#include "segment/segment.h"
#include "segment/walker.h"

struct lister {
    int64_t offset, length; /* the run that may still grow */
    int64_t bytes;          /* of the runs given out */
    bool stopped;
    /* Runs go either to an array or to a callback. */
    struct iovec *iov;
    int64_t entries_left;
    uintptr_t buffer;
    dloop_run_fn visit;
    void *context;
};

INLINE void give_out(struct lister *l, bool to_array)
{
    l->bytes += l->length;
    if (to_array) {
        *l->iov++ = (struct iovec){address(l->buffer, l->offset), (size_t)l->length};
        l->stopped = --l->entries_left == 0;
    } else {
        l->stopped = !l->visit(l->context, l->offset, l->length);
    }
}

INLINE bool add_run(struct lister *l, bool to_array, int64_t offset, int64_t length)
{
    if (__builtin_expect(l->offset + l->length == offset, false)) {
        l->length += length;
        return true;
    }
    if (__builtin_expect(l->length > 0, true))
        give_out(l, to_array);
    l->offset = offset;
    l->length = length;
    return !l->stopped;
}

/* The form is a constant in each use, which leaves each with a tight loop. */
INLINE void add_row(struct lister *l, bool to_array, struct job job, int64_t base, enum form form)
{
    const struct shape shape = *job.shape;
    const int32_t *starts = form == FORM_RAGGED ? job_starts(job) : NULL;
    const struct field *fields = beyond(job.shape, job_loop(job)->fields);
    const int field_count = job_loop(job)->field_count;
    for (int64_t i = 0; i < job.count; i++) {
        const int64_t offset = base + (shape.listed ? job.offsets[i] : i * shape.stride);
        if (form != FORM_FIELDS &&
            !add_run(l, to_array, offset, starts ? starts[i + 1] - starts[i] : shape.size))
            return;
        for (int f = 0; form == FORM_FIELDS && f < field_count; f++)
            if (!add_run(l, to_array, offset + fields[f].offset, fields[f].shape.size))
                return;
    }
}

INLINE bool add_piece(struct lister *l, bool to_array, struct piece piece)
{
    const enum form form = piece.loop->shape.form;
    const int64_t base = piece_offset(piece);
    if (form == FORM_CONTIG)
        return add_run(l, to_array, base, piece.bytes);
    const struct job job = job_for(piece, 0, NULL);
    for (int64_t row = 0; row < job.rows.count && !l->stopped; row++) {
        if (form == FORM_BLOCKS)
            add_row(l, to_array, job, base + row * job.rows.stride, FORM_BLOCKS);
        else if (form == FORM_RAGGED)
            add_row(l, to_array, job, base + row * job.rows.stride, FORM_RAGGED);
        else
            add_row(l, to_array, job, base + row * job.rows.stride, FORM_FIELDS);
    }
    return !l->stopped;
}

static bool list_piece(void *state, struct piece piece)
{
    struct lister l = *(struct lister *)state; /* a copy can stay in registers */
    const bool more = l.visit ? add_piece(&l, false, piece) : add_piece(&l, true, piece);
    *(struct lister *)state = l;
    return more;
}

static void list_runs(dloop_segment *segment, int64_t max_bytes, struct lister *l)
{
    const int64_t bytes = lesser(max_bytes, bytes_left(segment));
    if (bytes == 0)
        return;
    walk(segment, segment->position, segment->position + bytes, list_piece, NULL, l);
    if (!l->stopped)
        give_out(l, !l->visit);
    segment->position += l->bytes;
}

int dloop_segment_iov(dloop_segment *segment, struct iovec iov[], int64_t max_entries,
                      int64_t max_bytes, int64_t *entries)
{
    const int error = check_plain(segment, lesser(max_entries, max_bytes));
    if (error)
        return error;
    if (!entries || (!iov && max_entries > 0))
        return DLOOP_ERR_ARG;
    struct lister l = {.iov = iov, .entries_left = max_entries, .buffer = segment->buffer};
    if (max_entries > 0)
        list_runs(segment, lesser(max_bytes, PTRDIFF_MAX), &l); /* so that iov_len holds a run */
    *entries = max_entries - l.entries_left;
    return DLOOP_OK;
}

int dloop_segment_each_run(dloop_segment *segment, int64_t max_bytes, dloop_run_fn visit,
                           void *context)
{
    const int error = visit ? check_plain(segment, max_bytes) : DLOOP_ERR_ARG;
    if (!error)
        list_runs(segment, max_bytes, &(struct lister){.visit = visit, .context = context});
    return error;
}

int dloop_segment_count_runs(const dloop_segment *segment, int64_t max_bytes, int64_t *runs)
{
    const int error = runs ? check_plain(segment, max_bytes) : DLOOP_ERR_ARG;
    if (error)
        return error;
    const int64_t from = segment->position, bytes = lesser(max_bytes, bytes_left(segment));
    *runs = bytes == 0 ? 0
                       : dloopi_runs_within(segment->root, from + bytes) -
                             dloopi_runs_within(segment->root, from + 1) + 1;
    return DLOOP_OK;
}

int dloop_segment_seek_run(dloop_segment *segment, int64_t run)
{
    const int error = check_plain(segment, 0);
    if (error)
        return error;
    const int64_t runs = segment->size ? dloopi_runs_within(segment->root, segment->size) : 0;
    if (run < 0 || run > runs)
        return DLOOP_ERR_POSITION;
    segment->position = run == runs ? segment->size : dloopi_run_start(segment->root, run);
    return DLOOP_OK;
}
