/* The kernels that move runs: one, many of one size, and many of many sizes. Direction, listing,
 * swapping and the size class are constants in each inlined copy. */

#if !HAS_MASKS
/* Never called: the compiler chooses a masked class only where there are masks. */
#define move_masked(...) __builtin_unreachable()
#endif

/* Prefetches as many bytes from `later` on, unless that is NULL. */
INLINE void move_long(char *to, const char *from, int64_t size, struct swap swap, const char *later)
{
    enum { GROUP = WIDTH < 64 ? 64 : 128 };
    /* After the first move the stores are aligned, unless that would split the swapped elements. */
    int64_t done = WIDTH - (swap.on ? 0 : (int64_t)((uintptr_t)to % WIDTH));
    move(to, from, WIDTH, swap);
    if (later)
        __builtin_prefetch(later);
    for (; done + GROUP < size; done += GROUP)
#pragma GCC unroll 4
        for (int k = 0; k < GROUP; k += WIDTH) {
            if (later && k % 64 == 0)
                __builtin_prefetch(later + done + k);
            move(to + done + k, from + done + k, WIDTH, swap);
        }
    if (later)
        __builtin_prefetch(later + size - 1);
#pragma GCC unroll 3
    for (int k = WIDTH; k < GROUP; k += WIDTH)
        if (done + k < size)
            move(to + done + k - WIDTH, from + done + k - WIDTH, WIDTH, swap);
    move(to + size - WIDTH, from + size - WIDTH, WIDTH, swap);
}

/* From here on, memcpy knows the processor better. */
INLINE bool suits_memcpy(int64_t size, struct swap swap)
{
    return !swap.on && size >= (WIDTH == 64 ? 2560 : 8 * WIDTH);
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
    else if (class % 2)
        move_ends(to, from, size, least, swap);
    else
        move(to, from, least, swap);
}

/* For a size that changes from one call to the next. A mask spares the branches. */
INLINE void move_any(char *to, const char *from, int64_t size, bool masked, struct swap swap)
{
    if (size > 2 * WIDTH && suits_memcpy(size / 2, swap))
        memcpy(to, from, (size_t)size);
    else if (size > 2 * WIDTH)
        move_long(to, from, size, swap, NULL);
    else if (size >= WIDTH + masked)
        move_ends(to, from, size, WIDTH, swap);
    else if (masked)
        move_masked(to, from, size, WIDTH, swap);
    else if (WIDTH > 32 && size >= 32)
        move_ends(to, from, size, 32, swap);
    else if (WIDTH > 16 && size >= 16)
        move_ends(to, from, size, 16, swap);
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

INLINE void move_block(char *user, char *packed, int64_t size, enum direction direction, int class,
                       struct swap swap)
{
    move_classed(direction == PACK ? packed : user, direction == PACK ? user : packed, size, class,
                 swap);
}

/* The loops compare pointers, since a trip count would cost a small message its multiplications. */
INLINE void short_blocks(struct job job, enum direction direction, bool listed, int class,
                         struct swap swap)
{
    enum { GROUP = 4 };
    const int64_t stride = job.shape->stride, size = job.shape->size, step = job.shape->step;
    uintptr_t packed = (uintptr_t)job.packed, row = (uintptr_t)job.user;
    do {
        const uintptr_t end = packed + job.count * step;
        const int32_t *offsets = job.offsets;
        uintptr_t user = row;
        for (; packed + (GROUP - 1) * step < end; packed += GROUP * step) {
#pragma GCC unroll 4
            for (int k = 0; k < GROUP; k++)
                move_block(address(user, listed ? offsets[k] : k * stride),
                           address(packed, k * step), size, direction, class, swap);
            offsets += listed ? GROUP : 0;
            user += listed ? 0 : GROUP * (uintptr_t)stride;
        }
        for (; packed < end; packed += step, user += stride)
            move_block(address(user, listed ? *offsets++ : 0), address(packed, 0), size, direction,
                       class, swap);
        row += job.rows.stride;
    } while (--job.rows.count > 0);
}

/* In a large message the processor cannot foresee the jump to the next block: fetch ahead. */
INLINE void long_blocks(struct job job, enum direction direction, struct swap swap, bool library,
                        bool ahead)
{
    const struct shape shape = *job.shape;
    char *packed = job.packed;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *const base = job.user + row * job.rows.stride;
        for (int64_t i = 0; i < job.count; i++, packed += shape.step) {
            char *user = base + (shape.listed ? job.offsets[i] : i * shape.stride);
            char *to = direction == PACK ? packed : user, *from = direction == PACK ? user : packed;
            const int64_t next = i + shape.ahead;
            const char *later =
                !ahead ? NULL
                       : address((uintptr_t)base,
                                 shape.listed ? job.offsets[smaller(next, job.count - 1)]
                                 : next < job.count || job.rows.count == 1
                                     ? next * shape.stride
                                     : job.rows.stride + (next - job.count) * shape.stride);
            if (ahead && !later)
                __builtin_unreachable();
            if (library)
                memcpy(to, from, (size_t)shape.size);
            else
                move_long(to, from, shape.size, swap, later);
        }
    }
}

INLINE void blocks(struct job job, enum direction direction, bool listed, int class,
                   struct swap swap)
{
    if (!is_long(class))
        short_blocks(job, direction, listed, class, swap);
    else if (suits_memcpy(job.shape->size, swap))
        long_blocks(job, direction, swap, true, false);
    else if (job.shape->ahead)
        long_blocks(job, direction, swap, false, true);
    else
        long_blocks(job, direction, swap, false, false);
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
                     HAS_MASKS, swap);
            packed += size;
        }
    }
}

INLINE void contig(struct job job, enum direction direction, struct swap swap)
{
    const struct sides s = sides_of(job, direction);
    move_any(s.to, s.from, job.count * job.shape->size, false, swap);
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
