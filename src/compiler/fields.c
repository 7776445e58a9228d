/* The table of a record's fields: the runs of a small child, whatever its nesting. */
#include "compiler/node.h"

enum { MAX_FIELDS = 32, MAX_RECORD_BYTES = 4096 };

struct record {
    struct field fields[MAX_FIELDS];
    int count;
};

static bool add_field(struct record *record, int64_t offset, int64_t size, struct element element)
{
    if (record->count > 0) {
        struct field *last = &record->fields[record->count - 1];
        if (same_element(last->element, element) &&
            offset - last->offset == user_bytes(element, last->size)) {
            last->size += (int32_t)size;
            return true;
        }
    }
    if (record->count == MAX_FIELDS)
        return false;
    record->fields[record->count++] = (struct field){offset, (int32_t)size, element};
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

bool dloopi_plan_fields(struct compiler *c, struct plan *plan)
{
    const struct node *child = plan->node->child;
    struct record record;
    record.count = 0;
    if (child->size > MAX_RECORD_BYTES || child->count > MAX_FIELDS ||
        !add_fields(&record, child, 0, child->size))
        return false;
    const size_t bytes = record.count * sizeof(struct field);
    void *fields = afford(c, (int64_t)bytes) ? dloopi_scratch(c, 1, bytes) : NULL;
    if (!fields)
        return false;
    plan->fields = memcpy(fields, record.fields, bytes);
    plan->loop.field_count = (uint8_t)record.count;
    return true;
}
