/* The kernel for columns that lie side by side. It goes in tiles, so that each cache line is
 * used whole, and turns each tile in registers where it can. Pack and unpack are the same
 * transposition with the sides exchanged. */

/* Element j of line i of `from` becomes element i of line j of `to`. */
struct matrix {
    char *to, *from;
    int64_t to_stride, from_stride;
    int64_t lines, length; /* of from */
    int64_t size;
};

#if HAS_ZIP
/* Zipping each line with the one half a tile away, log2(n) times over, transposes n lines. */
INLINE void turn_tile(struct matrix m, int64_t i, int64_t j, int size, int width, struct manner how)
{
    const int n = width / size;
    const char *from = m.from + i * m.from_stride + j * size;
    char *to = m.to + j * m.to_stride + i * size;
    vector lines[2][16];
    int now = 0;
#pragma GCC unroll 16
    for (int k = 0; k < n; k++)
        lines[0][k] = load_vector(from + k * m.from_stride, width);
#pragma GCC unroll 4
    for (int round = 1; round < n; round *= 2, now = !now)
#pragma GCC unroll 16
        for (int k = 0; k < n; k++)
            lines[!now][k] = zip(lines[now][k / 2], lines[now][k / 2 + n / 2], size, width, k % 2);
#pragma GCC unroll 16
    for (int k = 0; k < n; k++)
        store_vector(to + k * m.to_stride, lines[now][k], width, how);
}

/* Takes the matrix if its elements have this size and it holds a tile of this width. A last tile
 * that would stick out is moved back, and does some elements again. Tiles of half a cache line go
 * in stacks, which fill the lines that they write before those are evicted. */
INLINE bool turn_in_tiles(struct matrix m, int size, int width, struct manner how)
{
    enum { BAND_BYTES = 128 };
    const int n = width / size, band = BAND_BYTES / size, stack = width == 32 ? band : n;
    if (m.size != size || m.lines < n || m.length < n || (how.swaps && size == 1))
        return false;
    for (int64_t left = 0; left < m.length; left += band)
        for (int64_t top = 0; top < m.lines; top += stack)
            for (int64_t j = left; j < lesser(left + band, m.length); j += n)
                /* Testing for i == 0 lets the C compiler drop this loop from a stack of one. */
                for (int i = 0; i < stack && (i == 0 || top + i < m.lines); i += n)
                    turn_tile(m, lesser(top + i, m.lines - n), lesser(j, m.length - n), size, width,
                              how);
    return true;
}

INLINE bool turn_any_size(struct matrix m, struct manner how)
{
    return (WIDTH > 16 && (turn_in_tiles(m, 4, WIDTH, how) || turn_in_tiles(m, 8, WIDTH, how) ||
                           turn_in_tiles(m, 16, WIDTH, how))) ||
           turn_in_tiles(m, 1, 16, how) || turn_in_tiles(m, 2, 16, how) ||
           turn_in_tiles(m, 4, 16, how) || turn_in_tiles(m, 8, 16, how);
}

static bool turn_in_registers(const struct matrix *m, int swap)
{
    return swap > 1 ? turn_any_size(*m, swapping(swap)) : turn_any_size(*m, PLAINLY);
}
#endif

/* For the other sizes: a few blocks of each row in turn, while their cache lines are at hand. */
INLINE void turn_by_blocks(struct job job, enum direction direction)
{
    enum { TILE_BLOCKS = 128 };
    const kernel_fn kernel = KERNELS.move[direction][job_loop(job)->kernel[direction]];
    if (job.count <= TILE_BLOCKS || job.rows.count == 1) {
        run_kernel(kernel, job);
        return;
    }
    for (int64_t first = 0; first < job.count; first += TILE_BLOCKS)
        for (int64_t row = 0; row < job.rows.count; row++)
            run_kernel(kernel, job_slice(job, row, first, lesser(TILE_BLOCKS, job.count - first)));
}

/* The rows of the job are the columns in memory. */
INLINE void transpose(struct job job, enum direction direction)
{
#if HAS_ZIP
    const int64_t size = job.shape->size, stride = job.shape->stride, row = job.count * size;
    const struct matrix m =
        direction == PACK
            ? (struct matrix){job.packed, job.user, row, stride, job.count, job.rows.count, size}
            : (struct matrix){job.user, job.packed, stride, row, job.rows.count, job.count, size};
    if (turn_in_registers(&m, job.shape->element.swap))
        return;
#endif
    turn_by_blocks(job, direction);
}
