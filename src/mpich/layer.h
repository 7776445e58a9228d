/* What the files of libyaksa share. */
#ifndef DATALOOP_MPICH_LAYER_H
#define DATALOOP_MPICH_LAYER_H

#include "yaksa.h"

#include <dataloop.h>

/* What a handle stands for. Its identity and alignment serve only yaksa's padding of structs. */
struct type {
    const dloop_type *engine;
    const void *identity; /* equal for types that yaksa holds as one object */
    int64_t alignment;    /* unlike the engine's, it counts members without data */
    bool seems_scattered; /* MPICH must not learn that it is contiguous */
};

enum { PREDEFINED_HANDLES = YAKSA_TYPE__LONG_DOUBLE_INT + 1 };

extern struct type layer_predefined[PREDEFINED_HANDLES];

/* A handle is the number of a predefined type, or else an address. An unused number has a NULL
 * engine type. */
static inline const struct type *type_of(yaksa_type_t handle)
{
    return handle < PREDEFINED_HANDLES ? &layer_predefined[handle]
                                       : (const struct type *)(uintptr_t)handle;
}

static inline int yaksa_error(int dloop_code)
{
    switch (dloop_code) {
    case DLOOP_OK:
        return YAKSA_SUCCESS;
    case DLOOP_ERR_NOMEM:
        return YAKSA_ERR__OUT_OF_MEM;
    case DLOOP_ERR_OP:
        return YAKSA_ERR__NOT_SUPPORTED;
    default:
        return YAKSA_ERR__INTERNAL;
    }
}

struct info {
    bool gpu;
};

/* Makes a handle for a type of a new identity. It takes over the reference to engine, also when
 * it fails. */
int layer_new_handle(const dloop_type *engine, int64_t alignment, yaksa_type_t *out);

/* Releases the types that yaksa_unflatten() remembers. */
void layer_forget_flattened(void);

/* ---- mpich4.c ---- */

void layer_forget_host(void);

/* Called for each contiguous type of YAKSA_TYPE__BYTE. The number that it stands for, or NULL. */
const dloop_type *layer_next_stand_in(intptr_t bytes);

/* Called for each handle made and freed. The first returns whether it must seem scattered. */
bool layer_count_handle(void);
void layer_uncount_handle(void);

/* ---- bounds.c ---- */

/* Any constructor but resized and dup, as count blocks. Each array that is NULL yields to the
 * value beside it. */
struct blocks {
    dloop_combiner combiner;
    intptr_t count;
    const intptr_t *lengths;
    intptr_t length;
    const intptr_t *displacements;
    intptr_t stride;
    const yaksa_type_t *types;
    yaksa_type_t type;
};

static inline intptr_t block_length(const struct blocks *blocks, intptr_t i)
{
    return blocks->lengths ? blocks->lengths[i] : blocks->length;
}

static inline const struct type *block_type(const struct blocks *blocks, intptr_t i)
{
    return type_of(blocks->types ? blocks->types[i] : blocks->type);
}

struct bounds {
    int64_t lb, extent, alignment;
};

/* Whether yaksa takes the blocks for its null type, or for the type of the first one. */
bool layer_blocks_are_null(const struct blocks *blocks);
bool layer_blocks_are_one_item(const struct blocks *blocks);

/* The bounds that yaksa gives all other blocks. Returns false on overflow. */
bool layer_bounds(const struct blocks *blocks, struct bounds *bounds);

#endif
