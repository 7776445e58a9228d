/* The kernel for children of which one step moves one or more. Only without masks are they ever
 * listed, since the shuffle kernel takes those otherwise. */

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

INLINE void periods_within(int width, int slices, bool listed, struct job job,
                           enum direction direction)
{
    const struct shuffle *table = shuffle_of(job);
    struct step step = load_step(&table->steps[0], direction);
    step.slices = slices;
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
            run_step(step, direction, rest.user + (listed ? *rest.offsets++ : 0), rest.packed,
                     width);
            rest.user = address((uintptr_t)rest.user, children * stride);
        }
        if (rest.count > 0)
            finish_row(rest, direction);
    }
}

INLINE void periods_in_slices(int slices, struct job job, enum direction direction)
{
    if (!HAS_MASKS && job.shape->listed)
        periods_within(WINDOW, slices, true, job, direction);
    else if (HAS_MASKS && is_half(&shuffle_of(job)->steps[0]))
        periods_within(WINDOW / 2, slices, false, job, direction);
    else
        periods_within(WINDOW, slices, false, job, direction);
}

INLINE void periods(struct job job, enum direction direction)
{
    const int span = HAS_MASKS ? MAX_WINDOW : span_of(shuffle_of(job)->steps[0].user_mask);
    if (!HAS_MASKS && direction == UNPACK) /* then the window is all data */
        periods_within(WINDOW, WINDOW / SLICE, false, job, direction);
    else if (span > 3 * SLICE)
        periods_in_slices(4, job, direction);
    else if (span > 2 * SLICE)
        periods_in_slices(3, job, direction);
    else
        periods_in_slices(2, job, direction);
}

/* clang-format off */
__attribute__((noinline)) static KERNEL(pack_periods, periods(job, PACK))
__attribute__((noinline)) static KERNEL(unpack_periods, periods(job, UNPACK))

/* A message of one step is spared setting up the loops, and without masks so are short rows. */
INLINE void period(struct job job, enum direction direction, const struct rows *rows)
/* clang-format on */
{
    const kernel_fn loops = direction == PACK ? pack_periods : unpack_periods;
    const struct shuffle *table = shuffle_of(job);
    if (HAS_MASKS ? job.count <= table->children && job.rows.count == 1 : job.count < table->fewest)
        finish_row(job, direction);
    else
        loops(job.shape, job.user, job.packed, job.count, job.offsets, rows);
}
