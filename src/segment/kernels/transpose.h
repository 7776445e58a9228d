/* The kernel for columns that lie side by side. It goes in tiles, so that each cache line is
 * used whole, and turns each tile in registers where it can. Pack and unpack are the same
 * transposition with the sides exchanged. */

/* Element j of line i of `from` becomes element i of line j of `to`. */
struct matrix {
    char *to, *from;
    int64_t to_stride, from_stride;
    int64_t lines, length; /* of from */
};

INLINE int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

#if HAS_ZIP
/* Zipping each line with the one half a tile away, log2(n) times over, transposes n lines. */
INLINE void turn_tile(const struct matrix *m, int64_t i, int64_t j, int size, struct swap swap)
{
    const int n = WIDTH / size;
    const char *from = m->from + i * m->from_stride + j * size;
    char *to = m->to + j * m->to_stride + i * size;
    vector lines[2][WIDTH / 4];
    int now = 0;
#pragma GCC unroll 16
    for (int k = 0; k < n; k++)
        lines[0][k] = load_vector(from + k * m->from_stride);
#pragma GCC unroll 4
    for (int round = 1; round < n; round *= 2, now = !now)
#pragma GCC unroll 16
        for (int k = 0; k < n; k++)
            lines[!now][k] = zip(lines[now][k / 2], lines[now][k / 2 + n / 2], size, k % 2);
#pragma GCC unroll 16
    for (int k = 0; k < n; k++)
        store_vector(to + k * m->to_stride, lines[now][k], swap);
}

/* A last tile that would stick out is moved back, and does some elements again. */
INLINE bool turn_in_registers(const struct matrix m, int size, struct swap swap)
{
    const int n = WIDTH / size, band = 128 / size;
    if (m.lines < n || m.length < n)
        return false;
    for (int64_t left = 0; left < m.length; left += band)
        for (int64_t i = 0; i < m.lines; i += n)
            for (int64_t j = left; j < smaller(left + band, m.length); j += n)
                turn_tile(&m, smaller(i, m.lines - n), smaller(j, m.length - n), size, swap);
    return true;
}
#endif

/* For the other sizes: bands of a few columns, a row of each at a time, by the blocks kernel. */
static void turn_by_blocks(const struct job *job, const struct loop *column,
                           enum direction direction)
{
    enum { TILE_ROWS = 32 };
    const int64_t size = column->child_size;
    struct job tile = run_job(NULL, NULL, size, column->element);
    for (int64_t top = 0; top < column->count; top += TILE_ROWS)
        for (int64_t j = 0; j < job->count; j++) {
            tile.user = job->user + j * size + top * column->stride;
            tile.packed = job->packed + j * column->size + top * size;
            tile.count = smaller(TILE_ROWS, column->count - top);
            tile.stride = column->stride;
            KERNELS.move[direction][KERNEL_BLOCKS](&tile);
        }
}

INLINE bool turn(const struct job *job, const struct loop *column, enum direction direction,
                 struct swap swap)
{
#if HAS_ZIP
    const struct matrix m = direction == PACK
                                ? (struct matrix){job->packed,    job->user,     column->size,
                                                  column->stride, column->count, job->count}
                                : (struct matrix){job->user,    job->packed, column->stride,
                                                  column->size, job->count,  column->count};
    return (column->child_size == 4 && turn_in_registers(m, 4, swap)) ||
           (column->child_size == 8 && turn_in_registers(m, 8, swap)) ||
           (column->child_size == 16 && turn_in_registers(m, 16, swap));
#else
    (void)job, (void)column, (void)direction, (void)swap;
    return false;
#endif
}

static void transpose(const struct job *job, enum direction direction)
{
    const struct loop *column = child_loop(job->loop, 0);
    for (int64_t r = 0; r < job->rows; r++) {
        const struct job row = job_slice(job, r, 0, job->count);
        if (column->element.swap > 1 ? turn(&row, column, direction, swap_of(column->element.swap))
                                     : turn(&row, column, direction, NO_SWAP))
            continue;
        if (row.count > 1 && column->kernel[direction] == KERNEL_BLOCKS) {
            turn_by_blocks(&row, column, direction);
            continue;
        }
        const struct piece columns = rows_of(job->loop, 0, 0, row.count);
        const struct job each = job_for(&columns, (uintptr_t)row.user, row.packed);
        KERNELS.move[direction][column->kernel[direction]](&each);
    }
}
