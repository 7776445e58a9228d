/* The kernels for runs of one size, strided or listed: one for each size class. */

INLINE bool is_long(int class)
{
    return class == CLASS_LONG || (class != CLASS_MASKED && 1 << class / 2 > 2 * WIDTH);
}

INLINE void move_block(char *user, char *packed, int64_t size, enum direction direction, int class,
                       struct manner how)
{
    char *to = destination(direction, user, packed);
    const char *from = source(direction, user, packed);
    if (class == CLASS_MASKED)
        move_masked(to, from, size, 16, how);
    else if (class % 2)
        move_ends(to, from, size, 1 << class / 2, how);
    else
        move_whole(to, from, 1 << class / 2, how);
}

/* The loops compare pointers, since a trip count would cost a small message its multiplications.
 * The C compiler would turn the leap into four additions in a chain, and so a cycle for each block.
 */
INLINE void short_blocks(struct job job, enum direction direction, bool listed, int class,
                         struct manner how)
{
    enum { GROUP = 4 };
    const bool grouped = !how.swaps || WINDOW > 0; /* a swap in plain C is long enough as it is */
    const int64_t stride = job.shape->stride, size = job.shape->size, step = job.shape->step;
    const uintptr_t leap = unknown_to_compiler(GROUP * (uintptr_t)stride);
    uintptr_t packed = (uintptr_t)job.packed, row = (uintptr_t)job.user;
    do {
        const uintptr_t end = packed + job.count * step;
        const int32_t *offsets = job.offsets;
        uintptr_t user = row;
        for (; grouped && packed + (GROUP - 1) * step < end; packed += GROUP * step) {
#pragma GCC unroll 4
            for (int k = 0; k < GROUP; k++)
                move_block(address(user, listed ? offsets[k] : k * stride),
                           address(packed, k * step), size, direction, class, how);
            if (listed)
                offsets += GROUP;
            user += listed ? 0 : leap;
        }
        for (; packed < end; packed += step, user += stride)
            move_block(address(user, listed ? *offsets++ : 0), address(packed, 0), size, direction,
                       class, how);
        row += job.rows.stride;
    } while (--job.rows.count > 0);
}

/* The offset in its row of a block that comes a little after block i, maybe in the next row. */
INLINE uintptr_t offset_ahead(struct job job, struct shape shape, int64_t i)
{
    const int64_t later = i + shape.ahead;
    if (shape.listed)
        return (uintptr_t)job.offsets[lesser(later, job.count - 1)];
    if (later < job.count || job.rows.count == 1)
        return (uintptr_t)later * (uintptr_t)shape.stride;
    return (uintptr_t)job.rows.stride + (uintptr_t)(later - job.count) * (uintptr_t)shape.stride;
}

/* Beyond the first-level cache, the processor cannot foresee the jump to the next block. */
enum long_way { BY_MEMCPY, BY_REGISTERS, FETCHING_AHEAD, STREAMING };

INLINE void long_blocks(struct job job, enum direction direction, enum long_way way,
                        struct manner how)
{
    const struct shape shape = *job.shape;
    char *packed = job.packed;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *const base = job.user + row * job.rows.stride;
        for (int64_t i = 0; i < job.count; i++, packed += shape.step) {
            char *user = base + (shape.listed ? job.offsets[i] : i * shape.stride);
            char *to = destination(direction, user, packed);
            const char *from = source(direction, user, packed);
            const uintptr_t later = (uintptr_t)base + offset_ahead(job, shape, i);
            if (way == BY_MEMCPY)
                memcpy(to, from, (size_t)shape.size);
            else if (way == STREAMING)
                stream_run(to, from, shape.size,
                           direction == PACK && shape.ahead > 1 ? later : (uintptr_t)from);
            else
                move_long(to, from, shape.size, how, way == FETCHING_AHEAD, later);
        }
    }
    if (way == STREAMING)
        end_streams();
}

INLINE void blocks(struct job job, enum direction direction, bool listed, int class,
                   struct manner how)
{
    if (!is_long(class))
        short_blocks(job, direction, listed, class, how);
    else if (!how.swaps && suits_streaming(job.shape->size, job.count * job.rows.count))
        long_blocks(job, direction, STREAMING, how);
    else if (suits_memcpy(job.shape->size, how))
        long_blocks(job, direction, BY_MEMCPY, how);
    else if (job.shape->ahead)
        long_blocks(job, direction, FETCHING_AHEAD, how);
    else
        long_blocks(job, direction, BY_REGISTERS, how);
}
