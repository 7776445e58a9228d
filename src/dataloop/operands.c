#include "dataloop/operands.h"

#include "dataloop/build.h"

void dloopi_operands_init(struct operands *operands, const dloop_allocator *allocator)
{
    *operands = (struct operands){.integers = {allocator, sizeof(int64_t), NULL, 0, 0},
                                  .types = {allocator, sizeof(dloop_type *), NULL, 0, 0},
                                  .allocator = allocator};
}

static void drop_types(struct operands *operands, size_t first)
{
    while (operands->types.count > first)
        dloop_type_free(operand_types(operands)[--operands->types.count]);
}

void dloopi_operands_destroy(struct operands *operands)
{
    drop_types(operands, 0);
    for (int i = 0; i < DLOOP_BASIC_COUNT; i++)
        dloop_type_free(operands->basics[i]);
    release_stack(&operands->integers);
    release_stack(&operands->types);
}

int dloopi_push_integer(struct operands *operands, int64_t value)
{
    int64_t *top = dloopi_push(&operands->integers, 1);
    if (!top)
        return DLOOP_ERR_NOMEM;
    *top = value;
    return DLOOP_OK;
}

int dloopi_push_type(struct operands *operands, const dloop_type *type)
{
    const dloop_type **top = dloopi_push(&operands->types, 1);
    if (!top)
        return DLOOP_ERR_NOMEM;
    *top = dloop_type_retain(type);
    return DLOOP_OK;
}

int dloopi_push_basic(struct operands *operands, dloop_basic basic)
{
    const dloop_type *type = dloop_type_basic(basic);
    if (!operands->allocator)
        return dloopi_push_type(operands, type);
    dloop_type **twin = &operands->basics[basic];
    int error = *twin ? DLOOP_OK : dloop_type_with_allocator(operands->allocator, type, twin);
    return error ? error : dloopi_push_type(operands, *twin);
}

int dloopi_apply(struct operands *operands, dloop_combiner combiner, size_t first_integer,
                 size_t first_type)
{
    dloop_contents call = {combiner, (int64_t)(operands->integers.count - first_integer),
                           (int64_t)(operands->types.count - first_type), NULL, NULL};
    if (call.integer_count)
        call.integers = (int64_t *)operands->integers.items + first_integer;
    if (call.type_count)
        call.types = operand_types(operands) + first_type;
    bool orphan = combiner == DLOOP_COMBINER_STRUCT && !call.type_count;
    dloop_type *type;
    int error =
        orphan ? dloopi_empty_struct(operands->allocator, &type) : dloop_type_create(&call, &type);
    if (error)
        return error;
    operands->integers.count = first_integer;
    drop_types(operands, first_type);
    error = dloopi_push_type(operands, type);
    dloop_type_free(type);
    return error;
}
