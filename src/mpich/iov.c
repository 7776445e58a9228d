/* Lists of runs. MPICH divides by the number of runs in a type, so a type without data has one. */
#include "layer.h"

/* The length to which runs are cut where MPICH would be misled by whole ones, or 0. */
static int64_t cut_length(const struct type *type, int64_t count)
{
    /* Its MINLOC and MAXLOC step through a run by the extent of the pair, padding included. */
    const dloop_type *basic = dloop_type_basic(dloop_type_single_basic(type->engine));
    if (basic && dloop_type_is_contiguous(basic, 1) && !dloop_type_is_contiguous(basic, 2))
        return dloop_type_size(basic);
    /* It calls a type contiguous if two items are one run. */
    if (type->seems_scattered && count == 2 && dloop_type_is_contiguous(type->engine, 2))
        return dloop_type_size(type->engine);
    return 0;
}

static int count_runs(const struct type *type, int64_t count, int64_t *runs)
{
    int64_t bytes;
    const int error = dloop_pack_size(type->engine, count, &bytes);
    if (error)
        return error;
    if (dloop_type_size(type->engine) == 0) {
        *runs = 1;
        return DLOOP_OK;
    }
    const int64_t cut = cut_length(type, count);
    if (!cut)
        return dloop_type_runs(type->engine, count, runs);
    *runs = bytes / cut;
    return DLOOP_OK;
}

int yaksa_iov_len(uintptr_t count, yaksa_type_t type, uintptr_t *runs)
{
    int64_t found;
    int error = count_runs(type_of(type), (int64_t)count, &found);
    if (!error && (uint64_t)found != (uintptr_t)found)
        error = DLOOP_ERR_OVERFLOW;
    if (!error)
        *runs = (uintptr_t)found;
    return yaksa_error(error);
}

static int list_whole_runs(dloop_segment *segment, int64_t first, struct iovec *iov,
                           int64_t entries)
{
    const int error = dloop_segment_seek_run(segment, first);
    return error ? error : dloop_segment_iov(segment, iov, entries, INT64_MAX, &entries);
}

static int list_cut_runs(dloop_segment *segment, int64_t cut, int64_t first, struct iovec *iov,
                         int64_t entries)
{
    int error = dloop_segment_seek(segment, first * cut);
    for (int64_t i = 0, one; i < entries && !error; i++)
        error = dloop_segment_iov(segment, &iov[i], 1, cut, &one);
    return error;
}

static int list_runs(const char *buffer, int64_t count, const struct type *type, int64_t first,
                     struct iovec *iov, int64_t entries)
{
    if (dloop_type_size(type->engine) == 0) {
        *iov = (struct iovec){(void *)buffer, 0};
        return DLOOP_OK;
    }

    dloop_segment segment;
    int error = dloop_segment_init(&segment, buffer, count, type->engine);
    if (error)
        return error;
    const int64_t cut = cut_length(type, count);
    error = cut ? list_cut_runs(&segment, cut, first, iov, entries)
                : list_whole_runs(&segment, first, iov, entries);
    dloop_segment_destroy(&segment);
    return error;
}

int yaksa_iov(const char *buffer, uintptr_t count, yaksa_type_t type, uintptr_t first,
              struct iovec *iov, uintptr_t max_entries, uintptr_t *entries)
{
    uintptr_t runs;
    int error = yaksa_iov_len(count, type, &runs);
    if (error)
        return error;

    const uintptr_t left = first < runs ? runs - first : 0;
    const uintptr_t wanted = left < max_entries ? left : max_entries;
    if (wanted > 0)
        error =
            list_runs(buffer, (int64_t)count, type_of(type), (int64_t)first, iov, (int64_t)wanted);
    if (!error)
        *entries = wanted;
    return yaksa_error(error);
}
