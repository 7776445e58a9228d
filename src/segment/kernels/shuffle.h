/* The kernel for records that take several steps, or that lie at listed offsets. */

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
            fetch_for_step(job.user + i * stride,
                           (uintptr_t)ahead * (uintptr_t)stride + (uintptr_t)step.user_offset,
                           job.packed + i * size, ahead * size + step.packed_offset);
            run_step(step, direction, job.user + i * stride, job.packed + i * size, width);
        }
}

INLINE void shuffle(struct job job, enum direction direction)
{
    const struct shuffle *table = shuffle_of(job);
    const struct shuffle_step *const end = table->steps + table->step_count;
    const int64_t ahead = children_ahead(job, table);
    for (int64_t row = 0; row < job.rows.count; row++)
        for (int64_t first = 0; first < job.count; first += SHUFFLE_BATCH) {
            const struct job batch =
                job_slice(job, row, first, lesser(SHUFFLE_BATCH, job.count - first));
            for (const struct shuffle_step *step = table->steps; step < end; step++)
                if (is_half(step))
                    run_step_across(batch, load_step(step, direction), direction, ahead,
                                    WINDOW / 2);
                else
                    run_step_across(batch, load_step(step, direction), direction, ahead, WINDOW);
        }
}

/* The record that a fragment begins or ends in: each step, less the bytes outside the fragment. */
static void shuffle_part(const struct loop *loop, enum direction direction, char *user,
                         char *packed, int64_t from, int64_t to)
{
    const struct shuffle *table = beyond(loop, loop->table);
    for (const struct shuffle_step *s = table->steps; s < table->steps + table->step_count; s++)
        run_part_of_step(s, direction, user, address((uintptr_t)packed, -from),
                         from - s->packed_offset, to - s->packed_offset);
}
