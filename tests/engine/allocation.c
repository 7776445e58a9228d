/* Each allocation of each call fails in turn. The call must say so, change nothing, leak nothing,
 * and leave the type fit for use. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

struct message {
    ref_map map;
    ref_buffer user, target;
    unsigned char *packed; /* zeros, with room for either form */
    int64_t count, room;
    ref_heap heap;
    dloop_type *type;
};

static int commit(struct message *m)
{
    return dloop_type_commit(m->type);
}

static int pack(struct message *m)
{
    return dloop_pack(m->user.origin, m->count, m->type, m->packed, m->room, &(int64_t){0});
}

static int unpack_external32(struct message *m)
{
    return dloop_unpack_external32(m->target.origin, m->count, m->type, m->packed, m->room,
                                   &(int64_t){0});
}

static int copy(struct message *m)
{
    return dloop_copy(m->user.origin, m->count, m->type, m->target.origin, m->count, m->type);
}

static int init_and_clone(struct message *m)
{
    dloop_segment segment, clone;
    int error = dloop_segment_init(&segment, m->user.origin, m->count, m->type);
    if (error)
        return error;
    error = dloop_segment_clone(&segment, &clone);
    if (!error)
        dloop_segment_destroy(&clone);
    dloop_segment_destroy(&segment);
    return error;
}

static int init_op(struct message *m)
{
    dloop_segment segment;
    dloop_basic single = dloop_type_single_basic(m->type);
    unsigned allowed = single == DLOOP_NO_BASIC ? 1 : ref_basics[single].ops;
    dloop_op last = (dloop_op)(31 - __builtin_clz(allowed));
    int error = dloop_segment_init_op(&segment, m->user.origin, m->count, m->type, last);
    if (!error)
        dloop_segment_destroy(&segment);
    return error;
}

static void ignore_loop(void *context, const dloop_loop_info *loop)
{
    (void)context, (void)loop;
}

static int inspect(struct message *m)
{
    return dloop_type_inspect(m->type, m->count, ignore_loop, NULL);
}

static int (*const calls[])(struct message *) = {
    commit, pack, unpack_external32, copy, init_and_clone, init_op, inspect};

static void assert_unchanged(const struct message *m)
{
    for (int64_t i = 0; i < m->room; i++)
        if (m->packed[i])
            ck_abort_msg("a failed call wrote to the stream");
    if (ref_buffer_check(&m->target, m->target.canaries, NULL))
        ck_abort_msg("a failed call wrote to the user's buffer");
}

/* Returns whether the call made as many as `failing` allocations. */
static bool fail_one(struct message *m, const ref_type *description, int call, int failing)
{
    ref_heap_init(&m->heap);
    assert_ok(ref_build(description, &m->heap.allocator, &m->type));
    m->heap.failing_call = m->heap.calls + failing;
    int error = calls[call](m);
    bool reached = m->heap.calls >= m->heap.failing_call;
    m->heap.failing_call = 0;
    if (error) {
        ck_assert(reached && error == DLOOP_ERR_NOMEM);
        assert_unchanged(m);
    }
    assert_ok(pack(m));
    ck_assert(memcmp(m->packed, m->user.canaries, m->map.size) == 0);
    dloop_type_free(m->type);
    ck_assert_int_eq(m->heap.live, 0);
    memset(m->packed, 0, m->room);
    ref_buffer_write(&m->target, m->target.canaries);
    return reached;
}

static int fail_each(ref_type *description, int call, ref_random *random)
{
    struct message m = {.count = ref_between(random, 1, 3)};
    m.map = ref_type_map(description, m.count);
    m.user = ref_buffer_of_map(&m.map, REF_FLUSH_HIGH, random);
    m.target = ref_buffer_of_map(&m.map, REF_FLUSH_LOW, random);
    m.room = m.map.size + m.map.external_size;
    m.packed = ref_allocate(m.room, 1);
    int failures = 0;
    while (fail_one(&m, description, call, failures + 1))
        failures++;
    free(m.packed);
    ref_buffer_free(&m.user);
    ref_buffer_free(&m.target);
    ref_map_free(&m.map);
    ref_free(description);
    return failures;
}

START_TEST(failed_allocation_is_harmless)
{
    ref_random random = seeded(_i);
    ck_assert_int_gt(fail_each(struct_chain(20), _i, &random), 0);
    for (int round = 0; round < (light() ? 8 : 40); round++)
        fail_each(ref_random_type(&random, (ref_limits){.depth = 5, .entries = 500}), _i, &random);
}
END_TEST

/* Long lists, for which the compiler needs more memory than it begins with. */
static const char *const long_lists[] = {
    "indexed_block(1,sorted(3000,9000,1,1),int)",
    "indexed_block(1,sorted(3000,3100,1,1),int)",
    "indexed(between(3000,1,3,1),sorted(3000,6000,3,2),short)",
    "hindexed_block(1,shuffled(900,2000,640,3),vector(9,1,2,vector(9,1,2,short)))",
    "struct([1,2],[0,99000],[char,indexed_block(3,shuffled(700,900,3,4),double_int)])",
};

START_TEST(failed_allocation_for_a_long_list_is_harmless)
{
    ref_random random = seeded(_i);
    for (int call = 0; call < 3; call++)
        ck_assert_int_gt(fail_each(described("%s", long_lists[_i]), call, &random), 0);
}
END_TEST

void add_allocation(TCase *group)
{
    tcase_add_loop_test(group, failed_allocation_is_harmless, 0, LENGTH(calls));
    tcase_add_loop_test(group, failed_allocation_for_a_long_list_is_harmless, 0,
                        LENGTH(long_lists));
}
