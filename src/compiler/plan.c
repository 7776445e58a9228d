/* Chooses each loop's kernel by rule, from its shape and the processor. */
#include "compiler/node.h"

/* Lists that fit 32 bits take half the room and half the bandwidth; only they get kernels. */
static bool needs_wide_lists(const struct compiler *c, const struct node *node)
{
    if (c->narrow || !node->offsets)
        return false;
    bool wide = node->size > INT32_MAX;
    for (int64_t i = 0; i < node->count && !wide; i++)
        wide = node_offset(node, i) != (int32_t)node_offset(node, i);
    return wide;
}

enum { CACHE_LINE = 64, FIRST_LEVEL_BYTES = 24 << 10 };

/* Masked moves do not train the processor's prefetcher. In the caches that is a gain, since it
 * would fetch the lines between the blocks, but a long stream from memory needs it. So they suit
 * a type that has few cache lines, if all its runs have this size. */
static bool suits_quiet_moves(const struct compiler *c, int64_t size, int64_t count)
{
    enum { CACHE_BYTES = 2 << 20 };
    return dloopi_isa_traits[c->isa].masks && count != ENDLESS && c->size <= CACHE_BYTES &&
           c->size * (size + CACHE_LINE) <= CACHE_BYTES * size;
}

static int size_class(int64_t size)
{
    enum { MAX_CLASSED_BYTES = 128 };
    const int class = 2 * (63 - __builtin_clzll((uint64_t)size)) + ((size & (size - 1)) != 0);
    return size > MAX_CLASSED_BYTES ? CLASS_LONG : (int)lesser(class, CLASS_LONG - 1);
}

static enum kernel blocks_kernel(const struct compiler *c, const struct shape *shape, int64_t count)
{
    enum { MAX_MASKED_BYTES = 16 };
    const int class = size_class(shape->size);
    const enum kernel family = shape->listed ? KERNEL_LISTED : KERNEL_STRIDED;
    if (class == CLASS_LONG)
        return family + class;
    const bool quiet = suits_quiet_moves(c, shape->size, count);
    const bool skips_lines = magnitude(shape->stride) >= shape->size + CACHE_LINE;
    if (shape->size > MAX_MASKED_BYTES)
        return (quiet && skips_lines && c->size > FIRST_LEVEL_BYTES ? KERNEL_QUIET : family) +
               class;
    /* For an odd size, one masked move also replaces two. */
    return family + (quiet && (skips_lines || class % 2) ? CLASS_MASKED : class);
}

void dloopi_plan_runs(const struct compiler *c, struct shape *shape, enum form form, int64_t count)
{
    enum { AHEAD_BYTES = 2048, MOST_AHEAD = 16, PAGE = 4096, TYPICAL_RAGGED_RUN = 128 };
    shape->form = form;
    /* In a plain copy of over a page, the processor's own prefetcher does better. */
    const bool fetches = form == FORM_BLOCKS && (shape->size <= PAGE || shape->element.swap > 1);
    if (fetches && (c->size > FIRST_LEVEL_BYTES || count == ENDLESS))
        shape->ahead = (uint8_t)lesser(AHEAD_BYTES / shape->size + 1, MOST_AHEAD);
    if (shape->element.conversion)
        shape->simple_kernel = KERNEL_CONVERT;
    else if (shape->element.swap > 1)
        shape->simple_kernel = KERNEL_SWAP;
    else if (form == FORM_BLOCKS)
        shape->simple_kernel = blocks_kernel(c, shape, count);
    else if (form == FORM_RAGGED)
        shape->simple_kernel =
            suits_quiet_moves(c, TYPICAL_RAGGED_RUN, count) ? KERNEL_QUIET_RAGGED : KERNEL_RAGGED;
    else
        shape->simple_kernel = KERNEL_CONTIG;
}

static void plan_contig(struct compiler *c, struct plan *plan)
{
    struct shape *shape = &plan->loop.shape;
    shape->element = plan->node->element;
    shape->stride = shape->element.user;
    shape->size = shape->step = shape->element.stream;
    dloopi_plan_runs(c, shape, FORM_CONTIG, plan->node->count);
    use_kernel(plan, shape->simple_kernel);
}

/* Blocks a multiple of 512 bytes apart fall into a few sets of the first-level cache. The processor
 * fetches the lines of all the stores in its queue at once, and if a set cannot hold them they
 * evict each other before they are written. Idle stores in between keep them few enough. */
static void plan_pacing(const struct compiler *c, struct plan *plan)
{
    enum { WAY_BYTES = 4096, WAYS = 12, LEAST_CROWDED = 512, STORES_IF_ONE_SET = 16 };
    const struct shape *shape = &plan->loop.shape;
    const int64_t spacing = INT64_C(1) << __builtin_ctzll((uint64_t)shape->stride | WAY_BYTES);
    if (spacing < LEAST_CROWDED || shape->stride == 0 || shape->element.conversion)
        return;
    const int64_t sets = WAY_BYTES / spacing;
    const int64_t pace = STORES_IF_ONE_SET / sets;
    if (shape->size <= CACHE_LINE * (pace - 1) &&
        (plan->loop.count == ENDLESS || c->size > WAYS * sets * shape->size)) {
        plan->loop.pace = (uint8_t)pace;
        plan->loop.kernel[UNPACK] = KERNEL_PACED;
    }
}

/* Short runs can move in narrow registers, which cross fewer cache lines. Joining the lengths
 * bit by bit gives a bound that serves as well as the longest, and is quicker to find. */
static uint8_t bound_runs(const struct node *list)
{
    int64_t bits = 0;
    for (int64_t i = 0; i < list->count; i++)
        bits |= list->lengths[i] - 1;
    return (uint8_t)lesser(lesser(bits + 1, UINT8_MAX) * list->item->size, UINT8_MAX);
}

/* Without masks, a move that is longer than its run reads on into the gap and the runs that follow,
 * so the gaps must be too narrow to hold a page. */
static bool may_exceed_runs(const struct compiler *c, const struct node *list)
{
    enum { WIDEST_GAP = 2048 };
    const struct isa_traits *isa = &dloopi_isa_traits[c->isa];
    return isa->masks || (isa->window && c->budget && ascends(list, WIDEST_GAP));
}

static void plan_leaf(struct compiler *c, struct plan *plan)
{
    const struct node *node = plan->node;
    plan->loop.shape.element = node->child->element;
    dloopi_plan_runs(c, &plan->loop.shape, is_uniform(node) ? FORM_BLOCKS : FORM_RAGGED,
                     node->count);
    use_kernel(plan, plan->loop.shape.simple_kernel);
    if (is_uniform(node))
        plan_pacing(c, plan);
    else
        plan->loop.run_bound = may_exceed_runs(c, node) ? bound_runs(node) : UINT8_MAX;
    if (c->budget && !dloopi_plan_bitmap(c, plan) && is_uniform(node))
        dloopi_plan_shuffle(c, plan, &(struct field){.shape = plan->loop.shape}, 1);
}

/* Rows that begin side by side, each of blocks that lie far apart. */
static bool is_transpose(const struct node *vector, const struct loop *row)
{
    const struct shape *blocks = &row->shape;
    return blocks->form == FORM_BLOCKS && !blocks->listed && !blocks->element.conversion &&
           blocks->size < 64 && vector->stride == blocks->size && row->size >= 16;
}

static void plan_rows(struct plan *plan, const struct loop *row)
{
    plan->loop.has_rows = true;
    plan->loop.shape.form = row->shape.form;
    memcpy(plan->loop.kernel, row->kernel, sizeof row->kernel);
    if (is_transpose(plan->node, row))
        use_kernel(plan, KERNEL_TRANSPOSE);
}

/* A uniform loop of loops. Small children are records; others of a vector are its rows. */
static void plan_nest(struct compiler *c, struct plan *plan)
{
    enum { MIN_BLOCKS_IN_ROW = 5 };
    const struct node *node = plan->node;
    const struct loop *row = &node->child->plan->loop;
    const bool can_be_rows = node->kind == LOOP_VECTOR && row->shape.form && !row->has_rows;
    const bool better_as_rows =
        can_be_rows && (is_transpose(node, row) || row->count >= node->count ||
                        (row->shape.form == FORM_BLOCKS && row->count >= MIN_BLOCKS_IN_ROW));
    struct record record;
    if (c->budget && dloopi_list_fields(node->child, &record) &&
        (!better_as_rows || record.span <= 2 * dloopi_isa_traits[c->isa].window) &&
        dloopi_plan_fields(c, plan, &record))
        dloopi_plan_shuffle(c, plan, record.fields, record.count);
    else if (can_be_rows)
        plan_rows(plan, row);
}

/* Not inlined: its tables would weigh on the stack at each level of the recursion. */
__attribute__((noinline)) static void choose_kernels(struct compiler *c, struct plan *plan)
{
    const struct node *node = plan->node;
    if (node->kind == LOOP_CONTIG)
        plan_contig(c, plan);
    else if (node->kind == LOOP_STRUCT || plan->loop.wide)
        return;
    else if (node->child->kind == LOOP_CONTIG)
        plan_leaf(c, plan);
    else if (is_uniform(node))
        plan_nest(c, plan);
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
    if (c->failed || node->plan) /* node is NULL only after a failure */
        return c->failed ? NULL : node->plan;
    const int depth = plan_children(c, node);
    struct plan *plan = dloopi_scratch_zeroed(c, 1, sizeof *plan);
    if (!plan)
        return NULL;
    plan->node = node;
    plan->depth = depth;
    plan->loop.kind = node->kind;
    plan->loop.count = node->count;
    plan->loop.size = node->size;
    plan->loop.shape.stride = node->offsets ? 0 : node->stride;
    plan->loop.shape.size = plan->loop.shape.step = is_uniform(node) ? node->child->size : 0;
    plan->loop.shape.listed = node->offsets != NULL;
    plan->loop.wide = needs_wide_lists(c, node);
    choose_kernels(c, plan);
    *c->last_plan = plan;
    c->last_plan = &plan->next;
    return node->plan = plan;
}
