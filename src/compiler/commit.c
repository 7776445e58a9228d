#include "compiler/commit.h"

#include "compiler/node.h"

enum { STACK_SCRATCH_BYTES = 4096, TABLE_BUDGET_BYTES = 4 << 20, MAX_DRAFT_BYTES = 8192 };

/* So many items cannot overflow an offset or the size. Larger counts take check_items(). */
static int64_t safe_count(const struct compiler *c, const dloop_type *type)
{
    const bool modest = c->narrow && magnitude(type->extent) <= INT32_MAX &&
                        magnitude(type->true_lb) < INT64_MAX / 4;
    return modest ? INT32_MAX : 1;
}

/* Whether the endless loop of items moves even one of them better than the item's own loop. */
static bool improves_on(const struct plan *endless, const struct plan *item)
{
    const struct loop *loop = &endless->loop;
    const struct shape *own = &item->loop.shape;
    if (own->form == FORM_BLOCKS && !own->listed) /* every operation takes these in one call */
        return false;
    return own->form ? loop->kernel[UNPACK] == KERNEL_PERIOD && !loop->has_rows
                     : endless->table != NULL;
}

/* The roots for one item and for several. The endless loop may have absorbed the item. */
static void plan_roots(struct compiler *c, const dloop_type *type, struct node *item,
                       const struct plan *roots[2])
{
    roots[0] = roots[1] = dloopi_plan(c, dloopi_repeat(c, ENDLESS, type->extent, item));
    if (roots[1] && roots[1]->node->child == item && !improves_on(roots[1], item->plan))
        roots[0] = item->plan;
}

static struct program *compile(struct compiler *c, const dloop_type *type, bool draft)
{
    struct node *item = dloopi_lower(c, type);
    const struct plan *roots[2];
    if (draft)
        roots[0] = roots[1] = dloopi_plan(c, item);
    else
        plan_roots(c, type, item, roots);
    struct program *program = c->failed ? NULL : dloopi_emit(c);
    if (!program)
        return NULL;
    *program = (struct program){.item_size = item->size,
                                .safe_count = safe_count(c, type),
                                .depth = roots[1]->depth,
                                .isa = c->isa,
                                .checked = {c->checked[PACK], c->checked[UNPACK]}};
    if (!draft)
        program->numbers = dloopi_numbers_of(type);
    for (int i = 0; i < 2; i++) {
        program->roots[i] = roots[i]->place;
        program->iterations[i] = child_at(&roots[i]->loop, item->size);
    }
    return program;
}

/* Threads may race here. One result is published, and the others are thrown away. */
static struct program *compile_and_publish(const dloop_type *type, enum flavour flavour)
{
    const bool draft = flavour == FLAVOUR_DRAFT;
    int64_t stack[STACK_SCRATCH_BYTES / sizeof(int64_t)];
    struct compiler c = {
        .allocator = type->allocator,
        .flavour = draft ? FLAVOUR_PLAIN : flavour,
        .isa = dloopi_isa(),
        .size = type->size,
        .narrow = (type->size | type->external_size | (type->true_ub - type->true_lb)) >> 31 == 0,
        .room = (char *)stack,
        .room_bytes = sizeof stack,
        .budget = draft ? 0 : TABLE_BUDGET_BYTES,
        .lowered = {.allocator = type->allocator},
        .last_plan = &c.plans};
    struct program *program = compile(&c, type, draft), *winner = NULL;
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

static int check_items(const dloop_type *type, int64_t count, enum flavour flavour)
{
    dloop_type items;
    const int error = count > 1 ? dloopi_items(type, count, &items) : DLOOP_OK;
    return error || flavour != FLAVOUR_EXTERNAL ? error : check_external(count > 1 ? &items : type);
}

static struct program *get_or_compile(const dloop_type *type, enum flavour flavour)
{
    struct program *program = compiled(type, flavour);
    return program ? program : compile_and_publish(type, flavour);
}

/* Many types are made, used once and freed. For a small one, tables would cost more than they
 * save, so they wait for its second use. */
static bool starts_as_draft(const dloop_type *type)
{
    return type->size <= MAX_DRAFT_BYTES && type->basic == DLOOP_NO_BASIC;
}

static const struct program *plain_for_one_item(const dloop_type *type)
{
    struct program *draft = get_or_compile(type, FLAVOUR_DRAFT);
    if (draft && atomic_load_explicit(&draft->used, memory_order_relaxed)) {
        const struct program *tuned = compile_and_publish(type, FLAVOUR_PLAIN);
        return tuned ? tuned : draft;
    }
    if (draft)
        atomic_store_explicit(&draft->used, true, memory_order_relaxed);
    return draft;
}

int dloopi_compile_for(const dloop_type *type, int64_t count, enum flavour flavour, bool may_draft,
                       const struct program **program)
{
    if (!type)
        return DLOOP_ERR_ARG;
    if (count < 0)
        return DLOOP_ERR_COUNT;
    *program = NULL;
    if (count == 0 || type->size == 0)
        return DLOOP_OK;
    const int error = check_items(type, count, flavour);
    if (error)
        return error;
    may_draft &=
        count == 1 && flavour == FLAVOUR_PLAIN && starts_as_draft(type) && !compiled(type, flavour);
    *program = may_draft ? plain_for_one_item(type) : get_or_compile(type, flavour);
    return *program ? DLOOP_OK : DLOOP_ERR_NOMEM;
}

int dloop_type_commit(const dloop_type *type)
{
    if (!type)
        return DLOOP_ERR_ARG;
    if (type->size == 0 || compiled(type, FLAVOUR_PLAIN))
        return DLOOP_OK;
    return get_or_compile(type, starts_as_draft(type) ? FLAVOUR_DRAFT : FLAVOUR_PLAIN)
               ? DLOOP_OK
               : DLOOP_ERR_NOMEM;
}
