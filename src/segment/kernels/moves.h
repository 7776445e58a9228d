/* Moving one run, and runs of many sizes. In all the kernel families, direction, swapping and the
 * like are constants in each inlined copy. */

#define NO_SWAP ((struct swap){.on = false})

#if !HAS_MASKS
/* Never called: the compiler chooses a masked class only where there are masks. */
#define move_masked(...) __builtin_unreachable()
#endif

/* For a run longer than a register. If asked, it prefetches as many bytes from `later` on. */
INLINE void move_long(char *to, const char *from, int64_t size, struct swap swap, bool fetch,
                      uintptr_t later)
{
    enum { GROUP = WIDTH < 64 ? 64 : 128 };
    /* After the first move the stores are aligned, unless that would split the swapped elements. */
    int64_t done = WIDTH - (swap.on ? 0 : (int64_t)((uintptr_t)to % WIDTH));
    move(to, from, WIDTH, swap);
    if (fetch)
        prefetch(later, 0);
    for (; done + GROUP < size; done += GROUP)
#pragma GCC unroll 4
        for (int k = 0; k < GROUP; k += WIDTH) {
            if (fetch && k % 64 == 0)
                prefetch(later, done + k);
            move(to + done + k, from + done + k, WIDTH, swap);
        }
    if (fetch)
        prefetch(later, size - 1);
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

/* For a size that changes from one call to the next. A mask spares the branches. */
INLINE void move_any(char *to, const char *from, int64_t size, bool masked, struct swap swap)
{
    if (size > 2 * WIDTH && suits_memcpy(size / 2, swap)) /* a lone run is likelier in cache */
        memcpy(to, from, (size_t)size);
    else if (size > 2 * WIDTH)
        move_long(to, from, size, swap, false, 0);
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

INLINE char *destination(enum direction direction, char *user, char *packed)
{
    return direction == PACK ? packed : user;
}

INLINE const char *source(enum direction direction, const char *user, const char *packed)
{
    return direction == PACK ? user : packed;
}

INLINE void contig(struct job job, enum direction direction, struct swap swap)
{
    move_any(destination(direction, job.user, job.packed), source(direction, job.user, job.packed),
             job.count * job.shape->size, false, swap);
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
            move_any(destination(direction, run, packed), source(direction, run, packed), size,
                     HAS_MASKS, swap);
            packed += size;
        }
    }
}
