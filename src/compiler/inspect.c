/* Showing a dataloop to people. */
#include "compiler/commit.h"

struct inspection {
    const struct program *program;
    unsigned char *shown; /* a flag for each place that a loop can have */
    dloop_loop_fn show;
    void *context;
};

static const char *const kind_names[] = {"contig", "vector", "blockindexed", "indexed", "struct"};

static const char *kernel_name(const struct loop *loop)
{
    static const char *const names[KERNEL_STRIDED] = {
        [KERNEL_CONTIG] = "copy",         [KERNEL_RAGGED] = "ragged",
        [KERNEL_QUIET_RAGGED] = "ragged", [KERNEL_FIELDS] = "fields",
        [KERNEL_PERIOD] = "shuffle",      [KERNEL_SHUFFLE] = "shuffle",
        [KERNEL_BITMAP] = "bitmap",       [KERNEL_TRANSPOSE] = "transpose"};
    if (loop->kernel[UNPACK] == KERNEL_PACED)
        return "paced blocks";
    return loop->kernel[PACK] < KERNEL_STRIDED ? names[loop->kernel[PACK]] : "blocks";
}

static size_t slot_of(const struct program *program, const struct loop *loop)
{
    return (size_t)((const char *)loop - (const char *)program) / sizeof *loop;
}

/* size is -1 if the parent decides. */
static void show_loop(struct inspection *in, const struct loop *loop, int level, int64_t offset,
                      int64_t size)
{
    const bool leaf = loop->kind == LOOP_CONTIG;
    unsigned char *shown = &in->shown[slot_of(in->program, loop)];
    const dloop_loop_info info = {.level = level,
                                  .kind = kind_names[loop->kind],
                                  .kernel = kernel_name(loop),
                                  .offset = offset,
                                  .count = size < 0 ? size : child_at(loop, size),
                                  .stride = leaf ? 0 : loop->shape.stride,
                                  .size = size,
                                  .repeated = *shown && !leaf};
    in->show(in->context, &info);
    *shown = true;
    if (leaf || info.repeated)
        return;
    for (int64_t i = 0; i < (loop->kind == LOOP_STRUCT ? loop->count : 1); i++) {
        const struct loop *child = child_loop(loop, i);
        show_loop(in, child, level + 1, child_offset(loop, i),
                  loop->kind == LOOP_INDEXED ? -1 : child->size);
    }
}

int dloop_type_inspect(const dloop_type *type, int64_t count, dloop_loop_fn show, void *context)
{
    struct inspection in = {.show = show, .context = context};
    const int error =
        show ? dloopi_compile_for(type, count, FLAVOUR_PLAIN, false, &in.program) : DLOOP_ERR_ARG;
    if (error || !in.program)
        return error;
    const struct loop *root = program_root(in.program, count);
    const size_t slots = slot_of(in.program, root) + 1; /* children lie before their parents */
    if (!(in.shown = dloopi_allocate(type->allocator, slots)))
        return DLOOP_ERR_NOMEM;
    memset(in.shown, 0, slots);
    show_loop(&in, root, 0, type->first, count * type->size);
    dloopi_release(type->allocator, in.shown);
    return DLOOP_OK;
}
