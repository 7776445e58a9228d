/* The table of a record's fields: the runs of a small child, whatever its nesting. */
#include "compiler/node.h"

enum { MAX_RECORD_BYTES = 4096 };

static bool add_field(struct record *record, int64_t offset, int64_t size, struct element element)
{
    if (record->count > 0) {
        struct field *last = &record->fields[record->count - 1];
        if (same_element(last->shape.element, element) &&
            offset - last->offset == user_bytes(element, last->shape.size)) {
            last->shape.size += size;
            return true;
        }
    }
    if (record->count == MAX_FIELDS)
        return false;
    record->fields[record->count++] = (struct field){{.size = size, .element = element}, offset};
    record->span = llabs(offset) > record->span ? llabs(offset) : record->span;
    return true;
}

/* Adds the first `bytes` bytes of node, which end with a whole child. */
static bool add_fields(struct record *record, const struct node *node, int64_t base, int64_t bytes)
{
    if (node->kind == LOOP_CONTIG)
        return add_field(record, base, bytes, node->element);
    for (int64_t i = 0; bytes > 0; bytes -= node_child_size(node, i++))
        if (!add_fields(record, node_child(node, i), base + node_offset(node, i),
                        node_child_size(node, i)))
            return false;
    return true;
}

bool dloopi_list_fields(const struct node *node, struct record *record)
{
    record->count = 0;
    record->span = 0;
    return node->size <= MAX_RECORD_BYTES && node->count <= MAX_FIELDS &&
           add_fields(record, node, 0, node->size);
}

bool dloopi_plan_fields(struct compiler *c, struct plan *plan, const struct record *record)
{
    struct field *fields = dloopi_table(c, record->count * sizeof *fields);
    if (!fields)
        return false;
    struct shape *shape = &plan->loop.shape;
    for (int i = 0; i < record->count; i++) {
        fields[i] = (struct field){*shape, record->fields[i].offset};
        fields[i].shape.size = record->fields[i].shape.size;
        fields[i].shape.element = record->fields[i].shape.element;
        dloopi_plan_runs(c, &fields[i].shape, FORM_BLOCKS, plan->node->count);
    }
    plan->fields = fields;
    plan->loop.field_count = (uint8_t)record->count;
    shape->form = FORM_FIELDS;
    use_kernel(plan, shape->simple_kernel = KERNEL_FIELDS);
    return true;
}
