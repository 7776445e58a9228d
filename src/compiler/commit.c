#include "compiler/commit.h"

#include "compiler/node.h"

enum { STACK_SCRATCH_BYTES = 4096, TABLE_BUDGET_BYTES = 1 << 20 };

/* The most items whose size, offsets and span all fit int64_t. */
static int64_t max_count(const dloop_type *type, int64_t item_size)
{
    const uint64_t by_size = (uint64_t)INT64_MAX / (uint64_t)item_size;
    if (type->extent == 0)
        return (int64_t)by_size;
    const bool up = type->extent > 0;
    const uint64_t step = up ? (uint64_t)type->extent : -(uint64_t)type->extent;
    const uint64_t to_edge =
        up ? INT64_MAX - (uint64_t)type->true_ub : (uint64_t)type->true_lb - (uint64_t)INT64_MIN;
    const uint64_t to_span = INT64_MAX - (uint64_t)(type->true_ub - type->true_lb);
    const uint64_t by_offset = 1 + (to_edge < to_span ? to_edge : to_span) / step;
    return (int64_t)(by_offset < by_size ? by_offset : by_size);
}

static struct program *compile(struct compiler *c, const dloop_type *type)
{
    struct node *item = dloopi_lower(c, type);
    const struct plan *many = dloopi_plan(c, dloopi_repeat(c, ENDLESS, type->extent, item));
    if (!many)
        return NULL;
    /* If the item was fused into the endless loop, that loop serves for one item as well. */
    const struct plan *one = item->plan && many->node->child == item ? item->plan : many;
    if (!one->loop.kernel[PACK] && many->table)
        one = many;
    struct program *program = c->failed ? NULL : dloopi_emit(c);
    if (program)
        *program = (struct program){
            .item_size = item->size,
            .max_count = max_count(type, item->size),
            .roots = {one->place, many->place},
            .iterations = {child_at(&one->loop, item->size), child_at(&many->loop, item->size)},
            .depth = many->depth,
            .isa = c->isa,
            .checked = {c->checked[PACK], c->checked[UNPACK]}};
    return program;
}

/* Threads may race here. One result is published, and the others are thrown away. */
static const struct program *compile_and_publish(const dloop_type *type, enum flavour flavour)
{
    int64_t stack[STACK_SCRATCH_BYTES / sizeof(int64_t)];
    struct compiler c = {.allocator = type->allocator,
                         .flavour = flavour,
                         .isa = dloopi_isa(),
                         .room = (char *)stack,
                         .room_bytes = sizeof stack,
                         .budget = TABLE_BUDGET_BYTES,
                         .last_plan = &c.plans};
    struct program *program = compile(&c, type), *winner = NULL;
    dloopi_scratch_release(&c);
    if (!program ||
        atomic_compare_exchange_strong(&((dloop_type *)type)->programs[flavour], &winner, program))
        return program;
    dloopi_release(type->allocator, program);
    return winner;
}

static int check_external(const dloop_type *type)
{
    const uint64_t long_doubles = UINT64_C(1) << DLOOP_LONG_DOUBLE |
                                  UINT64_C(1) << DLOOP_LONG_DOUBLE_COMPLEX |
                                  UINT64_C(1) << DLOOP_LONG_DOUBLE_INT;
    if (!LONG_DOUBLE_CONVERTS && (type->basics & long_doubles))
        return DLOOP_ERR_OP;
    return type->external_size < 0 ? DLOOP_ERR_OVERFLOW : DLOOP_OK;
}

int dloopi_program_for(const dloop_type *type, int64_t count, enum flavour flavour,
                       const struct program **program)
{
    if (!type)
        return DLOOP_ERR_ARG;
    if (count < 0)
        return DLOOP_ERR_COUNT;
    *program = NULL;
    if (count == 0 || type->size == 0)
        return DLOOP_OK;
    const int error = flavour == FLAVOUR_EXTERNAL ? check_external(type) : DLOOP_OK;
    if (error)
        return error;
    if (!(*program = compiled(type, flavour)) && !(*program = compile_and_publish(type, flavour)))
        return DLOOP_ERR_NOMEM;
    return count > (*program)->max_count ? DLOOP_ERR_OVERFLOW : DLOOP_OK;
}

int dloop_type_commit(const dloop_type *type)
{
    const struct program *program;
    return dloopi_program_for(type, 1, FLAVOUR_PLAIN, &program);
}
