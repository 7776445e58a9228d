/* Listing the runs of a small nest. */
#include "compiler/node.h"

bool dloopi_each_leaf(const struct node *node, int64_t base, int64_t bytes, leaf_fn visit,
                      void *state)
{
    if (node->kind == LOOP_CONTIG)
        return visit(state, base, bytes, node->element);
    for (int64_t i = 0; bytes > 0; bytes -= node_child_size(node, i++))
        if (!dloopi_each_leaf(node_child(node, i), base + node_offset(node, i),
                              node_child_size(node, i), visit, state))
            return false;
    return true;
}

struct census {
    int64_t count, most_equal, most_unequal;
    int64_t first_size;
    struct element element;
    bool unequal;
};

static bool count_leaf(void *state, int64_t offset, int64_t size, struct element element)
{
    (void)offset;
    struct census *census = state;
    if (census->count++ == 0) {
        census->first_size = size;
        census->element = element;
    }
    census->unequal |= size != census->first_size;
    return same_element(element, census->element) &&
           census->count <= (census->unequal ? census->most_unequal : census->most_equal);
}

struct listing {
    int64_t *offset, *length;
};

static bool list_leaf(void *state, int64_t offset, int64_t size, struct element element)
{
    struct listing *listing = state;
    *listing->offset++ = offset;
    *listing->length++ = size / element.stream;
    return true;
}

struct node *dloopi_unroll(struct compiler *c, const struct node *node, int64_t most_equal,
                           int64_t most_unequal)
{
    struct census census = {.most_equal = most_equal, .most_unequal = most_unequal};
    if (!c->budget || node->count > most_equal)
        return NULL;
    const bool few = dloopi_each_leaf(node, 0, node->size, count_leaf, &census);
    /* A failed attempt is charged too, which bounds the time that a huge type spends here. */
    int64_t *offsets = dloopi_table(c, 2 * (size_t)census.count * sizeof *offsets);
    struct node *list =
        few && offsets ? dloopi_node(c, LOOP_INDEXED, census.count, node->size) : NULL;
    if (!list)
        return NULL;
    dloopi_each_leaf(node, 0, node->size, list_leaf,
                     &(struct listing){offsets, offsets + census.count});
    list->offsets = offsets;
    list->unit = 1;
    list->lengths = offsets + census.count;
    list->item = list->child = dloopi_contig(c, census.element, 1);
    list->stride = census.element.user;
    return dloopi_normalise(c, list);
}
