/* Builds one instruction set's table, KERNELS, from the kernel families. The file that includes
 * this one gives the primitives:
 *
 *   WIDTH          the bytes of a register
 *   struct swap    a change of byte order, made by swap_of(element bytes); its `on` is a constant
 *   move()         moves a constant power of two of bytes, up to WIDTH
 *   HAS_ZIP        vector, load_vector(), store_vector() and zip()
 *   HAS_WINDOW     window, load_window(), store_window() and permute(); see isa_traits
 *   HAS_MASKS      windows heed their masks; move_masked(), first_bytes(), bytes_below(),
 *                  compress() and expand() */
#define NO_SWAP ((struct swap){.on = false})

#include "segment/kernels/blocks.h"
#include "segment/kernels/reduce.h"
#include "segment/kernels/transpose.h"
#if HAS_WINDOW
#include "segment/kernels/shuffle.h"
#endif
#if HAS_MASKS
#include "segment/kernels/bitmap.h"
#endif

typedef void (*swapping_fn)(const struct job *job, enum direction direction, struct swap swap);

INLINE void with_swap(swapping_fn family, const struct job *job, enum direction direction)
{
    if (job->element.swap > 1)
        family(job, direction, swap_of(job->element.swap));
    else
        family(job, direction, NO_SWAP);
}

static void move_field(const struct job *job, void *kernels)
{
    ((const kernel_fn *)kernels)[blocks_kernel(job->element)](job);
}

/* clang-format off */
static void pack_contig(const struct job *job)      { with_swap(contig, job, PACK); }
static void unpack_contig(const struct job *job)    { with_swap(contig, job, UNPACK); }
static void pack_blocks(const struct job *job)      { with_swap(blocks, job, PACK); }
static void unpack_blocks(const struct job *job)    { with_swap(blocks, job, UNPACK); }
static void pack_ragged(const struct job *job)      { with_swap(ragged, job, PACK); }
static void unpack_ragged(const struct job *job)    { with_swap(ragged, job, UNPACK); }
static void pack_fields(const struct job *job)      { dloopi_as_blocks(job, move_field, (void *)KERNELS.move[PACK]); }
static void unpack_fields(const struct job *job)    { dloopi_as_blocks(job, move_field, (void *)KERNELS.move[UNPACK]); }
static void pack_transpose(const struct job *job)   { transpose(job, PACK); }
static void unpack_transpose(const struct job *job) { transpose(job, UNPACK); }
#if HAS_WINDOW
static void pack_shuffle(const struct job *job)     { shuffle(job, PACK); }
static void unpack_shuffle(const struct job *job)   { shuffle(job, UNPACK); }
#endif
#if HAS_MASKS
static void pack_bitmap(const struct job *job)      { bitmap(job, PACK); }
static void unpack_bitmap(const struct job *job)    { bitmap(job, UNPACK); }
#endif

const struct kernels KERNELS = {
    .move = {
        [PACK][KERNEL_CONTIG]    = pack_contig,           [UNPACK][KERNEL_CONTIG]    = unpack_contig,
        [PACK][KERNEL_BLOCKS]    = pack_blocks,           [UNPACK][KERNEL_BLOCKS]    = unpack_blocks,
        [PACK][KERNEL_RAGGED]    = pack_ragged,           [UNPACK][KERNEL_RAGGED]    = unpack_ragged,
        [PACK][KERNEL_FIELDS]    = pack_fields,           [UNPACK][KERNEL_FIELDS]    = unpack_fields,
        [PACK][KERNEL_TRANSPOSE] = pack_transpose,        [UNPACK][KERNEL_TRANSPOSE] = unpack_transpose,
        [PACK][KERNEL_CONVERT]   = dloopi_pack_converted, [UNPACK][KERNEL_CONVERT]   = dloopi_unpack_converted,
#if HAS_WINDOW
        [PACK][KERNEL_SHUFFLE]   = pack_shuffle,          [UNPACK][KERNEL_SHUFFLE]   = unpack_shuffle,
#endif
#if HAS_MASKS
        [PACK][KERNEL_BITMAP]    = pack_bitmap,           [UNPACK][KERNEL_BITMAP]    = unpack_bitmap,
#endif
    },
    .reduce = {
        [SCALAR_U8] = reduce_u8, [SCALAR_U16] = reduce_u16, [SCALAR_U32] = reduce_u32, [SCALAR_U64] = reduce_u64,
        [SCALAR_I8] = reduce_i8, [SCALAR_I16] = reduce_i16, [SCALAR_I32] = reduce_i32, [SCALAR_I64] = reduce_i64,
        [SCALAR_F32] = reduce_f32, [SCALAR_F64] = reduce_f64,
    },
};
/* clang-format on */
