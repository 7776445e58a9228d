/* The kernels that move runs: one, many of one size, many of many sizes, and a record's fields.
 * Direction, listing, swapping and the size class are constants in each inlined copy. */

/* How to move a run whose size is more than `least` bytes and at most twice that, or exactly it.
 * least is a power of two; 0 stands for a run longer than two registers. */
struct size_class {
    int least;
    bool exact;
};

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

/* An odd size takes one masked move, or two that overlap. Being a multiple of the element's
 * size, it keeps the second move in step with the elements. */
INLINE void move_classed(char *to, const char *from, int64_t size, struct size_class class,
                         struct swap swap)
{
    if (class.least == 0) {
        move_long(to, from, size, swap);
#if HAS_MASKS
    } else if (!class.exact && class.least < WIDTH) {
        move_masked(to, from, size, 2 * class.least, swap);
#endif
    } else {
        move(to, from, class.least, swap);
        if (!class.exact)
            move(to + size - class.least, from + size - class.least, class.least, swap);
    }
}

/* For a size that changes from one call to the next. */
INLINE void move_any(char *to, const char *from, int64_t size, struct swap swap)
{
    if (size > 2 * WIDTH)
        move_long(to, from, size, swap);
    else if (size > WIDTH)
        move_classed(to, from, size, (struct size_class){WIDTH, false}, swap);
    else if (HAS_MASKS || size >= WIDTH / 2)
        move_classed(to, from, size, (struct size_class){WIDTH / 2, false}, swap);
    else if (size >= 8)
        move_classed(to, from, size, (struct size_class){8, false}, swap);
    else if (size >= 4)
        move_classed(to, from, size, (struct size_class){4, false}, swap);
    else if (size >= 2)
        move_classed(to, from, size, (struct size_class){2, false}, swap);
    else
        *to = *from;
}

/* Both sides of a job of blocks; the one that is listed has no stride. */
struct sides {
    char *to, *from;
    int64_t to_stride, from_stride, to_row_stride, from_row_stride;
};

INLINE struct sides sides_of(const struct job *job, enum direction direction)
{
    const int64_t packed_row = job->count * job->step;
    if (direction == PACK)
        return (struct sides){job->packed, job->user,  job->step,
                              job->stride, packed_row, job->row_stride};
    return (struct sides){job->user, job->packed,     job->stride,
                          job->step, job->row_stride, packed_row};
}

INLINE void move_rows(const struct job *job, enum direction direction, bool listed,
                      struct size_class class, struct swap swap)
{
    const struct sides s = sides_of(job, direction);
    const int32_t *const offsets = job->offsets;
    const int64_t rows = job->rows, count = job->count, size = job->size;
    for (int64_t row = 0; row < rows; row++) {
        char *to = s.to + row * s.to_row_stride, *from = s.from + row * s.from_row_stride;
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; i++)
            move_classed(to + (listed && direction == UNPACK ? offsets[i] : i * s.to_stride),
                         from + (listed && direction == PACK ? offsets[i] : i * s.from_stride),
                         size, class, swap);
    }
}

/* Takes the job if its size is in the classes that begin at least. */
INLINE bool move_sizes_from(int least, const struct job *job, enum direction direction, bool listed,
                            struct swap swap)
{
    if (least > WIDTH || job->size >= 2 * least + (least == WIDTH))
        return false;
    if (least == 1 || job->size == least)
        move_rows(job, direction, listed, (struct size_class){least, true}, swap);
    else
        move_rows(job, direction, listed, (struct size_class){least, false}, swap);
    return true;
}

INLINE void move_by_size(const struct job *job, enum direction direction, bool listed,
                         struct swap swap)
{
    if (!move_sizes_from(1, job, direction, listed, swap) &&
        !move_sizes_from(2, job, direction, listed, swap) &&
        !move_sizes_from(4, job, direction, listed, swap) &&
        !move_sizes_from(8, job, direction, listed, swap) &&
        !move_sizes_from(16, job, direction, listed, swap) &&
        !move_sizes_from(32, job, direction, listed, swap) &&
        !move_sizes_from(64, job, direction, listed, swap))
        move_rows(job, direction, listed, (struct size_class){0, false}, swap);
}

INLINE void blocks(const struct job *job, enum direction direction, struct swap swap)
{
    if (job->offsets)
        move_by_size(job, direction, true, swap);
    else
        move_by_size(job, direction, false, swap);
}

INLINE void ragged(const struct job *job, enum direction direction, struct swap swap)
{
    const int32_t *const offsets = job->offsets, *const starts = job->starts;
    const int64_t count = job->count;
    char *packed = job->packed;
    for (int64_t row = 0; row < job->rows; row++) {
        char *const user = job->user + row * job->row_stride;
        for (int64_t i = 0; i < count; i++) {
            const int64_t size = starts[i + 1] - starts[i];
            char *const run = user + offsets[i];
            move_any(direction == PACK ? packed : run, direction == PACK ? run : packed, size,
                     swap);
            packed += size;
        }
    }
}

INLINE void contig(const struct job *job, enum direction direction, struct swap swap)
{
    enum { LIBRARY_BYTES = 8192 }; /* from here on memcpy knows the processor better */
    const struct sides s = sides_of(job, direction);
    if (!swap.on && job->size >= LIBRARY_BYTES)
        memcpy(s.to, s.from, (size_t)job->size);
    else
        move_any(s.to, s.from, job->size, swap);
}
