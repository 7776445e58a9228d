/* The rewrites that bring a node to its simplest kind. None reorders the packed stream.
 * Each edits only the new node, says whether it fired, and declines on overflow. */
#include "compiler/node.h"

/* Whether what lies `distance` bytes on is just where item number `count` would be. */
static bool continues(int64_t count, int64_t stride, int64_t distance)
{
    int64_t span;
    return !__builtin_mul_overflow(count, stride, &span) && span == distance;
}

static bool is_run_of_span(const struct node *node, int64_t span)
{
    return node->kind == LOOP_CONTIG && continues(node->count, node->element.user, span);
}

/* The sizes of finite loops were checked by the type's constructor. */
static int64_t times(int64_t count, int64_t each)
{
    return count == ENDLESS ? ENDLESS : count * each;
}

/* vector(n, span, contig(m)) -> contig(n * m) */
static bool fold_dense_vector(struct node *v)
{
    if (!is_run_of_span(v->child, v->stride))
        return false;
    *v = (struct node){.kind = LOOP_CONTIG,
                       .element = v->child->element,
                       .count = times(v->count, v->child->count),
                       .size = v->size};
    return true;
}

/* vector(n, m * s, vector(m, s, T)) -> vector(n * m, s, T) */
static bool fuse_strides(struct node *v)
{
    const struct node *inner = v->child;
    if (inner->kind != LOOP_VECTOR || !continues(inner->count, inner->stride, v->stride))
        return false;
    v->count = times(v->count, inner->count);
    v->stride = inner->stride;
    v->child = inner->child;
    return true;
}

/* L(n, A(a, B(b, contig))) -> L(n, blockindexed(a * b, contig))   when a * b is small.
 * A kernel covers two levels, so this saves a walk through the third. */
static bool unroll_inner_nest(struct compiler *c, struct node *outer)
{
    enum { MAX_UNROLLED = 256 };
    const struct node *a = outer->child, *b = a->child;
    if (outer->count == ENDLESS || !is_uniform(a) || !is_uniform(b) ||
        b->child->kind != LOOP_CONTIG || a->count * b->count > MAX_UNROLLED)
        return false;
    int64_t *offsets = dloopi_table(c, (size_t)(a->count * b->count) * sizeof *offsets);
    if (!offsets)
        return false;
    for (int64_t i = 0; i < a->count; i++)
        for (int64_t j = 0; j < b->count; j++)
            offsets[i * b->count + j] = node_offset(a, i) + node_offset(b, j);
    outer->child = dloopi_normalise(c, (struct node){.kind = LOOP_BLOCKINDEXED,
                                                     .count = a->count * b->count,
                                                     .size = a->size,
                                                     .offsets = offsets,
                                                     .child = b->child});
    return true;
}

/* blockindexed([0, s, 2 * s, ...], T) -> vector(n, s, T) */
static bool find_stride(struct node *list)
{
    for (int64_t i = 2; i < list->count; i++)
        if (list->offsets[i] - list->offsets[i - 1] != list->offsets[1])
            return false;
    list->kind = LOOP_VECTOR;
    list->stride = list->offsets[1];
    list->offsets = NULL;
    return true;
}

/* indexed([..., a, b, ...]) -> indexed([..., a + b, ...])   when b goes on where a ends */
static bool fuse_touching_blocks(struct node *list)
{
    int64_t *offsets = list->offsets, *starts = list->starts;
    const int64_t count = list->count, stride = list->stride;
    int64_t kept = 1, offset = 0, start = 0;
    for (int64_t i = 1; i < count; i++) {
        bool touches = continues(starts[i] - start, stride, offsets[i] - offset);
        offsets[kept] = offset = offsets[i];
        starts[kept] = start = starts[i];
        kept += !touches;
    }
    starts[kept] = starts[count];
    list->count = kept;
    return kept < count;
}

/* blockindexed(contig) -> indexed(contig), fused   when that leaves few blocks.
 * Otherwise blocks of one size are worth more than the runs saved. */
static bool find_long_runs(struct compiler *c, struct node *list)
{
    const struct node *block = list->child;
    if (block->kind != LOOP_CONTIG)
        return false;
    const int64_t span = user_bytes(block->element, block->size), most = list->count / 4;
    int64_t runs = 1;
    for (int64_t i = 1; i < list->count && runs <= most; i++)
        runs += list->offsets[i] - list->offsets[i - 1] != span;
    if (runs > most || !(list->starts = dloopi_scratch(c, list->count + 1, sizeof(int64_t))))
        return false;
    for (int64_t i = 0; i <= list->count; i++)
        list->starts[i] = i;
    list->kind = LOOP_INDEXED;
    list->stride = span;
    return fuse_touching_blocks(list);
}

/* indexed([n, n, ...], T) -> blockindexed(vector(n, T)) */
static bool find_equal_lengths(struct compiler *c, struct node *list)
{
    for (int64_t i = 1; i < list->count; i++)
        if (list->starts[i + 1] - list->starts[i] != list->starts[1])
            return false;
    list->kind = LOOP_BLOCKINDEXED;
    list->child = dloopi_repeat(c, list->starts[1], list->stride, list->child);
    list->starts = NULL;
    list->stride = 0;
    return true;
}

/* struct([..., contig(a), contig(b), ...]) -> struct([..., contig(a + b), ...])   if they touch */
static bool fuse_touching_members(struct compiler *c, struct node *s)
{
    const int64_t count = s->count;
    int64_t last = 0;
    for (int64_t i = 1; i < count && !c->failed; i++) {
        const struct node *a = s->children[last];
        struct node *b = s->children[i];
        if (b->kind == LOOP_CONTIG && is_run_of_span(a, s->offsets[i] - s->offsets[last]) &&
            same_element(a->element, b->element)) {
            s->children[last] = dloopi_contig(c, a->element, a->count + b->count);
            continue;
        }
        s->children[++last] = b;
        s->offsets[last] = s->offsets[i];
        s->starts[last] = s->starts[i];
    }
    s->count = last + 1;
    s->starts[s->count] = s->size;
    return s->count < count;
}

/* Only through vectors, which keeps it cheap: there are fewer than 64 of them in a row. */
static bool same_node(const struct node *a, const struct node *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->count != b->count)
        return false;
    if (a->kind == LOOP_CONTIG)
        return same_element(a->element, b->element);
    return a->kind == LOOP_VECTOR && a->stride == b->stride && same_node(a->child, b->child);
}

/* struct([T, T, ...]) -> blockindexed(T) */
static bool find_equal_members(struct node *s)
{
    for (int64_t i = 1; i < s->count; i++)
        if (!same_node(s->children[0], s->children[i]))
            return false;
    s->kind = LOOP_BLOCKINDEXED;
    s->child = s->children[0];
    s->starts = NULL;
    return true;
}

/* struct([contig(a), contig(b), ...]) -> indexed([a, b, ...], contig(1)) */
static bool find_one_element(struct compiler *c, struct node *s)
{
    const struct element element = s->children[0]->element;
    for (int64_t i = 0; i < s->count; i++)
        if (s->children[i]->kind != LOOP_CONTIG || !same_element(s->children[i]->element, element))
            return false;
    for (int64_t i = 0; i < s->count; i++)
        s->starts[i + 1] = s->starts[i] + s->children[i]->count;
    s->kind = LOOP_INDEXED;
    s->child = dloopi_contig(c, element, 1);
    s->stride = element.user;
    return true;
}

static bool rewrite(struct compiler *c, struct node *n)
{
    switch (n->kind) {
    case LOOP_VECTOR:
        return fold_dense_vector(n) || fuse_strides(n) || unroll_inner_nest(c, n);
    case LOOP_BLOCKINDEXED:
        return n->count > 1 && (find_stride(n) || find_long_runs(c, n) || unroll_inner_nest(c, n));
    case LOOP_INDEXED:
        return find_equal_lengths(c, n) || fuse_touching_blocks(n);
    case LOOP_STRUCT:
        return fuse_touching_members(c, n) || find_equal_members(n) || find_one_element(c, n);
    default:
        return false;
    }
}

/* An indexed loop that stays one counts bytes of an endless child from here on. */
static void close_indexed(struct compiler *c, struct node *list)
{
    const int64_t item_size = list->child->size, count = list->count;
    for (int64_t i = 0; i <= count; i++)
        list->starts[i] *= item_size;
    list->child = dloopi_repeat(c, ENDLESS, list->stride, list->child);
    list->stride = 0;
}

static struct node *new_node(struct compiler *c, struct node value)
{
    struct node *node = dloopi_scratch(c, 1, sizeof *node);
    if (node)
        *node = value;
    return node;
}

struct node *dloopi_normalise(struct compiler *c, struct node draft)
{
    while (!c->failed && rewrite(c, &draft))
        continue;
    if (c->failed)
        return NULL;
    if (draft.kind == LOOP_BLOCKINDEXED && draft.count == 1)
        return draft.child;
    if (draft.kind == LOOP_INDEXED)
        close_indexed(c, &draft);
    return new_node(c, draft);
}

struct node *dloopi_contig(struct compiler *c, struct element element, int64_t count)
{
    return new_node(c, (struct node){.kind = LOOP_CONTIG,
                                     .element = element,
                                     .count = count,
                                     .size = count * element.stream});
}

struct node *dloopi_repeat(struct compiler *c, int64_t count, int64_t stride, struct node *child)
{
    if (!child || count == 1)
        return child;
    return dloopi_normalise(c, (struct node){.kind = LOOP_VECTOR,
                                             .count = count,
                                             .size = times(count, child->size),
                                             .stride = stride,
                                             .child = child});
}
