/* The kernel for a vector whose children are so close that one step moves one or more of them. */

/* The children that are left after a row's whole periods. */
INLINE void finish_row(struct job rest, enum direction direction)
{
#if HAS_MASKS
    const int64_t bytes = rest.count * rest.shape->size;
    if (bytes <= 0 || bytes > WINDOW)
        __builtin_unreachable();
    run_part_of_step(&shuffle_of(rest)->steps[0], direction, rest.user, rest.packed, 0, bytes);
#else
    run_kernel(KERNELS.move[direction][rest.shape->simple_kernel], rest);
#endif
}

INLINE void periods_within(int width, struct job job, enum direction direction)
{
    const struct shuffle *table = shuffle_of(job);
    const struct step step = load_step(&table->steps[0], direction);
    const int64_t stride = job.shape->stride, size = job.shape->size, children = table->children;
    const int64_t least = children + table->spare, ahead = children_ahead(job, table);
    /* Past the end of a short row, what lies ahead is a later row. */
    const uintptr_t user_ahead =
        job.rows.count > 1 && job.count < ahead
            ? (uintptr_t)(ahead / job.count + 1) * (uintptr_t)job.rows.stride
            : (uintptr_t)ahead * (uintptr_t)stride;
    for (int64_t row = 0; row < job.rows.count; row++) {
        struct job rest = job;
        rest.user += row * job.rows.stride;
        rest.packed += row * job.count * size;
        rest.rows = ONE_ROW;
        for (; rest.count >= least; rest.count -= children, rest.packed += children * size) {
            fetch_for_step(rest.user, user_ahead, rest.packed, ahead * size);
            run_step(step, direction, rest.user, rest.packed, width);
            rest.user = address((uintptr_t)rest.user, children * stride);
        }
        if (rest.count > 0)
            finish_row(rest, direction);
    }
}

INLINE void periods(struct job job, enum direction direction)
{
    if (is_half(&shuffle_of(job)->steps[0]))
        periods_within(WINDOW / 2, job, direction);
    else
        periods_within(WINDOW, job, direction);
}

/* clang-format off */
__attribute__((noinline)) static KERNEL(pack_periods, periods(job, PACK))
__attribute__((noinline)) static KERNEL(unpack_periods, periods(job, UNPACK))

/* A message of one step is spared the setting up of the loops. */
INLINE void period(struct job job, enum direction direction, const struct rows *rows)
/* clang-format on */
{
    const kernel_fn loops = direction == PACK ? pack_periods : unpack_periods;
    if (HAS_MASKS && job.count <= shuffle_of(job)->children && job.rows.count == 1)
        finish_row(job, direction);
    else
        loops(job.shape, job.user, job.packed, job.count, job.offsets, rows);
}
