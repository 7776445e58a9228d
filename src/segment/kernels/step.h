/* The step of the period and shuffle kernels: load a window, permute its bytes, store it. */

struct step {
    window index;
    uint64_t user_mask, packed_mask;
    int64_t user_offset, packed_offset;
    int slices; /* without masks: a constant, enough for the span of user_mask */
};

INLINE const struct shuffle *shuffle_of(struct job job)
{
    return beyond(job.shape, job_loop(job)->table);
}

INLINE struct step load_step(const struct shuffle_step *step, enum direction direction)
{
    return (struct step){load_window((const char *)step->index[direction], ~UINT64_C(0), WINDOW),
                         step->user_mask,
                         step->packed_mask,
                         step->user_offset,
                         step->packed_offset,
                         WINDOW / SLICE};
}

INLINE int span_of(uint64_t mask)
{
    return 64 - __builtin_clzll(mask);
}

/* Without masks, the last slice is moved back so that it ends at the last byte of the mask. */
INLINE window load_permuted(struct step s, const char *from, uint64_t mask, int width)
{
#if HAS_MASKS
    return permute(load_window(from, mask, width), s.index);
#else
    (void)width;
    window w = {0};
#pragma GCC unroll 3
    for (int k = 0; k < s.slices - 1; k++)
        w = pick(w, from, k * SLICE, s.index);
    return pick(w, from, span_of(mask) - SLICE, s.index);
#endif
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
        store_window(packed, load_permuted(s, user, s.user_mask, WINDOW), s.packed_mask, width);
    else
        store_window(user, load_permuted(s, packed, s.packed_mask, width), s.user_mask, WINDOW);
}

/* A short message would only look up pages beyond its end, so it prefetches itself. */
INLINE int64_t children_ahead(struct job job, const struct shuffle *table)
{
    return job.count * job.rows.count >= table->ahead ? table->ahead : 0;
}

/* Masked moves do not train the processor's prefetcher. */
INLINE void fetch_for_step(const char *user, uintptr_t user_ahead, const char *packed,
                           int64_t packed_ahead)
{
    if (HAS_MASKS) {
        prefetch((uintptr_t)user + user_ahead, 0);
        prefetch((uintptr_t)packed, packed_ahead);
    }
}

#if HAS_MASKS
/* Moves only the step's packed bytes from `from` up to `to`; either may lie outside it. A byte
 * that is taken twice is written for its first place, and read for either. */
INLINE void run_part_of_step(const struct shuffle_step *whole, enum direction direction, char *user,
                             char *packed, int64_t from, int64_t to)
{
    const int low = (int)lesser(greater(from, 0), WINDOW);
    const int high = (int)lesser(greater(to, 0), WINDOW);
    const window places = load_step(whole, UNPACK).index;
    struct step step = load_step(whole, direction);
    step.packed_mask &= first_bytes(high) & ~first_bytes(low);
    step.user_mask &= bytes_below(places, high);
    if (direction == UNPACK && low > 0)
        step.user_mask &= ~bytes_below(places, low);
    run_step(step, direction, user, packed, WINDOW);
}
#endif
