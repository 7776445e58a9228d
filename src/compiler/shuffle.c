/* The table of the shuffle kernel: a short period, cut into windows of one register each. */
#include "compiler/node.h"

#include <stdlib.h>

enum { MAX_STEPS = 8, MAX_PERIOD_BYTES = MAX_STEPS * MAX_WINDOW };

/* The largest stride at which a load without a mask, between two children, stays on their pages. */
enum { MAX_UNMASKED_STRIDE = 2048 };

/* The offset in memory of each packed byte of a period. */
struct period {
    int64_t sources[MAX_PERIOD_BYTES];
    int bytes, children;
    int runs;
};

static bool list_child(const struct plan *plan, struct period *period)
{
    const struct field block = {0, (int32_t)plan->loop.child_size, plan->loop.element};
    const struct field *fields = plan->fields ? plan->fields : &block;
    period->runs = plan->fields ? plan->loop.field_count : 1;
    period->children = 1;
    int bytes = 0;
    for (const struct field *field = fields; field < fields + period->runs; field++) {
        if (field->element.conversion)
            return false;
        for (int i = 0; i < field->size; i++)
            period->sources[bytes++] = field->offset + (i ^ (field->element.swap - 1));
    }
    period->bytes = bytes;
    return true;
}

struct cut {
    int64_t low, high; /* the first and last offsets in memory */
    int bytes;
};

/* The most bytes from `from` on that fit one window. */
static struct cut cut_window(const struct period *period, int from, int window)
{
    struct cut cut = {period->sources[from], period->sources[from], 0};
    for (; cut.bytes < window && from + cut.bytes < period->bytes; cut.bytes++) {
        const int64_t source = period->sources[from + cut.bytes];
        const int64_t low = source < cut.low ? source : cut.low;
        const int64_t high = source > cut.high ? source : cut.high;
        if (high - low >= window)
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
    if (node->kind != LOOP_VECTOR || one.bytes < period->bytes || node->stride >= window ||
        node->stride <= -window)
        return;
    const int stride = (int)node->stride, spare = window - 1 - (int)(one.high - one.low);
    int children = window / one.bytes;
    if (stride != 0 && children > 1 + spare / abs(stride))
        children = 1 + spare / abs(stride);
    if (children > node->count)
        children = (int)node->count;
    for (int i = one.bytes; i < children * one.bytes; i++)
        period->sources[i] = period->sources[i - one.bytes] + stride;
    period->children = children;
    period->bytes *= children;
    period->runs *= children;
}

static void fill_step(struct shuffle_step *step, const int64_t *sources, int from, struct cut cut)
{
    *step =
        (struct shuffle_step){.user_offset = cut.low, .packed_offset = from, .bytes = cut.bytes};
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

/* Without masks, a window that is not all data can only be read, and only between children. */
static void use_where_safe(const struct isa_traits *isa, struct shuffle *shuffle, struct loop *loop)
{
    bool dense = true;
    for (int i = 0; i < shuffle->step_count; i++)
        dense &= __builtin_popcountll(shuffle->steps[i].user_mask) == isa->window;
    if (isa->masks || dense) {
        loop->kernel[PACK] = loop->kernel[UNPACK] = KERNEL_SHUFFLE;
    } else if (loop->stride > 0) {
        const int64_t advance = loop->stride < loop->child_size ? loop->stride : loop->child_size;
        shuffle->spare = (int32_t)((isa->window + advance - 1) / advance);
        loop->kernel[PACK] = KERNEL_SHUFFLE;
    }
}

static bool may_shuffle(const struct isa_traits *isa, const struct node *node)
{
    return isa->window && is_uniform(node) && node->child->size <= MAX_PERIOD_BYTES &&
           (isa->masks || (node->stride != 0 && node->stride <= MAX_UNMASKED_STRIDE));
}

bool dloopi_plan_shuffle(struct compiler *c, struct plan *plan)
{
    const struct isa_traits *isa = &dloopi_isa_traits[c->isa];
    struct period period;
    if (!may_shuffle(isa, plan->node) || !list_child(plan, &period))
        return false;
    add_children(plan->node, &period, isa->window);
    struct cut cuts[MAX_STEPS];
    int steps = 0;
    for (int from = 0; from < period.bytes; from += cuts[steps++].bytes) {
        if (steps == MAX_STEPS || steps + 1 >= period.runs) /* a step must replace several moves */
            return false;
        cuts[steps] = cut_window(&period, from, isa->window);
    }
    const size_t bytes = sizeof(struct shuffle) + steps * sizeof(struct shuffle_step);
    struct shuffle *shuffle = afford(c, (int64_t)bytes) ? dloopi_scratch(c, 1, bytes) : NULL;
    if (!shuffle)
        return false;
    *shuffle = (struct shuffle){.children = period.children, .step_count = steps};
    for (int i = 0, from = 0; i < steps; from += cuts[i++].bytes)
        fill_step(&shuffle->steps[i], period.sources, from, cuts[i]);
    plan->table = shuffle;
    plan->table_bytes = bytes;
    use_where_safe(isa, shuffle, &plan->loop);
    return true;
}
