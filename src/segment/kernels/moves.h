/* Moving one run, and runs of many sizes. In all the kernel families, direction, swapping and the
 * like are constants in each inlined copy. */

#define PLAINLY ((struct manner){.swaps = false})
#define QUIETLY ((struct manner){.quiet = true})

#if !HAS_MASKS
/* Never called: the compiler chooses a masked class only where there are masks. */
#define move_masked(...) __builtin_unreachable()
#endif

/* For a run longer than a register. If asked, it prefetches as many bytes from `later` on. */
INLINE void move_long(char *to, const char *from, int64_t size, struct manner how, bool fetch,
                      uintptr_t later)
{
    enum { GROUP = WIDTH < 64 ? 64 : 128 };
    /* After the first move the stores are aligned, unless that would split the swapped elements. */
    int64_t done = WIDTH - (how.swaps ? 0 : (int64_t)((uintptr_t)to % WIDTH));
    move(to, from, WIDTH, how);
    if (fetch)
        prefetch(later, 0);
    for (; done + GROUP < size; done += GROUP)
#pragma GCC unroll 4
        for (int k = 0; k < GROUP; k += WIDTH) {
            if (fetch && k % 64 == 0)
                prefetch(later, done + k);
            move(to + done + k, from + done + k, WIDTH, how);
        }
    if (fetch)
        prefetch(later, size - 1);
#pragma GCC unroll 3
    for (int k = WIDTH; k < GROUP; k += WIDTH)
        if (done + k < size)
            move(to + done + k - WIDTH, from + done + k - WIDTH, WIDTH, how);
    move(to + size - WIDTH, from + size - WIDTH, WIDTH, how);
}

/* From here on, memcpy knows the processor better. On Zen 3 it uses rep movsb for middling sizes,
 * which is many times slower when the two sides lie at nearly the same place in their pages. */
INLINE bool suits_memcpy(int64_t size, struct manner how)
{
    return !how.swaps && size >= (WIDTH == 64 ? 2560 : WIDTH == 32 ? 1 << 20 : 128);
}

/* A constant power of two of bytes, up to two registers. */
INLINE void move_whole(char *to, const char *from, int size, struct manner how)
{
    move(to, from, size > WIDTH ? WIDTH : size, how);
    if (size > WIDTH)
        move(to + WIDTH, from + WIDTH, WIDTH, how);
}

/* Two moves that overlap, for a size from `least` to twice that. Being a multiple of the element's
 * size, it keeps the second move in step with the elements. */
INLINE void move_ends(char *to, const char *from, int64_t size, int least, struct manner how)
{
    move_whole(to, from, least, how);
    move_whole(to + size - least, from + size - least, least, how);
}

/* For a size that changes from one call to the next. A mask spares the branches. */
INLINE void move_any(char *to, const char *from, int64_t size, bool masked, struct manner how)
{
    if (size > 2 * WIDTH && suits_memcpy(size / 2, how)) /* a lone run is likelier in cache */
        copy_lone_run(to, from, size);
    else if (size > 2 * WIDTH)
        move_long(to, from, size, how, false, 0);
    else if (masked && size <= WIDTH)
        move_masked(to, from, size, WIDTH, how);
    else if (size >= WIDTH)
        move_ends(to, from, size, WIDTH, how);
#if WIDTH > 32
    else if (size >= 32)
        move_ends(to, from, size, 32, how);
#endif
#if WIDTH > 16
    else if (size >= 16)
        move_ends(to, from, size, 16, how);
#endif
    else if (size >= 8)
        move_ends(to, from, size, 8, how);
    else if (size >= 4)
        move_ends(to, from, size, 4, how);
    else if (size >= 2)
        move_ends(to, from, size, 2, how);
    else
        *to = *from;
}

INLINE void contig(struct job job, enum direction direction, struct manner how)
{
    move_any(destination(direction, job.user, job.packed), source(direction, job.user, job.packed),
             job.count * job.shape->size, false, how);
}

/* most is a register's worth of bytes that no run exceeds, or 0. Without masks, all of those are
 * packed while they stay within the row, and the next run overwrites the excess. */
INLINE void ragged_within(int most, struct job job, enum direction direction, struct manner how)
{
    const int32_t *const starts = job_starts(job);
    char *packed = job.packed;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *const user = job.user + row * job.rows.stride;
        const int32_t last_start = starts[job.count] - most;
        for (int64_t i = 0; i < job.count; i++) {
            const int64_t size = starts[i + 1] - starts[i];
            char *const run = user + job.offsets[i];
            char *to = destination(direction, run, packed);
            const char *from = source(direction, run, packed);
            if (most && HAS_MASKS)
                move_masked(to, from, size, most, how);
            else if (most && __builtin_expect(starts[i] <= last_start, true))
                move_whole(to, from, most, how);
            else
                move_any(to, from, size, HAS_MASKS, how);
            packed += size;
        }
    }
}

INLINE void ragged(struct job job, enum direction direction, struct manner how)
{
    const int64_t bound =
        HAS_MASKS || (WINDOW && direction == PACK) ? job_loop(job)->run_bound : UINT8_MAX;
    if (HAS_MASKS && bound <= 16)
        ragged_within(16, job, direction, how);
    else if (bound <= 32)
        ragged_within(32, job, direction, how);
    else
        ragged_within(0, job, direction, how);
}
