/* Each constructor makes the engine's type, and then gives it yaksa's bounds. */
#include "layer.h"

#include <stdlib.h>

/* The engine's constructor for blocks, with arrays widened to its types. */
static int call_engine(const struct blocks *b, const int64_t *lengths, const int64_t *displacements,
                       const dloop_type *const *types, dloop_type **out)
{
    const dloop_type *old = type_of(b->type)->engine;

    switch (b->combiner) {
    case DLOOP_COMBINER_CONTIGUOUS:
        return dloop_type_contiguous(b->length, old, out);
    case DLOOP_COMBINER_VECTOR:
        return dloop_type_vector(b->count, b->length, b->stride, old, out);
    case DLOOP_COMBINER_HVECTOR:
        return dloop_type_hvector(b->count, b->length, b->stride, old, out);
    case DLOOP_COMBINER_INDEXED_BLOCK:
        return dloop_type_indexed_block(b->count, b->length, displacements, old, out);
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return dloop_type_hindexed_block(b->count, b->length, displacements, old, out);
    case DLOOP_COMBINER_INDEXED:
        return dloop_type_indexed(b->count, lengths, displacements, old, out);
    case DLOOP_COMBINER_HINDEXED:
        return dloop_type_hindexed(b->count, lengths, displacements, old, out);
    default:
        return dloop_type_struct(b->count, lengths, displacements, types, out);
    }
}

static int64_t *widen(const intptr_t *numbers, intptr_t count)
{
    int64_t *wide = numbers && count > 0 ? calloc(count, sizeof *wide) : NULL;
    for (intptr_t i = 0; wide && i < count; i++)
        wide[i] = numbers[i];
    return wide;
}

static const dloop_type **engine_types(const yaksa_type_t *handles, intptr_t count)
{
    const dloop_type **types = handles && count > 0 ? calloc(count, sizeof(dloop_type *)) : NULL;
    for (intptr_t i = 0; types && i < count; i++)
        types[i] = type_of(handles[i])->engine;
    return types;
}

static int make_engine_type(const struct blocks *b, dloop_type **out)
{
    int64_t *lengths = widen(b->lengths, b->count);
    int64_t *displacements = widen(b->displacements, b->count);
    const dloop_type **types = engine_types(b->types, b->count);
    const bool no_memory = b->count > 0 && ((b->lengths && !lengths) || (b->types && !types) ||
                                            (b->displacements && !displacements));
    const int error =
        no_memory ? DLOOP_ERR_NOMEM : call_engine(b, lengths, displacements, types, out);

    free(lengths);
    free(displacements);
    free(types);
    return yaksa_error(error);
}

static int with_bounds(const dloop_type *type, struct bounds bounds, yaksa_type_t *out)
{
    dloop_type *twin;
    const int error = dloop_type_with_bounds(bounds.lb, bounds.extent, type, &twin);
    return error ? yaksa_error(error) : layer_new_handle(twin, bounds.alignment, out);
}

static int create(struct blocks blocks, yaksa_info_t info, yaksa_type_t *out)
{
    struct bounds bounds;
    dloop_type *type;
    int error = make_engine_type(&blocks, &type); /* which checks the arguments */
    if (error)
        return error;

    if (layer_blocks_are_null(&blocks))
        *out = YAKSA_TYPE__NULL;
    else if (layer_blocks_are_one_item(&blocks))
        error = yaksa_type_create_dup(blocks.types ? blocks.types[0] : blocks.type, info, out);
    else if (layer_bounds(&blocks, &bounds))
        error = with_bounds(type, bounds, out);
    else
        error = YAKSA_ERR__INTERNAL;
    dloop_type_free(type);
    return error;
}

int yaksa_type_create_contig(intptr_t count, yaksa_type_t old, yaksa_info_t info, yaksa_type_t *out)
{
    const dloop_type *number = old == YAKSA_TYPE__BYTE ? layer_next_stand_in(count) : NULL;
    if (number)
        return layer_new_handle(number, type_of(old)->alignment, out);
    return create((struct blocks){DLOOP_COMBINER_CONTIGUOUS, 1, .length = count, .type = old}, info,
                  out);
}

int yaksa_type_create_vector(intptr_t count, intptr_t blocklen, intptr_t stride, yaksa_type_t old,
                             yaksa_info_t info, yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_VECTOR, count, .length = blocklen,
                                  .stride = stride, .type = old},
                  info, out);
}

int yaksa_type_create_hvector(intptr_t count, intptr_t blocklen, intptr_t stride, yaksa_type_t old,
                              yaksa_info_t info, yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_HVECTOR, count, .length = blocklen,
                                  .stride = stride, .type = old},
                  info, out);
}

int yaksa_type_create_indexed_block(intptr_t count, intptr_t blocklen,
                                    const intptr_t *displacements, yaksa_type_t old,
                                    yaksa_info_t info, yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_INDEXED_BLOCK, count, .length = blocklen,
                                  .displacements = displacements, .type = old},
                  info, out);
}

int yaksa_type_create_hindexed_block(intptr_t count, intptr_t blocklen,
                                     const intptr_t *displacements, yaksa_type_t old,
                                     yaksa_info_t info, yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_HINDEXED_BLOCK, count, .length = blocklen,
                                  .displacements = displacements, .type = old},
                  info, out);
}

int yaksa_type_create_indexed(intptr_t count, const intptr_t *blocklens,
                              const intptr_t *displacements, yaksa_type_t old, yaksa_info_t info,
                              yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_INDEXED, count, .lengths = blocklens,
                                  .displacements = displacements, .type = old},
                  info, out);
}

int yaksa_type_create_hindexed(intptr_t count, const intptr_t *blocklens,
                               const intptr_t *displacements, yaksa_type_t old, yaksa_info_t info,
                               yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_HINDEXED, count, .lengths = blocklens,
                                  .displacements = displacements, .type = old},
                  info, out);
}

int yaksa_type_create_struct(intptr_t count, const intptr_t *blocklens,
                             const intptr_t *displacements, const yaksa_type_t *types,
                             yaksa_info_t info, yaksa_type_t *out)
{
    return create((struct blocks){DLOOP_COMBINER_STRUCT, count, .lengths = blocklens,
                                  .displacements = displacements, .types = types},
                  info, out);
}

int yaksa_type_create_resized(yaksa_type_t old, intptr_t lb, intptr_t extent, yaksa_info_t info,
                              yaksa_type_t *out)
{
    const struct type *type = type_of(old);
    if (type->engine && lb == dloop_type_lb(type->engine) &&
        extent == dloop_type_extent(type->engine))
        return yaksa_type_create_dup(old, info, out);
    return with_bounds(type->engine, (struct bounds){lb, extent, type->alignment}, out);
}
