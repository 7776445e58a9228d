#include "compiler/runs.h"

struct reach {
    int64_t runs, end;
};

/* Of the first count children of a vector. */
static struct reach vector_reach(const struct loop *vector, int64_t count)
{
    const struct loop *child = child_loop(vector, 0);
    const int64_t joins = child->end == vector->shape.stride ? count - 1 : 0;
    return (struct reach){count * child->runs - joins,
                          (count - 1) * vector->shape.stride + child->end};
}

INLINE struct reach child_reach(const struct loop *loop, int64_t i)
{
    const struct loop *child = child_loop(loop, i);
    if (loop->kind != LOOP_INDEXED)
        return (struct reach){child->runs, child->end};
    const int64_t bytes = child_start(loop, i + 1) - child_start(loop, i);
    if (child->kind == LOOP_CONTIG)
        return (struct reach){1, bytes};
    return vector_reach(child, bytes / child->shape.size);
}

/* Whether child i carries on the run that the one before ended with. */
INLINE bool joins(const struct loop *loop, int64_t i)
{
    return i > 0 &&
           child_offset(loop, i) - child_offset(loop, i - 1) == child_reach(loop, i - 1).end;
}

/* scan_runs() for a long list of plain runs: in 32 bits, so that the loop vectorises. */
INLINE int64_t scan_leaf_runs(const struct loop *list, int64_t from, int64_t to, bool ragged)
{
    const int32_t *offsets = beyond(list, list->offsets), *starts = beyond(list, list->starts);
    const uint32_t size = (uint32_t)list->shape.size;
    int32_t joined = 0;
    for (int64_t i = from ? from : 1; i < to; i++) {
        const uint32_t advance = (uint32_t)offsets[i] - (uint32_t)offsets[i - 1];
        joined += (advance == (ragged ? (uint32_t)(starts[i] - starts[i - 1]) : size)) &
                  (offsets[i] > offsets[i - 1]);
    }
    return to - from - joined;
}

/* The runs that begin in some children of a list. */
static int64_t scan_runs(const struct loop *list, int64_t from, int64_t to)
{
    if (list->shape.form == FORM_BLOCKS)
        return scan_leaf_runs(list, from, to, false);
    if (list->shape.form == FORM_RAGGED)
        return scan_leaf_runs(list, from, to, true);
    int64_t runs = 0;
    for (int64_t i = from; i < to; i++)
        runs += child_reach(list, i).runs - joins(list, i);
    return runs;
}

static int64_t runs_before(const struct loop *loop, int64_t i)
{
    if (loop->kind == LOOP_VECTOR)
        return i > 0 ? vector_reach(loop, i).runs : 0;
    const int64_t *marks = beyond(loop, loop->run_marks);
    return marks[i / RUN_MARK_SPACING] + scan_runs(loop, i - i % RUN_MARK_SPACING, i);
}

void dloopi_index_runs(struct loop *loop)
{
    if (loop->count == ENDLESS)
        return;
    if (loop->kind == LOOP_CONTIG) {
        loop->runs = 1;
        loop->end = loop->size;
        return;
    }
    if (loop->run_marks) {
        int64_t *marks = (int64_t *)((char *)loop + loop->run_marks);
        marks[0] = 0;
        for (int64_t i = RUN_MARK_SPACING; i <= loop->count; i += RUN_MARK_SPACING, marks++)
            marks[1] = marks[0] + scan_runs(loop, i - RUN_MARK_SPACING, i);
    }
    loop->runs = runs_before(loop, loop->count);
    loop->end = child_offset(loop, loop->count - 1) + child_reach(loop, loop->count - 1).end;
}

int64_t dloopi_runs_within(const struct loop *loop, int64_t bytes)
{
    int64_t runs = 1;
    while (loop->kind != LOOP_CONTIG) {
        const int64_t i = child_at(loop, bytes - 1);
        runs += runs_before(loop, i) - joins(loop, i);
        bytes -= child_start(loop, i);
        loop = child_loop(loop, i);
    }
    return runs;
}

/* The child in which a run begins. */
static int64_t child_with_run(const struct loop *loop, int64_t run)
{
    if (loop->kind == LOOP_VECTOR) {
        const int64_t each = child_loop(loop, 0)->runs, joined = joins(loop, 1);
        return run < each ? 0 : (run - joined) / (each - joined);
    }
    const int64_t *marks = beyond(loop, loop->run_marks);
    int64_t mark = 0;
    for (int64_t left = loop->count / RUN_MARK_SPACING + 1; left > 1; left -= left / 2)
        mark = marks[mark + left / 2] <= run ? mark + left / 2 : mark;
    int64_t i = mark * RUN_MARK_SPACING;
    for (int64_t runs = marks[mark]; (runs += scan_runs(loop, i, i + 1)) <= run;)
        i++;
    return i;
}

int64_t dloopi_run_start(const struct loop *loop, int64_t run)
{
    int64_t position = 0;
    while (run > 0) {
        const int64_t i = child_with_run(loop, run);
        run -= runs_before(loop, i) - joins(loop, i);
        position += child_start(loop, i);
        loop = child_loop(loop, i);
    }
    return position;
}
