/* From a type to nodes of the five loop kinds. Blocks without data are dropped on the way. */
#include "compiler/node.h"

static int64_t stream_size(const struct compiler *c, const dloop_type *type)
{
    return c->flavour == FLAVOUR_EXTERNAL ? type->external_size : type->size;
}

static struct node *lower_predefined(struct compiler *c, const dloop_type *type)
{
    if (c->flavour == FLAVOUR_PAIRS) {
        uint8_t spacing = (uint8_t)dloop_type_basic(type->basic)->extent;
        return dloopi_contig(c, (struct element){(uint8_t)type->size, spacing, 1, CONVERT_NONE}, 1);
    }
    struct element element = dloopi_external_element(type);
    c->checked[PACK] |= may_not_fit(element, true);
    c->checked[UNPACK] |= may_not_fit(element, false);
    return dloopi_contig(c, element, type->size / element.user);
}

static struct node *lower_block(struct compiler *c, int64_t length, const dloop_type *type)
{
    if (c->flavour == FLAVOUR_PLAIN && type->runs == 1 && type->extent == type->size)
        return dloopi_contig(c, BYTE_ELEMENT, length * type->size);
    return dloopi_repeat(c, length, type->extent, dloopi_lower(c, type));
}

static struct node *lower_equal_blocks(struct compiler *c, const dloop_type *type)
{
    const struct blocks *b = &type->blocks;
    struct node *block = lower_block(c, b->length, b->child);
    if (!b->displacements)
        return dloopi_repeat(c, b->count, b->stride, block);
    struct node *list = dloopi_node(c, LOOP_BLOCKINDEXED, b->count, stream_size(c, type));
    if (!list)
        return NULL;
    list->offsets = b->displacements;
    list->unit = b->unit;
    list->child = block;
    return dloopi_normalise(c, list);
}

static void drop_empty_blocks(struct compiler *c, struct node *list)
{
    int64_t kept = 0;
    while (kept < list->count && list->lengths[kept] > 0)
        kept++;
    int64_t *offsets = kept < list->count ? scratch(c, 2 * list->count, sizeof *offsets) : NULL;
    if (!offsets)
        return;
    int64_t *lengths = offsets + list->count;
    kept = 0;
    for (int64_t i = 0; i < list->count; i++) {
        offsets[kept] = list->offsets[i];
        lengths[kept] = list->lengths[i];
        kept += lengths[kept] > 0;
    }
    list->offsets = offsets;
    list->lengths = lengths;
    list->count = kept;
}

static struct node *lower_indexed(struct compiler *c, const dloop_type *type)
{
    const struct blocks *b = &type->blocks;
    struct node *item = dloopi_lower(c, b->child);
    struct node *list = dloopi_node(c, LOOP_INDEXED, b->count, stream_size(c, type));
    if (!item || !list)
        return NULL;
    list->offsets = b->displacements;
    list->unit = b->unit;
    list->lengths = b->lengths;
    list->item = list->child = item;
    list->stride = b->child->extent;
    drop_empty_blocks(c, list);
    return dloopi_normalise(c, list);
}

static struct node *lower_struct(struct compiler *c, const dloop_type *type)
{
    const struct blocks *b = &type->blocks;
    struct node *list = dloopi_node(c, LOOP_STRUCT, 0, stream_size(c, type));
    struct node **children = scratch(c, b->count, sizeof(struct node *));
    int64_t *offsets = scratch(c, b->count, sizeof *offsets);
    for (int64_t i = 0; i < b->count && !c->failed; i++) {
        const dloop_type *member = block_child(b, i);
        /* Only a struct can lead to one derived type twice. */
        c->may_repeat |= member->basic == DLOOP_NO_BASIC;
        if (block_length(b, i) == 0 || member->size == 0)
            continue;
        children[list->count] = lower_block(c, block_length(b, i), member);
        offsets[list->count++] = block_displacement(b, i) + member->first;
    }
    if (c->failed)
        return NULL;
    list->children = children;
    list->offsets = offsets;
    list->unit = 1;
    return dloopi_normalise(c, list);
}

static struct node *lower_derived(struct compiler *c, const dloop_type *type)
{
    if (type->blocks.children)
        return lower_struct(c, type);
    return type->blocks.lengths ? lower_indexed(c, type) : lower_equal_blocks(c, type);
}

/* So that a subtype which is used twice at every level is not lowered exponentially often. */
static struct node *lower_once(struct compiler *c, const dloop_type *type)
{
    struct entry entry = {.key = {.type = type}};
    const struct entry *known = dloopi_look_up(&c->lowered, &entry.key);
    if (known)
        return (struct node *)known->pointer;
    struct node *node = lower_derived(c, type);
    entry.pointer = node;
    c->failed = !node || dloopi_remember(&c->lowered, &entry);
    return c->failed ? NULL : node;
}

struct node *dloopi_lower(struct compiler *c, const dloop_type *type)
{
    if (c->failed)
        return NULL;
    if (c->flavour == FLAVOUR_PLAIN && type->runs == 1)
        return dloopi_contig(c, BYTE_ELEMENT, type->size);
    if (type->basic != DLOOP_NO_BASIC && (c->flavour == FLAVOUR_PAIRS || type->elements == 1))
        return lower_predefined(c, type);
    return c->may_repeat ? lower_once(c, type) : lower_derived(c, type);
}
