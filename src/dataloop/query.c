/* What a type can say in constant time. */
#include "dataloop/type.h"

int64_t dloop_type_size(const dloop_type *type)
{
    return type->size;
}

int64_t dloop_type_lb(const dloop_type *type)
{
    return type->lb;
}

int64_t dloop_type_extent(const dloop_type *type)
{
    return type->extent;
}

int64_t dloop_type_true_lb(const dloop_type *type)
{
    return type->true_lb;
}

int64_t dloop_type_true_extent(const dloop_type *type)
{
    return type->true_ub - type->true_lb;
}

int64_t dloop_type_alignment(const dloop_type *type)
{
    return type->alignment;
}

bool dloop_type_has_markers(const dloop_type *type)
{
    return type->marked;
}

dloop_contents dloop_type_contents(const dloop_type *type)
{
    return type->contents;
}

dloop_basic dloop_type_single_basic(const dloop_type *type)
{
    bool single = type->basics && !(type->basics & (type->basics - 1));
    return single ? (dloop_basic)__builtin_ctzll(type->basics) : DLOOP_NO_BASIC;
}

bool dloop_type_is_contiguous(const dloop_type *type, int64_t count)
{
    return count < 1 || !type->size ||
           (type->runs == 1 && (count == 1 || type->extent == type->size));
}

int dloop_type_runs(const dloop_type *type, int64_t count, int64_t *runs)
{
    dloop_type items;
    int error = type && runs ? dloopi_items(type, count, &items) : DLOOP_ERR_ARG;
    if (!error)
        *runs = items.runs;
    return error;
}

/* An item_size of -1 stands for one that overflowed. */
static int total_size(int64_t item_size, int64_t count, int64_t *bytes)
{
    int64_t total;
    if (count < 0)
        return DLOOP_ERR_COUNT;
    if (__builtin_mul_overflow(item_size, count, &total) || total < 0)
        return DLOOP_ERR_OVERFLOW;
    *bytes = total;
    return DLOOP_OK;
}

int dloop_pack_size(const dloop_type *type, int64_t count, int64_t *bytes)
{
    return type && bytes ? total_size(type->size, count, bytes) : DLOOP_ERR_ARG;
}

int dloop_pack_external32_size(const dloop_type *type, int64_t count, int64_t *bytes)
{
    return type && bytes ? total_size(type->external_size, count, bytes) : DLOOP_ERR_ARG;
}
