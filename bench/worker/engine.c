/* The methods that call the engine's C API. */
#include "worker.h"

enum { FRAGMENT = 8192 };

static void pack_type(const layout *l, const dloop_type *type)
{
    int64_t position = 0;
    must(dloop_pack(l->user, l->count, type, l->packed, l->bytes, &position));
}

static void pack(void *context)
{
    const layout *l = context;
    pack_type(l, l->type);
}

static void unpack(void *context)
{
    const layout *l = context;
    int64_t position = 0;
    must(dloop_unpack(l->user, l->count, l->type, l->packed, l->bytes, &position));
}

/* Each fragment goes to its place in the whole stream, so the same memory is touched. */
INLINE void in_fragments(dloop_segment *segment, const layout *l, bool packing)
{
    for (int64_t at = 0; at < l->bytes; at += FRAGMENT)
        must(packing ? dloop_segment_pack(segment, l->packed + at, FRAGMENT, NULL)
                     : dloop_segment_unpack(segment, l->packed + at, FRAGMENT, NULL));
    dloop_segment_destroy(segment);
}

static void pack_fragments(void *context)
{
    const layout *l = context;
    dloop_segment segment;
    must(dloop_segment_init(&segment, l->user, l->count, l->type));
    in_fragments(&segment, l, true);
}

static void unpack_fragments(void *context)
{
    const layout *l = context;
    dloop_segment segment;
    must(dloop_segment_init(&segment, l->user, l->count, l->type));
    in_fragments(&segment, l, false);
}

static void sum(void *context)
{
    const layout *l = context;
    must(dloop_unpack_op(l->user, l->count, l->type, DLOOP_OP_SUM, l->packed, l->bytes));
}

static void sum_fragments(void *context)
{
    const layout *l = context;
    dloop_segment segment;
    must(dloop_segment_init_op(&segment, l->user, l->count, l->type, DLOOP_OP_SUM));
    in_fragments(&segment, l, false);
}

static void list_runs(void *context)
{
    layout *l = context;
    dloop_segment segment;
    must(dloop_segment_init(&segment, NULL, l->count, l->type));
    must(dloop_segment_iov(&segment, (struct iovec *)l->spare, BUFFER_BYTES / sizeof(struct iovec),
                           l->bytes, &l->listed));
    dloop_segment_destroy(&segment);
}

static void copy_to_same(void *context)
{
    const layout *l = context;
    must(dloop_copy(l->user, l->count, l->type, l->target, l->count, l->type));
}

static void copy_to_strided(void *context)
{
    const layout *l = context;
    must(dloop_copy(l->user, l->count, l->type, l->spare, 1, l->strided));
}

/* Makes all the constructor calls that made model. */
static const dloop_type *rebuild(const dloop_type *model)
{
    dloop_contents call = dloop_type_contents(model);
    if (call.combiner == DLOOP_COMBINER_NAMED)
        return model;
    const dloop_type *olds[call.type_count + 1];
    for (int64_t i = 0; i < call.type_count; i++)
        olds[i] = rebuild(call.types[i]);
    call.types = olds;
    dloop_type *made;
    must(dloop_type_create(&call, &made));
    for (int64_t i = 0; i < call.type_count; i++)
        dloop_type_free(olds[i]);
    return made;
}

static void create_and_pack(void *context)
{
    const layout *l = context;
    const dloop_type *type = rebuild(l->type);
    must(dloop_type_commit(type));
    pack_type(l, type);
    dloop_type_free(type);
}

const method engine_methods[] = {
    {"api pack", pack, PACKED, NULL},
    {"api unpack", unpack, USER, NULL},
    {"fragments pack", pack_fragments, PACKED, NULL},
    {"fragments unpack", unpack_fragments, USER, NULL},
    {"api sum", sum, USER, NULL},
    {"fragments sum", sum_fragments, USER, NULL},
    {"api list", list_runs, RUN_LIST, NULL},
    {"api to-same", copy_to_same, TARGET, NULL},
    {"api to-strided", copy_to_strided, STRIDED, NULL},
    {"api create", create_and_pack, PACKED, NULL},
    {0},
};
