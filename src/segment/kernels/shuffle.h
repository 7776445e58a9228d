/* The kernel for records and other short periods: load a window, permute its bytes, store it. */

struct step {
    window index;
    uint64_t user_mask, packed_mask;
    int64_t user_offset, packed_offset;
};

INLINE uint64_t low_bits(int64_t count)
{
    return ~UINT64_C(0) >> (64 - count);
}

INLINE struct step load_step(const struct shuffle_step *step, enum direction direction)
{
    return (struct step){load_window((const char *)step->index[direction], ~UINT64_C(0)),
                         step->user_mask, low_bits(step->bytes), step->user_offset,
                         step->packed_offset};
}

INLINE void run_step(struct step s, enum direction direction, char *user, char *packed)
{
    user += s.user_offset;
    packed += s.packed_offset;
    if (direction == PACK)
        store_window(packed, permute(load_window(user, s.user_mask), s.index), s.packed_mask);
    else
        store_window(user, permute(load_window(packed, s.packed_mask), s.index), s.user_mask);
}

/* Moves the whole periods of a row, and returns the children that they had. */
INLINE int64_t run_periods(const struct job row, const struct shuffle *table,
                           enum direction direction, bool listed, bool one_step)
{
    const struct step first = load_step(&table->steps[0], direction);
    const int64_t children = listed ? 1 : table->children, steps = table->step_count;
    const int64_t last = row.count - children - table->spare;
    int64_t i = 0;
#pragma GCC unroll 2
    for (; i <= last; i += children) {
        char *user = row.user + (listed ? row.offsets[i] : i * row.stride);
        char *packed = row.packed + i * row.size;
        run_step(first, direction, user, packed);
        for (int64_t s = 1; !one_step && s < steps; s++)
            run_step(load_step(&table->steps[s], direction), direction, user, packed);
    }
    return i;
}

/* What is left of a row after its last period. */
INLINE void run_rest(const struct job *rest, const struct shuffle *table, enum direction direction)
{
#if HAS_MASKS
    struct step step = load_step(&table->steps[0], direction);
    const int bytes = (int)(rest->count * rest->size);
    step.packed_mask = low_bits(bytes);
    step.user_mask &= bytes_below(load_step(&table->steps[0], UNPACK).index, bytes);
    run_step(step, direction, rest->user, rest->packed);
#else
    (void)table;
    KERNELS.move[direction][rest->loop->basic_kernel](rest);
#endif
}

INLINE void shuffle(const struct job *job, enum direction direction)
{
    const struct shuffle *table = beyond(job->loop, job->loop->table);
    for (int64_t r = 0; r < job->rows; r++) {
        const struct job row = job_slice(job, r, 0, job->count);
        int64_t done;
        if (row.offsets)
            done = run_periods(row, table, direction, true, false);
        else if (table->step_count > 1)
            done = run_periods(row, table, direction, false, false);
        else
            done = run_periods(row, table, direction, false, true);
        if (done < row.count) {
            const struct job rest = job_slice(job, r, done, row.count - done);
            run_rest(&rest, table, direction);
        }
    }
}
