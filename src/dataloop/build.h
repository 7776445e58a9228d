/* What the constructors share. Each starts a type, describes its blocks, measures and finishes. */
#ifndef DLOOP_BUILD_H
#define DLOOP_BUILD_H

#include "dataloop/type.h"

/* A stretch of a constructor's integer arguments. */
struct integers {
    const int64_t *at;
    int64_t count;
};

/* A constructor call with its arrays still apart. */
struct call {
    dloop_combiner combiner;
    const struct integers *stretches;
    int stretch_count;
    const dloop_type *const *types;
    int64_t type_count;
    int64_t levels;                   /* of nesting that it adds */
    size_t part_bytes;                /* room to leave for parts, right behind the type */
    const dloop_allocator *allocator; /* NULL to inherit one */
};

/* Allocates a type with a copy of the call. Errors: DLOOP_ERR_ARG, _COUNT, _DEPTH, _NOMEM. */
int dloopi_start(const struct call *call, dloop_type *const *out, dloop_type **type);

/* Hands a started type to the caller, or releases it if error is one. Returns error. */
int dloopi_finish(dloop_type *type, int error, dloop_type **out);

/* Both derive from type->blocks all that a type knows of its data. The first also derives the
 * bounds, and the second is given them, as markers. Errors: DLOOP_ERR_COUNT, _OVERFLOW. */
int dloopi_measure(dloop_type *type);
int dloopi_measure_within(dloop_type *type, int64_t lb, int64_t extent);

/* Makes a part whose markers span extent bytes from 0. Errors: the same. */
int dloopi_make_part(dloop_type *part, const struct blocks *blocks, int64_t extent);

/* A struct without members, which has none to inherit an allocator from. */
int dloopi_empty_struct(const dloop_allocator *allocator, dloop_type **out);

/* NULL, which stands for malloc, is usable. */
static inline bool is_usable(const dloop_allocator *allocator)
{
    return !allocator || (allocator->allocate && allocator->release);
}

/* Whether a twin's bounds, or their being markers, set it apart from its original. */
static inline bool has_own_bounds(const dloop_type *type)
{
    const dloop_type *original = type->original;
    return original && (type->lb != original->lb || type->extent != original->extent ||
                        type->marked != original->marked);
}

#endif
