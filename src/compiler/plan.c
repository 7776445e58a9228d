/* Chooses each loop's kernel by rule, from its shape and the processor. */
#include "compiler/node.h"

/* Lists that fit 32 bits take half the room and half the bandwidth; only they get kernels. */
static bool needs_wide_lists(const struct node *node)
{
    if (!node->offsets)
        return false;
    uint64_t excess = (uint64_t)node->size >> 31;
    for (int64_t i = 0; i < node->count; i++)
        excess |= ((uint64_t)node->offsets[i] + (UINT64_C(1) << 31)) >> 32;
    return excess != 0;
}

/* Columns that lie side by side, each of blocks that are far apart. */
static bool is_transpose(const struct node *node)
{
    const struct node *column = node->child;
    if (node->kind != LOOP_VECTOR || column->kind != LOOP_VECTOR)
        return false;
    const struct node *block = column->child;
    return block->kind == LOOP_CONTIG && !block->element.conversion && block->size <= 64 &&
           node->stride == block->size && column->count * block->size >= 64;
}

static enum kernel basic_kernel(struct compiler *c, struct plan *plan)
{
    const struct node *node = plan->node;
    if (node->kind == LOOP_CONTIG) {
        plan->loop.element = node->element;
        return KERNEL_CONTIG;
    }
    if (node->kind == LOOP_STRUCT || plan->loop.wide)
        return KERNEL_NONE;
    if (node->child->kind == LOOP_CONTIG) {
        plan->loop.element = node->child->element;
        return is_uniform(node) ? KERNEL_BLOCKS : KERNEL_RAGGED;
    }
    return is_uniform(node) && dloopi_plan_fields(c, plan) ? KERNEL_FIELDS : KERNEL_NONE;
}

static void use_kernel(struct plan *plan, enum kernel kernel)
{
    plan->loop.kernel[PACK] = plan->loop.kernel[UNPACK] = kernel;
}

static void choose_kernels(struct compiler *c, struct plan *plan)
{
    const enum kernel basic = plan->loop.basic_kernel = basic_kernel(c, plan);
    use_kernel(plan, basic);
    if (plan->loop.element.conversion)
        use_kernel(plan, KERNEL_CONVERT);
    else if (is_transpose(plan->node))
        use_kernel(plan, KERNEL_TRANSPOSE);
    else if (basic != KERNEL_NONE && basic != KERNEL_CONTIG && !dloopi_plan_bitmap(c, plan))
        dloopi_plan_shuffle(c, plan);
}

/* Plans the children, and returns the frames that a walk through node needs. */
static int plan_children(struct compiler *c, const struct node *node)
{
    if (node->kind == LOOP_CONTIG)
        return 0;
    int deepest = 0;
    for (int64_t i = 0; i < (node->kind == LOOP_STRUCT ? node->count : 1); i++) {
        const struct plan *child = dloopi_plan(c, node_child(node, i));
        if (child && child->depth > deepest)
            deepest = child->depth;
    }
    return deepest + 1;
}

const struct plan *dloopi_plan(struct compiler *c, struct node *node)
{
    if (c->failed || node->plan)
        return c->failed ? NULL : node->plan;
    int depth = plan_children(c, node);
    struct plan *plan = dloopi_scratch(c, 1, sizeof *plan);
    if (!plan)
        return NULL;
    *plan = (struct plan){.node = node, .depth = depth};
    plan->loop.kind = node->kind;
    plan->loop.count = node->count;
    plan->loop.size = node->size;
    plan->loop.stride = node->stride;
    plan->loop.child_size = is_uniform(node) ? node->child->size : 0;
    plan->loop.wide = needs_wide_lists(node);
    choose_kernels(c, plan);
    *c->last_plan = plan;
    c->last_plan = &plan->next;
    return node->plan = plan;
}
