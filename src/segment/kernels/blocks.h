/* The kernels that move runs: one, many of one size, and many of many sizes. Direction, listing,
 * swapping and the size class are constants in each inlined copy. */

#if !HAS_MASKS
/* Never called: the compiler chooses a masked class only where there are masks. */
#define move_masked(...) __builtin_unreachable()
#endif

INLINE void move_long(char *to, const char *from, int64_t size, struct swap swap)
{
    /* After the first move the stores are aligned, unless that would split the swapped elements. */
    int64_t done = WIDTH - (swap.on ? 0 : (int64_t)((uintptr_t)to % WIDTH));
    move(to, from, WIDTH, swap);
    for (; done + 2 * WIDTH < size; done += 2 * WIDTH) {
        move(to + done, from + done, WIDTH, swap);
        move(to + done + WIDTH, from + done + WIDTH, WIDTH, swap);
    }
    if (done + WIDTH < size)
        move(to + done, from + done, WIDTH, swap);
    move(to + size - WIDTH, from + size - WIDTH, WIDTH, swap);
}

/* Two moves that overlap, for a size from `least` to twice that. Being a multiple of the element's
 * size, it keeps the second move in step with the elements. */
INLINE void move_ends(char *to, const char *from, int64_t size, int least, struct swap swap)
{
    move(to, from, least, swap);
    move(to + size - least, from + size - least, least, swap);
}

INLINE bool is_long(int class)
{
    return class != CLASS_MASKED && 1 << class / 2 > WIDTH;
}

INLINE void move_classed(char *to, const char *from, int64_t size, int class, struct swap swap)
{
    const int least = 1 << class / 2;
    if (class == CLASS_MASKED)
        move_masked(to, from, size, 16, swap);
    else if (is_long(class))
        move_long(to, from, size, swap);
    else if (class % 2)
        move_ends(to, from, size, least, swap);
    else
        move(to, from, least, swap);
}

/* For a size that changes from one call to the next. */
INLINE void move_any(char *to, const char *from, int64_t size, struct swap swap)
{
    if (size > 2 * WIDTH)
        move_long(to, from, size, swap);
    else if (size >= WIDTH + HAS_MASKS)
        move_ends(to, from, size, WIDTH, swap);
    else if (HAS_MASKS)
        move_masked(to, from, size, WIDTH, swap);
    else if (size >= WIDTH / 2)
        move_ends(to, from, size, WIDTH / 2, swap);
    else if (size >= 8)
        move_ends(to, from, size, 8, swap);
    else if (size >= 4)
        move_ends(to, from, size, 4, swap);
    else if (size >= 2)
        move_ends(to, from, size, 2, swap);
    else
        *to = *from;
}

/* Both sides of a job of blocks; the one that is listed has no stride. */
struct sides {
    char *to, *from;
    int64_t to_stride, from_stride, to_row_stride, from_row_stride;
};

INLINE struct sides sides_of(struct job job, enum direction direction)
{
    const int64_t step = job.shape->step, stride = job.shape->stride, row = job.count * step;
    if (direction == PACK)
        return (struct sides){job.packed, job.user, step, stride, row, job.rows.stride};
    return (struct sides){job.user, job.packed, stride, step, job.rows.stride, row};
}

INLINE void blocks(struct job job, enum direction direction, bool listed, int class,
                   struct swap swap)
{
    const int64_t stride = job.shape->stride, size = job.shape->size, step = job.shape->step;
    const int group = is_long(class) ? 1 : 4;
    char *packed = job.packed;
    for (int64_t row = job.rows.count; row > 0; row--) {
        char *user = job.user;
        const int32_t *offsets = job.offsets;
        int64_t left = job.count;
        for (; group > 1 && left >= group; left -= group) {
#pragma GCC unroll 4
            for (int k = 0; k < group; k++) {
                char *block = user + (listed ? offsets[k] : k * stride);
                move_classed(direction == PACK ? packed + k * step : block,
                             direction == PACK ? block : packed + k * step, size, class, swap);
            }
            packed += group * step;
            offsets += listed ? group : 0;
            user = address((uintptr_t)user, listed ? 0 : group * stride);
        }
#pragma GCC unroll 1
        for (; left > 0; left--, packed += step) {
            char *block = user + (listed ? *offsets++ : 0);
            move_classed(direction == PACK ? packed : block, direction == PACK ? block : packed,
                         size, class, swap);
            user = address((uintptr_t)user, listed ? 0 : stride);
        }
        job.user = address((uintptr_t)job.user, job.rows.stride);
    }
}

INLINE void ragged(struct job job, enum direction direction, struct swap swap)
{
    const int32_t *const starts = job_starts(job);
    char *packed = job.packed;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *const user = job.user + row * job.rows.stride;
        for (int64_t i = 0; i < job.count; i++) {
            const int64_t size = starts[i + 1] - starts[i];
            char *const run = user + job.offsets[i];
            move_any(direction == PACK ? packed : run, direction == PACK ? run : packed, size,
                     swap);
            packed += size;
        }
    }
}

INLINE void contig(struct job job, enum direction direction, struct swap swap)
{
    enum { LIBRARY_BYTES = 8192 }; /* from here on memcpy knows the processor better */
    const struct sides s = sides_of(job, direction);
    const int64_t size = job.count * job.shape->size;
    if (!swap.on && size >= LIBRARY_BYTES)
        memcpy(s.to, s.from, (size_t)size);
    else
        move_any(s.to, s.from, size, swap);
}

/* Takes the job if its blocks are of `least` bytes, or of less than twice that. */
INLINE bool swap_blocks_from(int doublings, struct job job, enum direction direction, bool listed,
                             struct swap swap)
{
    const int least = 1 << doublings;
    if (least > WIDTH || job.shape->size >= 2 * least + (least == WIDTH))
        return false;
    if (least == 2 || job.shape->size == least)
        blocks(job, direction, listed, 2 * doublings, swap);
    else
        blocks(job, direction, listed, 2 * doublings + 1, swap);
    return true;
}

INLINE void swap_blocks(struct job job, enum direction direction, bool listed, struct swap swap)
{
    if (!swap_blocks_from(1, job, direction, listed, swap) &&
        !swap_blocks_from(2, job, direction, listed, swap) &&
        !swap_blocks_from(3, job, direction, listed, swap) &&
        !swap_blocks_from(4, job, direction, listed, swap) &&
        !swap_blocks_from(5, job, direction, listed, swap) &&
        !swap_blocks_from(6, job, direction, listed, swap))
        blocks(job, direction, listed, CLASS_LONG, swap);
}

INLINE void swapped(struct job job, enum direction direction)
{
    const struct swap swap = swap_of(job.shape->element.swap);
    if (job.shape->form == FORM_CONTIG)
        contig(job, direction, swap);
    else if (job.shape->form == FORM_RAGGED)
        ragged(job, direction, swap);
    else if (job.shape->listed)
        swap_blocks(job, direction, true, swap);
    else
        swap_blocks(job, direction, false, swap);
}
