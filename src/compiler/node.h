/* The compiler's scratch tree, and its stages: lower, normalise, plan and emit. */
#ifndef DLOOP_NODE_H
#define DLOOP_NODE_H

#include "compiler/program.h"
#include "dataloop/table.h"

/* A loop in the making. Nodes are shared, so one never changes shape once it has a parent. */
struct node {
    enum loop_kind kind;
    struct element element; /* contig */
    int64_t count;          /* of a contig: elements */
    int64_t size;
    int64_t stride; /* of a vector, or of the items in a block of an indexed loop */
    /* A list's offsets count in units and from the first, so that a type's own arrays serve. */
    const int64_t *offsets;
    int64_t unit;
    const int64_t *lengths; /* indexed: of its blocks, in items */

    struct node *child; /* indexed: one item until it is normalised, and endless ones after */
    union {
        struct node **children;  /* struct */
        const struct node *item; /* indexed */
    };
    struct plan *plan; /* set if the node is part of the result */
};

/* How a node will be moved, and where it goes in the dataloop. */
struct plan {
    struct loop loop; /* emit fills in its distances */
    const struct node *node;
    const struct field *fields;
    const void *table;
    size_t table_bytes;
    int64_t place;
    int depth;
    struct plan *next; /* children come before their parents */
};

struct compiler {
    const dloop_allocator *allocator;
    enum flavour flavour; /* a draft is plain, with no budget */
    enum isa isa;
    int64_t size;    /* of the type */
    bool narrow;     /* all offsets and sizes in the type fit 32 bits */
    bool failed;     /* some allocation did, so the result is void */
    bool checked[2]; /* as in struct program */
    char *room;      /* what is left of the newest chunk of scratch memory */
    size_t room_bytes;
    void *chunks;
    size_t budget;        /* bytes left for tables that the type's arguments do not pay for */
    bool may_repeat;      /* the same subtype may come up again */
    struct table lowered; /* from then on, the node of each */
    struct plan *plans, **last_plan;
};

void *dloopi_scratch_beyond(struct compiler *c, int64_t count, size_t size);

static inline void *take_room(struct compiler *c, size_t bytes)
{
    bytes = (bytes + 7) / 8 * 8;
    c->room += bytes;
    c->room_bytes -= bytes;
    return c->room - bytes;
}

/* Memory for count > 0 items that lasts until dloopi_scratch_release(), or NULL. */
static inline void *scratch(struct compiler *c, int64_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > c->room_bytes)
        return dloopi_scratch_beyond(c, count, size);
    return take_room(c, bytes);
}

void *dloopi_scratch_zeroed(struct compiler *c, int64_t count, size_t size);
void dloopi_scratch_release(struct compiler *c);

/* The same for a table that only adds speed: also NULL once the budget is spent. */
void *dloopi_table(struct compiler *c, size_t bytes);

static inline struct node *node_child(const struct node *node, int64_t i)
{
    return node->kind == LOOP_STRUCT ? node->children[i] : node->child;
}

static inline int64_t node_offset(const struct node *node, int64_t i)
{
    if (!node->offsets)
        return i * node->stride;
    return node->offsets[i] * node->unit - node->offsets[0] * node->unit;
}

static inline int64_t node_child_size(const struct node *node, int64_t i)
{
    return node->lengths ? node->lengths[i] * node->item->size : node_child(node, i)->size;
}

/* Whether each run of a list begins after the one before, with no wider gap than this. */
static inline bool ascends(const struct node *list, int64_t widest_gap)
{
    for (int64_t i = 1; i < list->count; i++) {
        const int64_t gap =
            node_offset(list, i) - node_offset(list, i - 1) - node_child_size(list, i - 1);
        if (gap < 0 || gap > widest_gap)
            return false;
    }
    return true;
}

/* Whether all its children are the same whole loop. */
static inline bool is_uniform(const struct node *node)
{
    return node->kind == LOOP_VECTOR || node->kind == LOOP_BLOCKINDEXED;
}

/* These return NULL when memory runs out, and take NULL for a child. */
struct node *dloopi_lower(struct compiler *c, const dloop_type *type);
struct node *dloopi_contig(struct compiler *c, struct element element, int64_t count);
struct node *dloopi_repeat(struct compiler *c, int64_t count, int64_t stride, struct node *child);
struct node *dloopi_node(struct compiler *c, enum loop_kind kind, int64_t count, int64_t size);
struct node *dloopi_normalise(struct compiler *c, struct node *node);

/* Plans the node and all below it. */
const struct plan *dloopi_plan(struct compiler *c, struct node *node);

/* Sets the form of a shape whose children are count runs, and chooses its simple kernel. */
void dloopi_plan_runs(const struct compiler *c, struct shape *shape, enum form form, int64_t count);

static inline void use_kernel(struct plan *plan, enum kernel kernel)
{
    plan->loop.kernel[PACK] = plan->loop.kernel[UNPACK] = kernel;
}

enum { MAX_FIELDS = 32 };

struct record {
    struct field fields[MAX_FIELDS]; /* only their offsets, sizes and elements */
    int count;
    int64_t span; /* from the first field's offset to the farthest */
};

typedef bool (*leaf_fn)(void *state, int64_t offset, int64_t size, struct element element);

/* Gives visit each contig within the first `bytes` bytes of a node, until it returns false. */
bool dloopi_each_leaf(const struct node *node, int64_t base, int64_t bytes, leaf_fn visit,
                      void *state);

/* The node as one list of runs, if they are all of one element and few enough; else NULL. */
struct node *dloopi_unroll(struct compiler *c, const struct node *node, int64_t most_equal,
                           int64_t most_unequal);

/* Lists the runs of a node, if it is small and has few. */
bool dloopi_list_fields(const struct node *node, struct record *record);

/* Each gives the plan a table and its kernel, if the shape allows it and it would pay. */
bool dloopi_plan_fields(struct compiler *c, struct plan *plan, const struct record *record);
bool dloopi_plan_shuffle(struct compiler *c, struct plan *plan, const struct field *fields,
                         int field_count);
bool dloopi_plan_bitmap(struct compiler *c, struct plan *plan);

/* Writes all the plans into one allocation, and leaves its header to the caller. */
struct program *dloopi_emit(struct compiler *c);

#endif
