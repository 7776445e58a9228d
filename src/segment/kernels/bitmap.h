/* The kernel for dense ascending lists: each cache line of the user's buffer is compressed or
 * expanded under its 64 bits of the bitmap. */

INLINE char *move_line(enum direction direction, char *line, char *packed, uint64_t mask)
{
    const int bytes = __builtin_popcountll(mask);
    if (direction == PACK)
        store_window(packed, compress(load_window(line, mask, 64), mask), first_bytes(bytes), 64);
    else
        store_window(line, expand(load_window(packed, first_bytes(bytes), 64), mask), mask, 64);
    return packed + bytes;
}

/* The 64 bits that begin `shift` bits into word[0]. */
INLINE uint64_t bits_at(const uint64_t *word, unsigned shift)
{
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}

/* Moves the taken bytes at the offsets from `from` to `last`. */
INLINE char *move_lines(const uint64_t *words, enum direction direction, char *user, char *packed,
                        int64_t from, int64_t last)
{
    enum { AHEAD_BYTES = 2048 };
    const unsigned skipped = (uintptr_t)(user + from) % 64;
    const uint64_t bit = (uint64_t)(BITMAP_MARGIN + from - skipped), span = last - from + skipped;
    const uint64_t *word = words + bit / 64, *const last_word = word + span / 64;
    const int64_t ahead = span >= AHEAD_BYTES ? AHEAD_BYTES : 0;
    char *line = address((uintptr_t)user, from - skipped);
    uint64_t mask = bits_at(word, bit % 64) & ~UINT64_C(0) << skipped;
    for (; word < last_word; line += 64, mask = bits_at(++word, bit % 64)) {
        prefetch((uintptr_t)line, ahead);
        prefetch((uintptr_t)packed, ahead);
        packed = move_line(direction, line, packed, mask);
    }
    return move_line(direction, line, packed, mask & first_bytes((int)(span % 64) + 1));
}

INLINE void bitmap(struct job job, enum direction direction)
{
    const uint64_t *words = beyond(job.shape, job_loop(job)->table);
    const int64_t n = job.count - 1;
    const int64_t last_size = job.shape->form == FORM_RAGGED
                                  ? job_starts(job)[n + 1] - job_starts(job)[n]
                                  : job.shape->size;
    for (int64_t row = 0; row < job.rows.count; row++)
        job.packed = move_lines(words, direction, job.user + row * job.rows.stride, job.packed,
                                job.offsets[0], job.offsets[n] + last_size - 1);
}
