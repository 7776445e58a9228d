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
static int64_t repeated(int64_t count, int64_t each)
{
    return count == ENDLESS ? ENDLESS : count * each;
}

/* vector(n, span, contig(m)) -> contig(n * m) */
static bool fold_dense_vector(struct node *v)
{
    if (!is_run_of_span(v->child, v->stride))
        return false;
    v->kind = LOOP_CONTIG;
    v->element = v->child->element;
    v->count = repeated(v->count, v->child->count);
    v->child = NULL;
    return true;
}

/* vector(n, m * s, vector(m, s, T)) -> vector(n * m, s, T) */
static bool fuse_strides(struct node *v)
{
    const struct node *inner = v->child;
    if (inner->kind != LOOP_VECTOR || !continues(inner->count, inner->stride, v->stride))
        return false;
    v->count = repeated(v->count, inner->count);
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
    struct node *list = dloopi_unroll(c, a, MAX_UNROLLED, 0);
    if (list)
        outer->child = list;
    return list != NULL;
}

/* From the start of the block before to that of block i. */
static int64_t advance_to(const struct node *list, int64_t i)
{
    return list->offsets[i] * list->unit - list->offsets[i - 1] * list->unit;
}

/* blockindexed([0, s, 2 * s, ...], T) -> vector(n, s, T) */
static bool find_stride(struct node *list)
{
    const int64_t stride = advance_to(list, 1);
    for (int64_t i = 2; i < list->count; i++)
        if (advance_to(list, i) != stride)
            return false;
    list->kind = LOOP_VECTOR;
    list->stride = stride;
    list->offsets = NULL;
    return true;
}

static int64_t items_in(const struct node *list, int64_t i)
{
    return list->lengths ? list->lengths[i] : 1;
}

/* indexed([..., a, b, ...]) -> indexed([..., a + b, ...])   where b goes on as a would.
 * Only if that leaves at most `most` blocks, as it costs a copy of the lists. */
static bool fuse_touching_blocks(struct compiler *c, struct node *list, int64_t stride,
                                 int64_t most)
{
    const struct node old = *list;
    int64_t kept = 1;
    for (int64_t i = 1; i < old.count && kept <= most; i++)
        kept += !continues(items_in(&old, i - 1), stride, advance_to(&old, i));
    int64_t *offsets = kept <= most ? scratch(c, 2 * kept, sizeof *offsets) : NULL;
    if (!offsets)
        return false;
    int64_t *lengths = offsets + kept, last = -1;
    for (int64_t i = 0; i < old.count; i++) {
        if (i == 0 || !continues(items_in(&old, i - 1), stride, advance_to(&old, i))) {
            offsets[++last] = old.offsets[i];
            lengths[last] = 0;
        }
        lengths[last] += items_in(&old, i);
    }
    list->kind = LOOP_INDEXED;
    list->count = kept;
    list->offsets = offsets;
    list->lengths = lengths;
    list->stride = stride;
    list->item = list->child;
    return true;
}

/* The same for blockindexed(contig), but blocks of one size are worth many saved runs: above all
 * without masks, where each change of size is a mispredicted branch. */
static bool find_long_runs(struct compiler *c, struct node *list)
{
    const struct node *block = list->child;
    return block->kind == LOOP_CONTIG &&
           fuse_touching_blocks(c, list, block->count * block->element.user,
                                list->count / (dloopi_isa_traits[c->isa].masks ? 4 : 32));
}

/* indexed([n, n, ...], T) -> blockindexed(vector(n, T)) */
static bool find_equal_lengths(struct compiler *c, struct node *list)
{
    for (int64_t i = 1; i < list->count; i++)
        if (list->lengths[i] != list->lengths[0])
            return false;
    list->kind = LOOP_BLOCKINDEXED;
    list->child = dloopi_repeat(c, list->lengths[0], list->stride, list->child);
    list->lengths = NULL;
    return true;
}

/* struct([..., contig(a), contig(b), ...]) -> struct([..., contig(a + b), ...])   if they touch */
static bool fuse_touching_members(struct compiler *c, struct node *s)
{
    int64_t *offsets = (int64_t *)s->offsets; /* a struct's are always its own */
    const int64_t count = s->count;
    int64_t last = 0;
    for (int64_t i = 1; i < count && !c->failed; i++) {
        const struct node *a = s->children[last];
        struct node *b = s->children[i];
        if (b->kind == LOOP_CONTIG && is_run_of_span(a, offsets[i] - offsets[last]) &&
            same_element(a->element, b->element)) {
            s->children[last] = dloopi_contig(c, a->element, a->count + b->count);
            continue;
        }
        s->children[++last] = b;
        offsets[last] = offsets[i];
    }
    s->count = last + 1;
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
    return true;
}

/* struct([contig(a), contig(b), ...]) -> indexed([a, b, ...], contig(1)) */
static bool find_one_element(struct compiler *c, struct node *s)
{
    const struct element element = s->children[0]->element;
    for (int64_t i = 0; i < s->count; i++)
        if (s->children[i]->kind != LOOP_CONTIG || !same_element(s->children[i]->element, element))
            return false;
    int64_t *lengths = scratch(c, s->count, sizeof *lengths);
    if (!lengths)
        return false;
    for (int64_t i = 0; i < s->count; i++)
        lengths[i] = s->children[i]->count;
    s->lengths = lengths;
    s->kind = LOOP_INDEXED;
    s->item = s->child = dloopi_contig(c, element, 1);
    s->stride = element.user;
    return true;
}

/* struct(small nests) -> indexed(contig)   when their runs cost less than a call for each */
static struct node *unroll_small_struct(struct compiler *c, struct node *s)
{
    enum { EQUAL_RUNS_PER_CALL = 64, UNEQUAL_RUNS_PER_CALL = 8, MOST = 1024 };
    struct node *list = dloopi_unroll(c, s, lesser(s->count * EQUAL_RUNS_PER_CALL, MOST),
                                      lesser(s->count * UNEQUAL_RUNS_PER_CALL, MOST));
    return list || c->failed ? list : s;
}

static bool rewrite(struct compiler *c, struct node *n)
{
    switch (n->kind) {
    case LOOP_VECTOR:
        return fold_dense_vector(n) || fuse_strides(n) || unroll_inner_nest(c, n);
    case LOOP_BLOCKINDEXED:
        return n->count > 1 && (find_stride(n) || find_long_runs(c, n) || unroll_inner_nest(c, n));
    case LOOP_INDEXED:
        return find_equal_lengths(c, n) || fuse_touching_blocks(c, n, n->stride, n->count * 3 / 4);
    case LOOP_STRUCT:
        return fuse_touching_members(c, n) || find_equal_members(n) || find_one_element(c, n);
    default:
        return false;
    }
}

struct node *dloopi_normalise(struct compiler *c, struct node *node)
{
    while (!c->failed && rewrite(c, node))
        continue;
    if (c->failed)
        return NULL;
    if (node->kind == LOOP_BLOCKINDEXED && node->count == 1)
        return node->child;
    if (node->kind == LOOP_STRUCT)
        return unroll_small_struct(c, node);
    if (node->kind == LOOP_INDEXED)
        node->child = dloopi_repeat(c, ENDLESS, node->stride, node->child);
    return c->failed ? NULL : node;
}

struct node *dloopi_node(struct compiler *c, enum loop_kind kind, int64_t count, int64_t size)
{
    struct node *node = scratch(c, 1, sizeof *node);
    if (node)
        *node = (struct node){.kind = kind, .count = count, .size = size};
    return node;
}

struct node *dloopi_contig(struct compiler *c, struct element element, int64_t count)
{
    struct node *node = dloopi_node(c, LOOP_CONTIG, count, count * element.stream);
    if (node)
        node->element = element;
    return node;
}

struct node *dloopi_repeat(struct compiler *c, int64_t count, int64_t stride, struct node *child)
{
    if (!child || count == 1)
        return child;
    struct node *node = dloopi_node(c, LOOP_VECTOR, count, repeated(count, child->size));
    if (!node)
        return NULL;
    node->stride = stride;
    node->child = child;
    return dloopi_normalise(c, node);
}
