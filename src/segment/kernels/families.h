/* Builds one instruction set's table, KERNELS, from the kernel families. The file that includes
 * this one gives the primitives:
 *
 * - WIDTH: the bytes of a register.
 * - move(): moves a constant power of two of bytes, up to WIDTH.
 * - struct manner: how to move. swapping(element bytes) sets its constant `swaps`. With masks, its
 *   constant `quiet` asks for moves that the processor's prefetcher ignores.
 * - HAS_STREAMS: stream_line() copies to an aligned cache line without fetching or keeping it, and
 *   end_streams() puts those stores before any later ones.
 * - HAS_ZIP: there are vector, load_vector(), store_vector() and zip().
 * - WINDOW: 0, or the bytes of a window, with load_window() and store_window(). Without masks there
 *   is also pick(w, from, first, index), which fills in the bytes of w, 0 so far, whose index lies
 *   in the slice at from + first.
 * - HAS_MASKS: windows heed their masks and widths, and there are permute(), move_masked(),
 *   first_bytes(), bytes_below(), compress() and expand().
 *
 * zip(a, b, size, width, high) takes in turn the elements of the low or high halves of a and b.
 * WINDOW and HAS_MASKS must agree with the level's isa_traits. */
#include "segment/kernels/stream.h"

#include "segment/kernels/moves.h"

#include "segment/kernels/blocks.h"
#include "segment/kernels/fields.h"
#include "segment/kernels/paced.h"
#include "segment/kernels/reduce.h"
#include "segment/kernels/swapped.h"
#include "segment/kernels/transpose.h"
#if WINDOW
#include "segment/kernels/step.h"

#include "segment/kernels/period.h"
#endif
#if HAS_MASKS
#include "segment/kernels/bitmap.h"
#include "segment/kernels/shuffle.h"
#endif

INLINE void move_field(const struct job *job, void *kernels)
{
    run_kernel(((const kernel_fn *)kernels)[job->shape->simple_kernel], *job);
}

INLINE void fields(struct job job, enum direction direction)
{
    fields_as_blocks(job, move_field, (void *)KERNELS.move[direction]);
}

INLINE void converted(struct job job, enum direction direction)
{
    dloopi_as_blocks(&job, direction == PACK ? dloopi_pack_converted : dloopi_unpack_converted,
                     NULL);
}

/* clang-format off */
/* Both directions of a kernel, and their places in the table. */
#define BOTH(name, family, ...) \
    static KERNEL(pack_##name, family(job, PACK, ##__VA_ARGS__)) \
    static KERNEL(unpack_##name, family(job, UNPACK, ##__VA_ARGS__))
#define ENTRIES(id, name) [PACK][id] = pack_##name, [UNPACK][id] = unpack_##name

#define CLASS(class) \
    BOTH(strided_##class, blocks, false, class, PLAINLY) \
    BOTH(listed_##class, blocks, true, class, PLAINLY)
#define CLASS_ENTRIES(class) \
    ENTRIES(KERNEL_STRIDED + (class), strided_##class), \
    ENTRIES(KERNEL_LISTED + (class), listed_##class)

#define QUIET(class) BOTH(quiet_##class, blocks, false, class, QUIETLY)
#define QUIET_ENTRIES(class) ENTRIES(KERNEL_QUIET + (class), quiet_##class)

/* Long blocks have a function of their own, so that short ones need not save their registers. */
#define REDUCE_WITH(loops, name, scalar, bytes, op) \
    int name(char *to, const char *from, int64_t count, int64_t size, int64_t to_stride, \
             int64_t from_stride) \
    { \
        const struct operation o = {SCALAR_##scalar, bytes, DLOOP_OP_##op}; \
        const struct sides s = {to, from, count, size, to_stride, from_stride}; \
        return loops; \
    }
#define REDUCER(scalar, bytes, op) \
    __attribute__((noinline)) static \
    REDUCE_WITH(combine_blocks(o, s, CLASS_LONG), long_##scalar##_##op, scalar, bytes, op) \
    static REDUCE_WITH(reduce(o, s, long_##scalar##_##op), reduce_##scalar##_##op, scalar, bytes, op)

EACH_REDUCER(REDUCER)
BOTH(contig, contig, PLAINLY) BOTH(ragged, ragged, PLAINLY) BOTH(fields, fields)
BOTH(transpose, transpose) BOTH(swapped, swapped) BOTH(converted, converted)
static KERNEL(unpack_paced, paced(job))
CLASS(0) CLASS(2) CLASS(3) CLASS(4) CLASS(5) CLASS(6) CLASS(7) CLASS(8) CLASS(9) CLASS(10) CLASS(11)
CLASS(12) CLASS(13) CLASS(CLASS_LONG)
#if WINDOW
BOTH(period, period, rows)
#endif
#if HAS_MASKS
BOTH(shuffle, shuffle) BOTH(bitmap, bitmap) CLASS(CLASS_MASKED)
BOTH(quiet_ragged, ragged, QUIETLY) QUIET(9) QUIET(10) QUIET(11) QUIET(12) QUIET(13)
#endif

const struct kernels KERNELS = {
    .move = {
        ENTRIES(KERNEL_CONTIG, contig), ENTRIES(KERNEL_RAGGED, ragged),
        ENTRIES(KERNEL_FIELDS, fields), ENTRIES(KERNEL_TRANSPOSE, transpose),
        ENTRIES(KERNEL_SWAP, swapped), ENTRIES(KERNEL_CONVERT, converted),
        [UNPACK][KERNEL_PACED] = unpack_paced,
        CLASS_ENTRIES(0), CLASS_ENTRIES(2), CLASS_ENTRIES(3), CLASS_ENTRIES(4), CLASS_ENTRIES(5),
        CLASS_ENTRIES(6), CLASS_ENTRIES(7), CLASS_ENTRIES(8), CLASS_ENTRIES(9), CLASS_ENTRIES(10),
        CLASS_ENTRIES(11), CLASS_ENTRIES(12), CLASS_ENTRIES(13), CLASS_ENTRIES(CLASS_LONG),
#if WINDOW
        ENTRIES(KERNEL_PERIOD, period),
#endif
#if HAS_MASKS
        ENTRIES(KERNEL_SHUFFLE, shuffle), ENTRIES(KERNEL_BITMAP, bitmap), CLASS_ENTRIES(CLASS_MASKED),
        ENTRIES(KERNEL_QUIET_RAGGED, quiet_ragged), QUIET_ENTRIES(9), QUIET_ENTRIES(10),
        QUIET_ENTRIES(11), QUIET_ENTRIES(12), QUIET_ENTRIES(13),
#endif
    },
#if HAS_MASKS
    .move_part = shuffle_part,
#endif
    .reduce = {REDUCER_TABLE},
};
/* clang-format on */
