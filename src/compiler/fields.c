/* The table of a record's fields: the runs of a small child, whatever its nesting. */
#include "compiler/node.h"

enum { MAX_RECORD_BYTES = 4096 };

static bool add_field(void *state, int64_t offset, int64_t size, struct element element)
{
    struct record *record = state;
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
    record->span = greater(record->span, magnitude(offset));
    return true;
}

bool dloopi_list_fields(const struct node *node, struct record *record)
{
    record->count = 0;
    record->span = 0;
    return node->size <= MAX_RECORD_BYTES && node->count <= MAX_FIELDS &&
           dloopi_each_leaf(node, 0, node->size, add_field, record);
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
