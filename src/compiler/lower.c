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
    return dloopi_repeat(c, length, type->extent, dloopi_lower(c, type));
}

static struct node *lower_equal_blocks(struct compiler *c, const dloop_type *type)
{
    const struct blocks b = type->blocks;
    struct node *block = lower_block(c, b.length, b.child);
    if (!b.displacements)
        return dloopi_repeat(c, b.count, b.stride, block);
    int64_t *offsets = dloopi_scratch(c, b.count, sizeof *offsets);
    if (!offsets)
        return NULL;
    const int64_t origin = block_displacement(&b, 0);
    for (int64_t i = 0; i < b.count; i++)
        offsets[i] = block_displacement(&b, i) - origin;
    return dloopi_normalise(c, (struct node){.kind = LOOP_BLOCKINDEXED,
                                             .count = b.count,
                                             .size = stream_size(c, type),
                                             .offsets = offsets,
                                             .child = block});
}

/* A list with room for all the blocks of type, and none of them in it yet. */
static struct node empty_list(struct compiler *c, enum loop_kind kind, const dloop_type *type)
{
    return (struct node){.kind = kind,
                         .size = stream_size(c, type),
                         .offsets = dloopi_scratch(c, type->blocks.count, sizeof(int64_t)),
                         .starts = dloopi_scratch(c, type->blocks.count + 1, sizeof(int64_t))};
}

static struct node *lower_indexed(struct compiler *c, const dloop_type *type)
{
    const struct blocks b = type->blocks;
    struct node list = empty_list(c, LOOP_INDEXED, type);
    list.stride = b.child->extent;
    list.child = dloopi_lower(c, b.child);
    if (c->failed)
        return NULL;
    const int64_t origin = type->first - b.child->first;
    int64_t count = 0, items = 0;
    for (int64_t i = 0; i < b.count; i++) {
        if (b.lengths[i] == 0)
            continue;
        list.offsets[count] = block_displacement(&b, i) - origin;
        list.starts[count++] = items;
        items += b.lengths[i];
    }
    list.starts[count] = items;
    list.count = count;
    return dloopi_normalise(c, list);
}

static struct node *lower_struct(struct compiler *c, const dloop_type *type)
{
    const struct blocks *b = &type->blocks;
    struct node list = empty_list(c, LOOP_STRUCT, type);
    list.children = dloopi_scratch(c, b->count, sizeof(struct node *));
    if (c->failed)
        return NULL;
    list.starts[0] = 0;
    for (int64_t i = 0; i < b->count; i++) {
        const dloop_type *member = block_child(b, i);
        if (block_length(b, i) == 0 || member->size == 0)
            continue;
        struct node *child = lower_block(c, block_length(b, i), member);
        if (!child)
            return NULL;
        list.children[list.count] = child;
        list.offsets[list.count] = block_displacement(b, i) + member->first - type->first;
        list.starts[list.count + 1] = list.starts[list.count] + child->size;
        list.count++;
    }
    return dloopi_normalise(c, list);
}

/* The memo keeps a subtype that is used twice from being lowered twice, at every level. */
static struct memo_entry *memo_slot(const struct compiler *c, const dloop_type *type)
{
    size_t i = (size_t)((uintptr_t)type * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; i++) {
        struct memo_entry *slot = &c->memo[i & (c->memo_slots - 1)];
        if (!slot->type || slot->type == type)
            return slot;
    }
}

static bool grow_memo(struct compiler *c)
{
    const struct memo_entry *old = c->memo;
    size_t old_slots = c->memo_slots, slots = old_slots ? 4 * old_slots : 16;
    struct memo_entry *memo = dloopi_scratch(c, (int64_t)slots, sizeof *memo);
    if (!memo)
        return false;
    c->memo = memset(memo, 0, slots * sizeof *memo);
    c->memo_slots = slots;
    for (size_t i = 0; i < old_slots; i++)
        if (old[i].type)
            *memo_slot(c, old[i].type) = old[i];
    return true;
}

static struct node *lower_derived(struct compiler *c, const dloop_type *type)
{
    if (!type->blocks.children)
        return type->blocks.lengths ? lower_indexed(c, type) : lower_equal_blocks(c, type);
    /* Only a struct can lead to one type twice, so the first of them starts the memo. */
    return c->memo || grow_memo(c) ? lower_struct(c, type) : NULL;
}

struct node *dloopi_lower(struct compiler *c, const dloop_type *type)
{
    if (c->flavour == FLAVOUR_PLAIN && type->runs == 1)
        return dloopi_contig(c, BYTE_ELEMENT, type->size);
    if (type->basic != DLOOP_NO_BASIC && (c->flavour == FLAVOUR_PAIRS || type->elements == 1))
        return lower_predefined(c, type);
    if (c->memo && memo_slot(c, type)->type)
        return memo_slot(c, type)->node;
    struct node *node = lower_derived(c, type);
    if (node && c->memo && (2 * ++c->memo_used <= c->memo_slots || grow_memo(c)))
        *memo_slot(c, type) = (struct memo_entry){type, node};
    return c->failed ? NULL : node;
}
