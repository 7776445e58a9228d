/* Lists of runs. */
#include "layer.h"

/* The number of runs, one item each, that MPICH is told of in place of the true ones; or 0. It
 * divides by the runs of an empty type, and calls a type contiguous if two items are one run. */
static int64_t pretended_runs(const struct type *type, int64_t count)
{
    if (type->engine && dloop_type_size(type->engine) == 0)
        return 1;
    return type->seems_scattered && count == 2 && dloop_type_is_contiguous(type->engine, 2) ? 2 : 0;
}

int yaksa_iov_len(uintptr_t count, yaksa_type_t type, uintptr_t *runs)
{
    int64_t found = pretended_runs(type_of(type), (int64_t)count);
    int error = found ? DLOOP_OK : dloop_type_runs(type_of(type)->engine, (int64_t)count, &found);
    if (!error && (uint64_t)found != (uintptr_t)found)
        error = DLOOP_ERR_OVERFLOW;
    if (!error)
        *runs = (uintptr_t)found;
    return yaksa_error(error);
}

static int list_runs(const char *buffer, int64_t count, const struct type *type, int64_t first,
                     struct iovec *iov, int64_t entries)
{
    if (pretended_runs(type, count)) {
        const uintptr_t size = dloop_type_size(type->engine);
        const uintptr_t start = (uintptr_t)buffer + dloop_type_true_lb(type->engine);
        for (int64_t i = 0; i < entries; i++)
            iov[i] = (struct iovec){(void *)(start + (uintptr_t)(first + i) * size), size};
        return DLOOP_OK;
    }

    dloop_segment segment;
    int error = dloop_segment_init(&segment, buffer, count, type->engine);
    if (error)
        return error;
    error = dloop_segment_seek_run(&segment, first);
    if (!error)
        error = dloop_segment_iov(&segment, iov, entries, INT64_MAX, &entries);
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
