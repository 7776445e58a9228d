/* Writes the planned nodes out as a dataloop. */
#include "compiler/node.h"
#include "compiler/runs.h"

/* Adds a part after those that a loop has so far, and returns its distance from the loop. */
static int64_t reserve(int64_t *used, int64_t count, size_t size)
{
    const int64_t distance = *used;
    *used += (count * (int64_t)size + 7) / 8 * 8;
    return count ? distance : 0;
}

/* Returns the bytes that the loop and its parts take. */
static int64_t lay_out(struct plan *plan)
{
    const struct node *node = plan->node;
    struct loop *loop = &plan->loop;
    const size_t entry = loop->wide ? sizeof(int64_t) : sizeof(int32_t);
    int64_t used = sizeof *loop;
    loop->fields = reserve(&used, loop->field_count, sizeof(struct field));
    loop->table = reserve(&used, (int64_t)plan->table_bytes, 1);
    if (node->offsets) {
        loop->offsets = reserve(&used, node->count, entry);
        loop->starts = reserve(&used, is_uniform(node) ? 0 : node->count + 1, entry);
        loop->run_marks = reserve(&used, node->count / RUN_MARK_SPACING + 1, sizeof(int64_t));
    }
    if (node->kind == LOOP_STRUCT)
        loop->child = reserve(&used, node->count, sizeof(int64_t));
    else if (node->kind != LOOP_CONTIG)
        loop->child = node->child->plan->place - plan->place;
    return used;
}

INLINE void set_entry(void *list, int64_t i, int64_t value, bool wide)
{
    if (wide)
        ((int64_t *)list)[i] = value;
    else
        ((int32_t *)list)[i] = (int32_t)value;
}

INLINE void write_lists(const struct node node, const struct loop *loop, char *to, bool wide)
{
    char *const offsets = to + loop->offsets, *const starts = to + loop->starts;
    for (int64_t i = 0; i < node.count; i++)
        set_entry(offsets, i, node_offset(&node, i), wide);
    if (!loop->starts)
        return;
    for (int64_t i = 0, start = 0; i < node.count; start += node_child_size(&node, i++))
        set_entry(starts, i, start, wide);
    set_entry(starts, node.count, node.size, wide);
}

static void write_loop(const struct plan *plan, char *to)
{
    const struct node *node = plan->node;
    const struct loop *loop = &plan->loop;
    memcpy(to, loop, sizeof *loop);
    if (loop->fields)
        memcpy(to + loop->fields, plan->fields, loop->field_count * sizeof(struct field));
    if (loop->table)
        memcpy(to + loop->table, plan->table, plan->table_bytes);
    if (loop->offsets && loop->wide)
        write_lists(*node, loop, to, true);
    else if (loop->offsets)
        write_lists(*node, loop, to, false);
    for (int64_t i = 0; node->kind == LOOP_STRUCT && i < node->count; i++)
        ((int64_t *)(to + loop->child))[i] = node->children[i]->plan->place - plan->place;
}

struct program *dloopi_emit(struct compiler *c)
{
    int64_t bytes = 0;
    reserve(&bytes, 1, sizeof(struct program));
    for (struct plan *plan = c->plans; plan; plan = plan->next) {
        plan->place = bytes;
        bytes += lay_out(plan);
    }
    char *program = bytes <= PTRDIFF_MAX ? dloopi_allocate(c->allocator, (size_t)bytes) : NULL;
    for (const struct plan *plan = c->plans; program && plan; plan = plan->next) {
        write_loop(plan, program + plan->place);
        if (c->flavour == FLAVOUR_PLAIN)
            dloopi_index_runs((struct loop *)(program + plan->place));
    }
    return (struct program *)program;
}
