/* The memory of a type, from its birth, or its twin's, to its death. */
#include "dataloop/build.h"

#include <stdlib.h>
#include <string.h>

/* Arguments this few were just stored one by one, and wide loads of them would stall. */
enum { SHORT_STRETCH = 8 };

void *dloopi_allocate(const dloop_allocator *allocator, size_t bytes)
{
    return allocator ? allocator->allocate(allocator->context, bytes) : malloc(bytes);
}

void dloopi_release(const dloop_allocator *allocator, void *memory)
{
    if (!allocator)
        free(memory);
    else if (memory)
        allocator->release(allocator->context, memory);
}

static bool is_predefined(const dloop_type *type)
{
    return type->basic != DLOOP_NO_BASIC && !type->original;
}

dloop_type *dloop_type_retain(const dloop_type *type)
{
    dloop_type *shared = (dloop_type *)type;
    if (!is_predefined(type))
        atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return shared;
}

/* The only holder of a type races with nobody, and is spared the locked instruction. */
static bool drop_last_reference(dloop_type *type)
{
    return atomic_load_explicit(&type->references, memory_order_acquire) == 1 ||
           atomic_fetch_sub_explicit(&type->references, 1, memory_order_acq_rel) == 1;
}

void dloop_type_free(const dloop_type *type)
{
    dloop_type *dead = (dloop_type *)type;
    if (!type || is_predefined(type) || !drop_last_reference(dead))
        return;
    for (int i = 0; i < FLAVOUR_COUNT; i++) {
        struct program *program = atomic_load_explicit(&dead->programs[i], memory_order_relaxed);
        if (program)
            dloopi_release(dead->allocator, program);
    }
    if (dead->original)
        dloop_type_free(dead->original);
    else
        for (int64_t i = 0; i < dead->contents.type_count; i++)
            dloop_type_free(dead->contents.types[i]);
    dloopi_release(dead->allocator, dead);
}

static void begin_life(dloop_type *type, const dloop_allocator *allocator, int depth)
{
    for (int i = 0; i < FLAVOUR_COUNT; i++)
        atomic_init(&type->programs[i], NULL);
    atomic_init(&type->references, 1);
    type->allocator = allocator;
    type->depth = depth;
    type->basic = DLOOP_NO_BASIC;
    type->original = NULL;
}

static int count_integers(const struct call *call, int64_t *count, bool *overflow)
{
    for (int i = 0; i < call->stretch_count; i++) {
        const struct integers *stretch = &call->stretches[i];
        if (stretch->count < 0)
            return DLOOP_ERR_COUNT;
        if (stretch->count && !stretch->at)
            return DLOOP_ERR_ARG;
        *count = plus(*count, stretch->count, overflow);
    }
    return DLOOP_OK;
}

static int inherit(const struct call *call, const dloop_allocator **allocator, int *depth)
{
    if (call->type_count && !call->types)
        return DLOOP_ERR_ARG;
    for (int64_t i = 0; i < call->type_count; i++) {
        const dloop_type *old = call->types[i];
        if (!old)
            return DLOOP_ERR_ARG;
        *allocator = *allocator ? *allocator : old->allocator;
        *depth = (int)greater(*depth, old->depth);
    }
    if (call->levels > DLOOP_MAX_DEPTH - *depth)
        return DLOOP_ERR_DEPTH;
    *depth += (int)call->levels;
    return DLOOP_OK;
}

static dloop_contents copy_call(const struct call *call, int64_t *integers)
{
    int64_t *next = integers;
    for (int i = 0; i < call->stretch_count; i++) {
        const struct integers *stretch = &call->stretches[i];
        if (stretch->count > SHORT_STRETCH)
            memcpy(next, stretch->at, (size_t)stretch->count * sizeof *next);
        else
            for (int64_t k = 0; k < stretch->count; k++)
                next[k] = stretch->at[k];
        next += stretch->count;
    }
    const dloop_type **types = (const dloop_type **)next;
    for (int64_t i = 0; i < call->type_count; i++)
        types[i] = call->types[i];
    return (dloop_contents){call->combiner, next - integers, call->type_count, integers, types};
}

int dloopi_start(const struct call *call, dloop_type *const *out, dloop_type **type)
{
    const dloop_allocator *allocator = call->allocator;
    int64_t integers = 0;
    int depth = 0;
    bool overflow = false;
    int error = out ? count_integers(call, &integers, &overflow) : DLOOP_ERR_ARG;
    if (error || (error = inherit(call, &allocator, &depth)))
        return error;
    int64_t head = (int64_t)(sizeof **type + call->part_bytes);
    int64_t words = plus(integers, call->type_count, &overflow);
    int64_t bytes = plus(head, times(words, sizeof(int64_t), &overflow), &overflow);
    if (overflow || bytes > PTRDIFF_MAX || !(*type = dloopi_allocate(allocator, (size_t)bytes)))
        return DLOOP_ERR_NOMEM;
    begin_life(*type, allocator, depth);
    (*type)->contents = copy_call(call, (int64_t *)((char *)*type + head));
    return DLOOP_OK;
}

int dloopi_finish(dloop_type *type, int error, dloop_type **out)
{
    if (error) {
        dloopi_release(type->allocator, type);
        return error;
    }
    for (int64_t i = 0; i < type->contents.type_count; i++)
        dloop_type_retain(type->contents.types[i]);
    *out = type;
    return DLOOP_OK;
}

int dloopi_make_part(dloop_type *part, const struct blocks *blocks, int64_t extent)
{
    begin_life(part, NULL, 0);
    part->contents = (dloop_contents){.combiner = DLOOP_COMBINER_HVECTOR};
    part->blocks = *blocks;
    return dloopi_measure_within(part, 0, extent);
}

int dloopi_items(const dloop_type *type, int64_t count, dloop_type *items)
{
    return dloopi_make_part(items, &(struct blocks){.count = 1, .length = count, .child = type}, 0);
}

/* Other threads may be changing old's programs and references, so those are not read. */
static int make_twin(const dloop_type *old, const dloop_allocator *allocator, dloop_type **out)
{
    const size_t from = offsetof(dloop_type, lb), to = offsetof(dloop_type, allocator);
    dloop_type *twin = dloopi_allocate(allocator, sizeof *twin);
    if (!twin)
        return DLOOP_ERR_NOMEM;
    begin_life(twin, allocator, old->depth);
    twin->size = old->size;
    twin->extent = old->extent;
    memcpy((char *)twin + from, (const char *)old + from, to - from);
    twin->original = dloop_type_retain(old->original ? old->original : old);
    *out = twin;
    return DLOOP_OK;
}

int dloop_type_with_bounds(int64_t lb, int64_t extent, const dloop_type *old, dloop_type **out)
{
    int64_t ub;
    if (!old || !out)
        return DLOOP_ERR_ARG;
    if (__builtin_add_overflow(lb, extent, &ub))
        return DLOOP_ERR_OVERFLOW;
    int error = make_twin(old, old->allocator, out);
    if (error)
        return error;
    (*out)->lb = lb;
    (*out)->extent = extent;
    (*out)->marked = true;
    return DLOOP_OK;
}

int dloop_type_with_allocator(const dloop_allocator *allocator, const dloop_type *old,
                              dloop_type **out)
{
    if (!allocator || !is_usable(allocator) || !old || !out)
        return DLOOP_ERR_ARG;
    return make_twin(old, allocator, out);
}
