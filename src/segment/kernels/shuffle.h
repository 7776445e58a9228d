/* The kernel for records and other short periods: load a window, permute its bytes, store it. */

struct step {
    window index;
    uint64_t user_mask, packed_mask;
    int64_t user_offset, packed_offset;
};

INLINE struct step load_step(const struct shuffle_step *step, enum direction direction)
{
    return (struct step){load_window((const char *)step->index[direction], ~UINT64_C(0), WINDOW),
                         step->user_mask, step->packed_mask, step->user_offset,
                         step->packed_offset};
}

INLINE bool is_half(const struct shuffle_step *step)
{
    return step->packed_mask >> WINDOW / 2 == 0;
}

/* width is what the packed side needs at most; a narrower move crosses fewer cache lines. */
INLINE void run_step(struct step s, enum direction direction, char *user, char *packed, int width)
{
    user += s.user_offset;
    packed += s.packed_offset;
    if (direction == PACK)
        store_window(packed, permute(load_window(user, s.user_mask, WINDOW), s.index),
                     s.packed_mask, width);
    else
        store_window(user, permute(load_window(packed, s.packed_mask, width), s.index), s.user_mask,
                     WINDOW);
}

/* Masked moves do not train the processor's prefetcher. A short message is not worth the risk of
 * looking up pages beyond its end, so it only prefetches itself. */
INLINE int64_t children_ahead(struct job job, const struct shuffle *table)
{
    return job.count * job.rows.count >= table->ahead ? table->ahead : 0;
}

INLINE void prefetch(const char *base, int64_t offset)
{
    if (HAS_MASKS)
        __builtin_prefetch(address((uintptr_t)base, offset));
}

/* Without masks, the last children of a row go to the loop's simple kernel. */
INLINE void finish_row(struct job job, enum direction direction, int64_t row, int64_t done)
{
    if (!HAS_MASKS && done < job.count)
        run_kernel(KERNELS.move[direction][job.shape->simple_kernel],
                   job_slice(job, row, done, job.count - done));
}

/* With masks, they are the beginning of one more step. */
INLINE void run_short_step(struct step step, const struct shuffle *table, enum direction direction,
                           char *user, char *packed, int64_t bytes)
{
#if HAS_MASKS
    step.packed_mask = first_bytes((int)bytes);
    step.user_mask &= bytes_below(load_step(&table->steps[0], UNPACK).index, (int)bytes);
    run_step(step, direction, user, packed, WINDOW);
#else
    (void)step, (void)table, (void)direction, (void)user, (void)packed, (void)bytes;
#endif
}

INLINE void periods_within(int width, struct job job, enum direction direction)
{
    const struct shuffle *table = beyond(job.shape, job_loop(job)->table);
    const struct step step = load_step(&table->steps[0], direction);
    const int64_t stride = job.shape->stride, size = job.shape->size, children = table->children;
    const int64_t least = children + (HAS_MASKS ? 0 : table->spare);
    const int64_t ahead = children_ahead(job, table);
    /* Past the end of a short row, what lies ahead is a later row. */
    const int64_t user_ahead = job.rows.count > 1 && job.count < ahead
                                   ? (ahead / job.count + 1) * job.rows.stride
                                   : ahead * stride;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *user = job.user + row * job.rows.stride,
             *packed = job.packed + row * job.count * size;
        int64_t left = job.count;
        for (; left >= least; left -= children, packed += children * size) {
            prefetch(user, user_ahead);
            prefetch(packed, ahead * size);
            run_step(step, direction, user, packed, width);
            user = address((uintptr_t)user, children * stride);
        }
        if (left > 0)
            run_short_step(step, table, direction, user, packed, left * size);
        finish_row(job, direction, row, job.count - left);
    }
}

INLINE void periods(struct job job, enum direction direction)
{
    const struct shuffle *table = beyond(job.shape, job_loop(job)->table);
    if (is_half(&table->steps[0]))
        periods_within(WINDOW / 2, job, direction);
    else
        periods_within(WINDOW, job, direction);
}

__attribute__((noinline)) static KERNEL(pack_periods, periods(job, PACK))
    __attribute__((noinline)) static KERNEL(unpack_periods, periods(job, UNPACK))

    /* A message of one step is spared the setting up of the loops. */
    INLINE void period(struct job job, enum direction direction, const struct rows *rows)
{
    const struct shuffle *table = beyond(job.shape, job_loop(job)->table);
    if (HAS_MASKS && job.count <= table->children && job.rows.count == 1)
        run_short_step(load_step(&table->steps[0], direction), table, direction, job.user,
                       job.packed, job.count * job.shape->size);
    else
        (direction == PACK ? pack_periods : unpack_periods)(job.shape, job.user, job.packed,
                                                            job.count, job.offsets, rows);
}

#if HAS_MASKS
/* One step for each of some children, so that its tables stay in registers. */
INLINE void run_step_across(struct job job, struct step step, enum direction direction,
                            int64_t ahead, int width)
{
    const int64_t stride = job.shape->stride, size = job.shape->size;
    if (job.shape->listed)
        for (int64_t i = 0; i < job.count; i++)
            run_step(step, direction, job.user + job.offsets[i], job.packed + i * size, width);
    else
        for (int64_t i = 0; i < job.count; i++) {
            prefetch(job.user + i * stride, ahead * stride + step.user_offset);
            prefetch(job.packed + i * size, ahead * size + step.packed_offset);
            run_step(step, direction, job.user + i * stride, job.packed + i * size, width);
        }
}

INLINE void shuffle(struct job job, enum direction direction)
{
    const struct shuffle *table = beyond(job.shape, job_loop(job)->table);
    const struct shuffle_step *const end = table->steps + table->step_count;
    const int64_t ahead = children_ahead(job, table);
    for (int64_t row = 0; row < job.rows.count; row++)
        for (int64_t first = 0; first < job.count; first += SHUFFLE_BATCH) {
            const struct job batch =
                job_slice(job, row, first, smaller(SHUFFLE_BATCH, job.count - first));
            for (const struct shuffle_step *step = table->steps; step < end; step++)
                if (is_half(step))
                    run_step_across(batch, load_step(step, direction), direction, ahead,
                                    WINDOW / 2);
                else
                    run_step_across(batch, load_step(step, direction), direction, ahead, WINDOW);
        }
}
#endif
