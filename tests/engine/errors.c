/* Bad arguments get their error, and change nothing. */
#include "engine.h"

#include <string.h>

enum { UNSET = -77, ROOM = 64 };

static const char untouched[ROOM] = "these bytes must stay as they are, whatever the error was";

static int unpack(const void *buffer, int64_t count, const dloop_type *type, void *packed,
                  int64_t room, int64_t *position)
{
    return dloop_unpack((void *)buffer, count, type, packed, room, position);
}

static int unpack_external32(const void *buffer, int64_t count, const dloop_type *type,
                             void *packed, int64_t room, int64_t *position)
{
    return dloop_unpack_external32((void *)buffer, count, type, packed, room, position);
}

static int (*const movers[])(const void *, int64_t, const dloop_type *, void *, int64_t,
                             int64_t *) = {dloop_pack, unpack, dloop_pack_external32,
                                           unpack_external32};

static const struct {
    const char *expression;
    int64_t count, room, position;
    int error;
} messages[] = {
    {"int", -1, ROOM, 0, DLOOP_ERR_COUNT},
    {"vector(2,1,2,int)", INT64_MIN, ROOM, 0, DLOOP_ERR_COUNT},
    {"int", INT64_MAX, ROOM, 0, DLOOP_ERR_OVERFLOW},
    {"int", INT64_C(1) << 62, ROOM, 0, DLOOP_ERR_OVERFLOW},
    {"resized(0,0,int)", INT64_C(1) << 62, ROOM, 0, DLOOP_ERR_OVERFLOW},
    {"resized(0,4611686018427387904,char)", 5, ROOM, 0, DLOOP_ERR_OVERFLOW},
    {"resized(0,-4611686018427387904,char)", 5, ROOM, 0, DLOOP_ERR_OVERFLOW},
    {"int", 1, ROOM, -1, DLOOP_ERR_POSITION},
    {"int", 1, ROOM, INT64_MIN, DLOOP_ERR_POSITION},
    {"int", 1, ROOM, ROOM + 1, DLOOP_ERR_POSITION},
    {"int", 1, ROOM, INT64_MAX, DLOOP_ERR_POSITION},
    {"int", 0, ROOM, ROOM + 1, DLOOP_ERR_POSITION},
    {"int", 1, ROOM, ROOM, DLOOP_ERR_TRUNCATE},
    {"int", 1, 0, 0, DLOOP_ERR_TRUNCATE},
    {"vector(4,1,2,int)", 1, ROOM, ROOM - 15, DLOOP_ERR_TRUNCATE},
    {"int", 1, INT64_MAX, INT64_MAX - 3, DLOOP_ERR_TRUNCATE},
    {"int", 0, ROOM, ROOM, DLOOP_OK},
    {"contiguous(0,int)", INT64_MAX, 0, 0, DLOOP_OK},
};

/* The second round meets a type that is compiled already. */
START_TEST(message_is_refused_or_empty)
{
    dloop_type *type = parsed("%s", messages[_i].expression);
    for (int i = 0; i < 2 * LENGTH(movers); i++) {
        char user[ROOM] = {0}, packed[ROOM];
        memcpy(packed, untouched, ROOM);
        int64_t position = messages[_i].position;
        if (i == LENGTH(movers))
            assert_ok(dloop_type_commit(type));
        ck_assert_int_eq(movers[i % LENGTH(movers)](user, messages[_i].count, type, packed,
                                                    messages[_i].room, &position),
                         messages[_i].error);
        ck_assert_int_eq(position, messages[_i].position);
        ck_assert_mem_eq(packed, untouched, ROOM);
        ck_assert_mem_eq(user, (char[ROOM]){0}, ROOM);
    }
    dloop_type_free(type);
}
END_TEST

#define assert_error(call, name) ck_assert_int_eq(call, DLOOP_ERR_##name)

static bool never_visit(void *context, int64_t offset, int64_t length)
{
    (void)context, (void)offset, (void)length;
    ck_abort_msg("a run was visited");
    return false;
}

static void never_show(void *context, const dloop_loop_info *loop)
{
    (void)context, (void)loop;
    ck_abort_msg("a loop was shown");
}

START_TEST(null_type_or_output_is_refused)
{
    const dloop_type *type = dloop_type_basic(DLOOP_INT);
    char user[ROOM] = {0}, packed[ROOM] = {0};
    dloop_segment segment;
    for (int i = 0; i < LENGTH(movers); i++) {
        assert_error(movers[i](user, 1, NULL, packed, ROOM, &(int64_t){0}), ARG);
        assert_error(movers[i](user, 1, type, packed, ROOM, NULL), ARG);
    }
    assert_error(dloop_copy(user, 1, NULL, packed, 1, type), ARG);
    assert_error(dloop_copy(user, 1, type, packed, 1, NULL), ARG);
    assert_error(dloop_segment_init(NULL, user, 1, type), ARG);
    assert_error(dloop_segment_init(&segment, user, 1, NULL), ARG);
    assert_error(dloop_segment_init_external32(NULL, user, 1, type), ARG);
    assert_error(dloop_segment_init_external32(&segment, user, 1, NULL), ARG);
    assert_error(dloop_pack_op(user, 1, type, DLOOP_OP_MAXLOC + 1, user, ROOM), ARG);
    assert_error(dloop_unpack_op(user, 1, type, (dloop_op)-1, user, ROOM), ARG);
    assert_error(dloop_unpack_op(user, 1, NULL, DLOOP_OP_SUM, user, ROOM), ARG);
    assert_error(dloop_unpack_op(user, 1, type, DLOOP_OP_SUM, NULL, ROOM), ARG);
    assert_error(dloop_segment_init_op(NULL, user, 1, type, DLOOP_OP_SUM), ARG);
    assert_error(dloop_segment_init_op(&segment, user, 1, NULL, DLOOP_OP_SUM), ARG);
    assert_error(dloop_segment_init_op(&segment, user, 1, type, DLOOP_OP_MAXLOC + 1), ARG);
    assert_error(dloop_segment_init_op(&segment, user, 1, type, (dloop_op)-1), ARG);
    assert_error(dloop_type_commit(NULL), ARG);
    assert_error(dloop_type_inspect(NULL, 1, never_show, NULL), ARG);
    assert_error(dloop_type_inspect(type, 1, NULL, NULL), ARG);
}
END_TEST

START_TEST(null_segment_or_output_is_refused)
{
    char user[ROOM] = {0}, packed[ROOM] = {0};
    struct iovec iov[1];
    int64_t out = UNSET;
    dloop_segment segment, clone;
    assert_ok(dloop_segment_init(&segment, user, 4, dloop_type_basic(DLOOP_INT)));
    assert_error(dloop_segment_clone(NULL, &clone), ARG);
    assert_error(dloop_segment_clone(&segment, NULL), ARG);
    assert_error(dloop_segment_seek(NULL, 0), ARG);
    assert_error(dloop_segment_seek_run(NULL, 0), ARG);
    assert_error(dloop_segment_pack(NULL, packed, 1, &out), ARG);
    assert_error(dloop_segment_unpack(NULL, packed, 1, &out), ARG);
    assert_error(dloop_segment_pack(&segment, NULL, 1, &out), ARG);
    assert_error(dloop_segment_unpack(&segment, NULL, 1, &out), ARG);
    assert_error(dloop_segment_copy(NULL, &segment, 1, &out), ARG);
    assert_error(dloop_segment_copy(&segment, NULL, 1, &out), ARG);
    assert_error(dloop_segment_iov(NULL, iov, 1, 1, &out), ARG);
    assert_error(dloop_segment_iov(&segment, NULL, 1, 1, &out), ARG);
    assert_error(dloop_segment_iov(&segment, iov, 1, 1, NULL), ARG);
    assert_error(dloop_segment_each_run(NULL, 1, never_visit, NULL), ARG);
    assert_error(dloop_segment_each_run(&segment, 1, NULL, NULL), ARG);
    assert_error(dloop_segment_count_runs(NULL, 1, &out), ARG);
    assert_error(dloop_segment_count_runs(&segment, 1, NULL), ARG);
    ck_assert_int_eq(out, UNSET);
    ck_assert_int_eq(dloop_segment_position(&segment), 0);
    dloop_segment_destroy(&segment);
}
END_TEST

START_TEST(bad_count_leaves_the_segment_unset)
{
    const dloop_type *type = dloop_type_basic(DLOOP_INT);
    int64_t count = _i ? INT64_MAX : -1;
    int error = _i ? DLOOP_ERR_OVERFLOW : DLOOP_ERR_COUNT;
    char user[ROOM] = {0}, other[ROOM] = {0};
    unsigned char before[sizeof(dloop_segment)];
    dloop_segment segment;
    memset(before, 0x55, sizeof before);
    memcpy(&segment, before, sizeof before);
    ck_assert_int_eq(dloop_segment_init(&segment, user, count, type), error);
    ck_assert_int_eq(dloop_segment_init_external32(&segment, user, count, type), error);
    ck_assert_int_eq(dloop_segment_init_op(&segment, user, count, type, DLOOP_OP_SUM), error);
    ck_assert_mem_eq(&segment, before, sizeof before);
    ck_assert_int_eq(dloop_copy(user, count, type, other, 1, type), error);
    ck_assert_int_eq(dloop_copy(user, 1, type, other, count, type), error);
    ck_assert_int_eq(dloop_type_inspect(type, count, never_show, NULL), error);
}
END_TEST

/* Calls each function that needs plain segments. */
static void assert_plain_calls_fail(dloop_segment *segment, int64_t bytes, int error)
{
    char other[ROOM] = {0};
    struct iovec iov[1];
    int64_t out = UNSET, position = dloop_segment_position(segment);
    dloop_segment plain;
    assert_ok(dloop_segment_init(&plain, other, ROOM, dloop_type_basic(DLOOP_BYTE)));
    ck_assert_int_eq(dloop_segment_copy(segment, &plain, bytes, &out), error);
    ck_assert_int_eq(dloop_segment_copy(&plain, segment, bytes, &out), error);
    ck_assert_int_eq(dloop_segment_iov(segment, iov, 1, bytes, &out), error);
    ck_assert_int_eq(dloop_segment_iov(segment, iov, bytes, 1, &out), error);
    ck_assert_int_eq(dloop_segment_each_run(segment, bytes, never_visit, NULL), error);
    ck_assert_int_eq(dloop_segment_count_runs(segment, bytes, &out), error);
    ck_assert_int_eq(out, UNSET);
    ck_assert_int_eq(dloop_segment_position(segment), position);
    ck_assert_int_eq(dloop_segment_position(&plain), 0);
    dloop_segment_destroy(&plain);
}

START_TEST(negative_lengths_and_positions_are_refused)
{
    char user[ROOM] = {0}, packed[ROOM] = {0};
    dloop_segment segment;
    assert_ok(dloop_segment_init(&segment, user, 4, dloop_type_basic(DLOOP_INT)));
    assert_ok(dloop_segment_seek(&segment, 3));
    assert_error(dloop_segment_seek(&segment, -1), POSITION);
    assert_error(dloop_segment_seek_run(&segment, -1), POSITION);
    assert_error(dloop_segment_pack(&segment, packed, -1, NULL), COUNT);
    assert_error(dloop_segment_unpack(&segment, packed, -1, NULL), COUNT);
    assert_plain_calls_fail(&segment, -1, DLOOP_ERR_COUNT);
    ck_assert_int_eq(dloop_segment_position(&segment), 3);
    dloop_segment_destroy(&segment);
}
END_TEST

START_TEST(runs_and_copies_need_plain_segments)
{
    const dloop_type *type = dloop_type_basic(DLOOP_INT);
    char user[ROOM] = {0};
    dloop_segment segment;
    assert_ok(_i ? dloop_segment_init_op(&segment, user, 4, type, DLOOP_OP_SUM)
                 : dloop_segment_init_external32(&segment, user, 4, type));
    assert_plain_calls_fail(&segment, 1, DLOOP_ERR_OP);
    assert_error(dloop_segment_seek_run(&segment, 0), OP);
    dloop_segment_destroy(&segment);
}
END_TEST

void add_errors(TCase *group)
{
    tcase_add_loop_test(group, message_is_refused_or_empty, 0, LENGTH(messages));
    tcase_add_test(group, null_type_or_output_is_refused);
    tcase_add_test(group, null_segment_or_output_is_refused);
    tcase_add_loop_test(group, bad_count_leaves_the_segment_unset, 0, 2);
    tcase_add_test(group, negative_lengths_and_positions_are_refused);
    tcase_add_loop_test(group, runs_and_copies_need_plain_segments, 0, 2);
}
