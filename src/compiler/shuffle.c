/* The table of the shuffle kernel: a short period, cut into windows of one register each. */
#include "compiler/node.h"

enum { MAX_STEPS = 8, MAX_PERIOD_BYTES = MAX_STEPS * MAX_WINDOW };

/* The offset in memory of each packed byte of a period. */
struct period {
    int64_t sources[MAX_PERIOD_BYTES];
    int bytes, children;
    int runs, moves; /* a run takes two moves, unless its size is a power of two */
};

static bool list_child(const struct field *fields, int field_count, struct period *period)
{
    int bytes = 0;
    period->moves = 0;
    for (const struct field *field = fields; field < fields + field_count; field++) {
        const struct element element = field->shape.element;
        if (element.conversion)
            return false;
        for (int i = 0, size = (int)field->shape.size; i < size; i++)
            period->sources[bytes++] = field->offset + (i ^ (element.swap - 1));
        period->moves += field->shape.size & (field->shape.size - 1) ? 2 : 1;
    }
    period->bytes = bytes;
    period->children = 1;
    period->runs = field_count;
    return bytes > 0;
}

struct cut {
    int64_t low, high; /* the first and last offsets in memory */
    int bytes;
};

/* The most bytes from `from` on that fit one window. */
static struct cut cut_window(const struct period *period, int from, int window)
{
    struct cut cut = {period->sources[from], period->sources[from], 1};
    for (; cut.bytes < window && from + cut.bytes < period->bytes; cut.bytes++) {
        const int64_t source = period->sources[from + cut.bytes];
        const int64_t low = lesser(source, cut.low), high = greater(source, cut.high);
        if (high - low >= MAX_WINDOW)
            break;
        cut.low = low;
        cut.high = high;
    }
    return cut;
}

/* Lengthens the period by as many children as share its one window. */
static void add_children(const struct node *node, struct period *period, int window)
{
    const struct cut one = cut_window(period, 0, window);
    if (node->kind != LOOP_VECTOR || one.bytes < period->bytes || node->stride >= MAX_WINDOW ||
        node->stride <= -MAX_WINDOW)
        return;
    const int stride = (int)node->stride, spare = MAX_WINDOW - 1 - (int)(one.high - one.low);
    int children = window / one.bytes;
    if (stride != 0)
        children = (int)lesser(children, 1 + spare / magnitude(stride));
    children = (int)lesser(children, node->count);
    for (int i = one.bytes; i < children * one.bytes; i++)
        period->sources[i] = period->sources[i - one.bytes] + stride;
    period->children = children;
    period->bytes *= children;
    period->runs *= children;
    period->moves *= children;
}

static void fill_step(struct shuffle_step *step, const int64_t *sources, int from, struct cut cut)
{
    *step = (struct shuffle_step){.packed_mask = ~UINT64_C(0) >> (64 - cut.bytes),
                                  .user_offset = cut.low,
                                  .packed_offset = from};
    uint64_t mask = 0;
    /* Backwards, so that a byte taken twice names its first place: see the kernel's tail. */
    for (int i = cut.bytes - 1; i >= 0; i--) {
        const int source = (int)(sources[from + i] - cut.low);
        step->index[PACK][i] = (uint8_t)source;
        step->index[UNPACK][source] = (uint8_t)i;
        mask |= UINT64_C(1) << source;
    }
    step->user_mask = mask;
}

/* Without masks, a window that is not all data can only be read. */
static void use_where_safe(const struct isa_traits *isa, struct shuffle *shuffle, struct plan *plan)
{
    const struct shape *shape = &plan->loop.shape;
    if (isa->masks) {
        plan->loop.splits = shape->form == FORM_FIELDS;
        use_kernel(plan,
                   shuffle->step_count == 1 && !shape->listed ? KERNEL_PERIOD : KERNEL_SHUFFLE);
    } else if (shuffle->steps[0].user_mask == ~UINT64_C(0) >> (64 - isa->window) &&
               !shape->listed) {
        use_kernel(plan, KERNEL_PERIOD);
    } else {
        shuffle->spare = (int16_t)((isa->window - 1) / shape->size + 1 - shuffle->children);
        plan->loop.kernel[PACK] = KERNEL_PERIOD;
    }
}

static int32_t children_ahead(const struct shape *shape)
{
    enum { AHEAD_BYTES = 4096, FEWEST = SHUFFLE_BATCH };
    const int64_t spacing = greater(magnitude(shape->stride), shape->size);
    return spacing > AHEAD_BYTES / FEWEST ? FEWEST : AHEAD_BYTES / (int32_t)spacing;
}

static bool may_shuffle(const struct isa_traits *isa, const struct shape *shape, int field_count)
{
    if (!isa->window || shape->size > (isa->masks ? MAX_PERIOD_BYTES : isa->window))
        return false;
    /* Of plain blocks, a window must hold two. */
    return field_count > 1 || (!shape->listed && 2 * shape->size <= isa->window &&
                               magnitude(shape->stride) <= MAX_WINDOW - shape->size);
}

static int16_t fewest_children(const struct isa_traits *isa, const struct period *period)
{
    enum { SETUP_MOVES = 64 };
    return (int16_t)(isa->masks ? 0 : period->children * (SETUP_MOVES / period->moves + 1));
}

/* A step costs more than the move of a run. Without masks there is one step, each of whose slices
 * costs about one move, and must lie within the bytes that the step spans. */
static bool steps_pay(const struct isa_traits *isa, const struct period *period, int steps,
                      struct cut last)
{
    const int64_t span = last.high - last.low + 1;
    return isa->masks ? steps <= MAX_STEPS && 3 * steps <= 2 * period->runs
                      : steps == 1 && span >= SLICE && span <= SLICE * period->moves;
}

bool dloopi_plan_shuffle(struct compiler *c, struct plan *plan, const struct field *fields,
                         int field_count)
{
    const struct isa_traits *isa = &dloopi_isa_traits[c->isa];
    struct period period;
    if (!may_shuffle(isa, &plan->loop.shape, field_count) ||
        !list_child(fields, field_count, &period))
        return false;
    add_children(plan->node, &period, isa->window);
    const int16_t fewest = fewest_children(isa, &period);
    if (plan->node->count < fewest)
        return false;
    struct cut cuts[MAX_STEPS];
    int steps = 0;
    for (int from = 0; from < period.bytes; from += cuts[steps++].bytes) {
        const struct cut cut = cut_window(&period, from, isa->window);
        if (!steps_pay(isa, &period, steps + 1, cut))
            return false;
        cuts[steps] = cut;
    }
    const size_t bytes = sizeof(struct shuffle) + steps * sizeof(struct shuffle_step);
    struct shuffle *shuffle = dloopi_table(c, bytes);
    if (!shuffle)
        return false;
    *shuffle = (struct shuffle){.children = period.children,
                                .step_count = steps,
                                .ahead = children_ahead(&plan->loop.shape),
                                .fewest = fewest};
    for (int i = 0, from = 0; i < steps; from += cuts[i++].bytes)
        fill_step(&shuffle->steps[i], period.sources, from, cuts[i]);
    plan->table = shuffle;
    plan->table_bytes = bytes;
    use_where_safe(isa, shuffle, plan);
    return true;
}
