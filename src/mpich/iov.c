/* Lists of runs. MPICH divides by the number of runs in a type, so a type without data has one. */
#include "layer.h"

static bool has_no_data(const dloop_type *engine)
{
    return engine && dloop_type_size(engine) == 0;
}

int yaksa_iov_len(uintptr_t count, yaksa_type_t type, uintptr_t *runs)
{
    const dloop_type *engine = type_of(type)->engine;
    int64_t found = 1;
    int error = has_no_data(engine) ? DLOOP_OK : dloop_type_runs(engine, (int64_t)count, &found);
    if (!error && (uint64_t)found != (uintptr_t)found)
        error = DLOOP_ERR_OVERFLOW;
    if (!error)
        *runs = (uintptr_t)found;
    return yaksa_error(error);
}

static int list_runs(const char *buffer, int64_t count, const dloop_type *engine, int64_t first,
                     struct iovec *iov, int64_t entries)
{
    if (has_no_data(engine)) {
        *iov = (struct iovec){(void *)buffer, 0};
        return DLOOP_OK;
    }

    dloop_segment segment;
    int error = dloop_segment_init(&segment, buffer, count, engine);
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
        error = list_runs(buffer, (int64_t)count, type_of(type)->engine, (int64_t)first, iov,
                          (int64_t)wanted);
    if (!error)
        *entries = wanted;
    return yaksa_error(error);
}
