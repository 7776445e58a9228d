/* The constructors that are one level of blocks. Those of arrays are in array.c. */
#include "dataloop/build.h"

/* Starts a type that has a single old type. */
static int start(dloop_combiner combiner, const struct integers stretches[], int stretch_count,
                 const dloop_type *old, dloop_type **out, dloop_type **type)
{
    return dloopi_start(&(struct call){combiner, stretches, stretch_count, &old, 1, 1, 0, NULL},
                        out, type);
}

static int make_strided(dloop_combiner combiner, const int64_t *arguments, int64_t argument_count,
                        int64_t count, int64_t length, int64_t stride, const dloop_type *old,
                        dloop_type **out)
{
    dloop_type *type;
    int error = start(combiner, &(struct integers){arguments, argument_count}, 1, old, out, &type);
    if (error)
        return error;
    type->blocks =
        (struct blocks){.count = count, .length = length, .stride = stride, .child = old};
    return dloopi_finish(type, dloopi_measure(type), out);
}

int dloop_type_contiguous(int64_t count, const dloop_type *old, dloop_type **out)
{
    return make_strided(DLOOP_COMBINER_CONTIGUOUS, &count, 1, 1, count, 0, old, out);
}

int dloop_type_dup(const dloop_type *old, dloop_type **out)
{
    return make_strided(DLOOP_COMBINER_DUP, NULL, 0, 1, 1, 0, old, out);
}

int dloop_type_vector(int64_t count, int64_t blocklen, int64_t stride, const dloop_type *old,
                      dloop_type **out)
{
    if (!old)
        return DLOOP_ERR_ARG;
    int64_t bytes = 0;
    bool stride_counts = count > 1 && blocklen > 0 && (old->size || old->marked);
    if (stride_counts && __builtin_mul_overflow(stride, old->extent, &bytes))
        return DLOOP_ERR_OVERFLOW;
    return make_strided(DLOOP_COMBINER_VECTOR, (int64_t[]){count, blocklen, stride}, 3, count,
                        blocklen, bytes, old, out);
}

int dloop_type_hvector(int64_t count, int64_t blocklen, int64_t stride, const dloop_type *old,
                       dloop_type **out)
{
    return make_strided(DLOOP_COMBINER_HVECTOR, (int64_t[]){count, blocklen, stride}, 3, count,
                        blocklen, stride, old, out);
}

/* lengths is one length for all blocks in the _block forms, and a list in the others. */
static int make_indexed(dloop_combiner combiner, int64_t count, const int64_t *lengths,
                        const int64_t *displacements, const dloop_type *old, dloop_type **out)
{
    bool listed = combiner == DLOOP_COMBINER_INDEXED || combiner == DLOOP_COMBINER_HINDEXED;
    bool scaled = combiner == DLOOP_COMBINER_INDEXED || combiner == DLOOP_COMBINER_INDEXED_BLOCK;
    int64_t length_count = listed ? count : 1;
    struct integers stretches[] = {{&count, 1}, {lengths, length_count}, {displacements, count}};
    dloop_type *type;
    int error = start(combiner, stretches, 3, old, out, &type);
    if (error)
        return error;
    const int64_t *copy = type->contents.integers + 1;
    type->blocks = (struct blocks){.count = count,
                                   .length = listed ? 0 : *lengths,
                                   .lengths = listed ? copy : NULL,
                                   .displacements = copy + length_count,
                                   .unit = scaled ? old->extent : 1,
                                   .child = old};
    return dloopi_finish(type, dloopi_measure(type), out);
}

int dloop_type_indexed(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                       const dloop_type *old, dloop_type **out)
{
    return make_indexed(DLOOP_COMBINER_INDEXED, count, blocklens, displacements, old, out);
}

int dloop_type_hindexed(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                        const dloop_type *old, dloop_type **out)
{
    return make_indexed(DLOOP_COMBINER_HINDEXED, count, blocklens, displacements, old, out);
}

int dloop_type_indexed_block(int64_t count, int64_t blocklen, const int64_t displacements[],
                             const dloop_type *old, dloop_type **out)
{
    return make_indexed(DLOOP_COMBINER_INDEXED_BLOCK, count, &blocklen, displacements, old, out);
}

int dloop_type_hindexed_block(int64_t count, int64_t blocklen, const int64_t displacements[],
                              const dloop_type *old, dloop_type **out)
{
    return make_indexed(DLOOP_COMBINER_HINDEXED_BLOCK, count, &blocklen, displacements, old, out);
}

static int make_struct(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                       const dloop_type *const types[], const dloop_allocator *allocator,
                       dloop_type **out)
{
    struct integers stretches[] = {{&count, 1}, {blocklens, count}, {displacements, count}};
    struct call call = {DLOOP_COMBINER_STRUCT, stretches, 3, types, count, 1, 0, allocator};
    dloop_type *type;
    int error = dloopi_start(&call, out, &type);
    if (error)
        return error;
    type->blocks = (struct blocks){.count = count,
                                   .lengths = type->contents.integers + 1,
                                   .displacements = type->contents.integers + 1 + count,
                                   .unit = 1,
                                   .children = type->contents.types};
    return dloopi_finish(type, dloopi_measure(type), out);
}

int dloop_type_struct(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                      const dloop_type *const types[], dloop_type **out)
{
    return make_struct(count, blocklens, displacements, types, NULL, out);
}

int dloopi_empty_struct(const dloop_allocator *allocator, dloop_type **out)
{
    return make_struct(0, NULL, NULL, NULL, allocator, out);
}

int dloop_type_resized(int64_t lb, int64_t extent, const dloop_type *old, dloop_type **out)
{
    struct integers arguments = {(int64_t[]){lb, extent}, 2};
    dloop_type *type;
    int error = start(DLOOP_COMBINER_RESIZED, &arguments, 1, old, out, &type);
    if (error)
        return error;
    type->blocks = (struct blocks){.count = 1, .length = 1, .child = old};
    return dloopi_finish(type, dloopi_measure_within(type, lb, extent), out);
}
