/* libyaksa on its own, called as MPICH calls it. */
#include "reference.h"
#include "yaksa.h"

#include <check.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define OK(call) ck_assert_int_eq(call, YAKSA_SUCCESS)

static const int numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const int picked[] = {0, 1, 3, 4, 6, 7, 8, 9, 11, 12, 14, 15}; /* by two of pairs */
static yaksa_type_t pairs;

static void set_up(void)
{
    OK(yaksa_init(NULL));
    OK(yaksa_type_create_vector(3, 2, 3, YAKSA_TYPE__INT, NULL, &pairs));
}

static void tear_down(void)
{
    OK(yaksa_type_free(pairs));
    OK(yaksa_finalize());
}

/* Checks and frees. */
static void has_bounds(yaksa_type_t type, intptr_t lb, intptr_t extent)
{
    intptr_t got_lb, got_extent;
    OK(yaksa_type_get_extent(type, &got_lb, &got_extent));
    ck_assert_int_eq(got_lb, lb);
    ck_assert_int_eq(got_extent, extent);
    OK(yaksa_type_free(type));
}

static yaksa_type_t struct_of(yaksa_type_t first, intptr_t second_at, yaksa_type_t second)
{
    yaksa_type_t type;
    OK(yaksa_type_create_struct(2, (intptr_t[]){1, 1}, (intptr_t[]){0, second_at},
                                (yaksa_type_t[]){first, second}, NULL, &type));
    return type;
}

START_TEST(only_structs_of_different_types_are_padded)
{
    yaksa_type_t same, spread;
    OK(yaksa_type_create_contig(1, YAKSA_TYPE__INT, NULL, &same));
    OK(yaksa_type_create_hvector(2, 1, 5, YAKSA_TYPE__INT, NULL, &spread));
    has_bounds(struct_of(YAKSA_TYPE__INT, 5, YAKSA_TYPE__FLOAT), 0, 12);
    has_bounds(struct_of(YAKSA_TYPE__INT, 5, YAKSA_TYPE__UINT32_T), 0, 9);
    has_bounds(struct_of(YAKSA_TYPE__INT, 5, same), 0, 9);
    has_bounds(spread, 0, 9);
    has_bounds(same, 0, 4);
}
END_TEST

START_TEST(resized_bounds_are_no_markers)
{
    yaksa_type_t narrow;
    OK(yaksa_type_create_resized(YAKSA_TYPE__INT, 0, 2, NULL, &narrow));
    has_bounds(struct_of(narrow, 8, YAKSA_TYPE__INT8_T), 0, 12);
    has_bounds(narrow, 0, 2);
}
END_TEST

START_TEST(members_without_data_have_bounds_and_alignment)
{
    yaksa_type_t hollow, none;
    intptr_t lb, extent;
    OK(yaksa_type_create_hvector(2, 0, 3, YAKSA_TYPE__DOUBLE, NULL, &hollow));
    OK(yaksa_type_create_contig(5, hollow, NULL, &none));
    ck_assert_uint_eq(none, YAKSA_TYPE__NULL);
    has_bounds(struct_of(YAKSA_TYPE__INT8_T, 0, hollow), 0, _Alignof(double));
    has_bounds(hollow, 0, 3);

    const yaksa_type_t far = struct_of(YAKSA_TYPE__INT, 40, YAKSA_TYPE__NULL);
    OK(yaksa_type_get_true_extent(far, &lb, &extent));
    ck_assert_int_eq(extent, 4);
    has_bounds(far, 0, 40);
}
END_TEST

START_TEST(bad_types_are_refused)
{
    const yaksa_type_t unused = YAKSA_TYPE__BYTE + 1;
    yaksa_type_t out = 7, wide;
    uintptr_t size;
    OK(yaksa_type_create_resized(YAKSA_TYPE__INT, 0, INTPTR_MAX / 2, NULL, &wide));
    const int errors[] = {
        yaksa_type_create_contig(-1, YAKSA_TYPE__INT, NULL, &out),
        yaksa_type_create_contig(INTPTR_MAX, YAKSA_TYPE__INT, NULL, &out),
        yaksa_type_create_vector(4, 1, 1, wide, NULL, &out),
        yaksa_type_create_hindexed(2, NULL, NULL, YAKSA_TYPE__INT, NULL, &out),
        yaksa_type_create_contig(2, unused, NULL, &out),
        yaksa_type_create_resized(unused, 0, 8, NULL, &out),
        yaksa_type_create_dup(unused, NULL, &out),
        yaksa_type_get_size(unused, &size),
        yaksa_iov_len(1, unused, &size),
        yaksa_pack(numbers, 1, unused, 0, &size, 1, &size, NULL, YAKSA_OP__REPLACE),
        yaksa_unflatten(&out, (uint64_t[]){8, 0}),
    };
    for (int i = 0; i < LENGTH(errors); i++)
        ck_assert_msg(errors[i] == YAKSA_ERR__INTERNAL, "call %d gave %d", i, errors[i]);
    ck_assert_uint_eq(out, 7);
    OK(yaksa_type_free(wide));
}
END_TEST

START_TEST(fragments_begin_and_end_at_any_byte)
{
    const uintptr_t piece = _i;
    int packed[LENGTH(picked)],
        unpacked[LENGTH(numbers)] = {[2] = 2, [5] = 5, [10] = 10, [13] = 13};
    for (uintptr_t at = 0, done; at < sizeof packed; at += piece) {
        char *fragment = (char *)packed + at;
        OK(yaksa_pack(numbers, 2, pairs, at, fragment, piece, &done, NULL, YAKSA_OP__REPLACE));
        ck_assert_uint_eq(done, at + piece < sizeof packed ? piece : sizeof packed - at);
        OK(yaksa_unpack(fragment, piece, unpacked, 2, pairs, at, &done, NULL, YAKSA_OP__REPLACE));
    }
    ck_assert_mem_eq(packed, picked, sizeof picked);
    ck_assert_mem_eq(unpacked, numbers, sizeof numbers);
}
END_TEST

/* Around the sizes that take a detour, with a last fragment that has more room than data. */
static const uintptr_t fragment_sizes[] = {2047, 2048, 8193, 9216, 9217, 21000};

START_TEST(large_fragments_write_only_their_bytes)
{
    enum { BYTES = 24000 };
    static unsigned char source[2 * BYTES], packed[BYTES + 1];
    yaksa_type_t even;
    for (int i = 0; i < 2 * BYTES; i++)
        source[i] = i % 251 + 1;
    memset(packed, 0, sizeof packed);
    OK(yaksa_type_create_vector(BYTES, 1, 2, YAKSA_TYPE__BYTE, NULL, &even));
    for (uintptr_t at = 0, done; at < BYTES; at += done) {
        OK(yaksa_pack(source, 1, even, at, packed + at, fragment_sizes[_i], &done, NULL,
                      YAKSA_OP__REPLACE));
        ck_assert(done == fragment_sizes[_i] || at + done == BYTES);
        ck_assert_int_eq(packed[at + done], 0);
    }
    int wrong = 0;
    for (int i = 0; i < BYTES; i++)
        wrong += packed[i] != source[2 * i];
    ck_assert_int_eq(wrong, 0);
    OK(yaksa_type_free(even));
}
END_TEST

static const struct {
    yaksa_op_t op;
    unsigned result; /* of 0x80000006 op 3 */
} reductions[] = {
    {YAKSA_OP__MAX, 0x80000006},
    {YAKSA_OP__MIN, 3},
    {YAKSA_OP__SUM, 0x80000009},
    {YAKSA_OP__PROD, 0x80000012},
    {YAKSA_OP__LAND, 1},
    {YAKSA_OP__BAND, 2},
    {YAKSA_OP__LOR, 1},
    {YAKSA_OP__BOR, 0x80000007},
    {YAKSA_OP__LXOR, 0},
    {YAKSA_OP__BXOR, 0x80000005},
    {YAKSA_OP__REPLACE, 0x80000006},
};

START_TEST(operations_combine_both_ways)
{
    const yaksa_op_t op = reductions[_i].op;
    const unsigned source = 0x80000006;
    unsigned packed = 3, unpacked = 3;
    yaksa_request_t first = 1, second = 1;
    uintptr_t done;
    int complete = 0;
    OK(yaksa_ipack(&source, 1, YAKSA_TYPE__UNSIGNED, 0, &packed, 4, &done, NULL, op, &first));
    OK(yaksa_iunpack(&source, 4, &unpacked, 1, YAKSA_TYPE__UNSIGNED, 0, &done, NULL, op, &second));
    OK(yaksa_request_wait(first));
    OK(yaksa_request_test(second, &complete));
    ck_assert(complete);
    ck_assert_uint_eq(packed, reductions[_i].result);
    ck_assert_uint_eq(unpacked, reductions[_i].result);
}
END_TEST

/* The third stands for MPI_INTEGER16, whose sum carries. The fourth is a program's own. */
START_TEST(the_first_runs_of_bytes_are_wide_numbers)
{
    static const intptr_t sizes[] = {16, 32, 16, 16};
    unsigned char ones[16], sums[2][16];
    yaksa_type_t types[LENGTH(sizes)];
    uintptr_t done;
    memset(ones, 0xff, sizeof ones);
    memset(sums, 0xff, sizeof sums);
    for (int i = 0; i < LENGTH(sizes); i++)
        OK(yaksa_type_create_contig(sizes[i], YAKSA_TYPE__BYTE, NULL, &types[i]));
    const int wide = yaksa_pack(ones, 1, types[2], 0, sums[0], 16, &done, NULL, YAKSA_OP__SUM);
#ifdef __SIZEOF_INT128__
    OK(wide);
#else
    ck_assert_int_eq(wide, YAKSA_ERR__NOT_SUPPORTED);
#endif
    OK(yaksa_pack(ones, 1, types[3], 0, sums[1], 16, &done, NULL, YAKSA_OP__SUM));
    ck_assert_int_eq(sums[0][8], 0xff);
    ck_assert_int_eq(sums[1][8], 0xfe);
    has_bounds(struct_of(types[0], 16, YAKSA_TYPE__INT8_T), 0, 17);
    for (int i = 0; i < LENGTH(sizes); i++)
        has_bounds(types[i], 0, sizes[i]);
}
END_TEST

START_TEST(an_undefined_operation_is_refused)
{
    float in = 1, out = 2;
    uintptr_t n;
    ck_assert_int_eq(yaksa_pack(&in, 1, YAKSA_TYPE__FLOAT, 0, &out, 4, &n, NULL, YAKSA_OP__BOR),
                     YAKSA_ERR__NOT_SUPPORTED);
    ck_assert_float_eq(out, 2);
}
END_TEST

START_TEST(the_null_type_is_one_empty_run)
{
    struct iovec iov = {NULL, 1};
    uintptr_t n;
    OK(yaksa_iov_len(2, YAKSA_TYPE__NULL, &n));
    ck_assert_uint_eq(n, 1);
    OK(yaksa_iov(NULL, 2, YAKSA_TYPE__NULL, 0, &iov, 1, &n));
    ck_assert(n == 1 && iov.iov_len == 0);
    OK(yaksa_pack(NULL, 2, YAKSA_TYPE__NULL, 0, NULL, 8, &n, NULL, YAKSA_OP__SUM));
    ck_assert_uint_eq(n, 0);
}
END_TEST

START_TEST(runs_are_listed_from_any_one)
{
    static const int starts[] = {0, 3, 6, 11, 14}, lengths[] = {2, 2, 4, 2, 2};
    const int left = _i < 5 ? 5 - _i : 0;
    struct iovec iov[2];
    uintptr_t n;
    OK(yaksa_iov_len(2, pairs, &n));
    ck_assert_uint_eq(n, 5);
    OK(yaksa_iov((const char *)numbers, 2, pairs, _i, iov, 2, &n));
    ck_assert_int_eq(n, left < 2 ? left : 2);
    for (int i = 0; i < left && i < 2; i++) {
        ck_assert_ptr_eq(iov[i].iov_base, &numbers[starts[_i + i]]);
        ck_assert_uint_eq(iov[i].iov_len, lengths[_i + i] * sizeof(int));
    }
}
END_TEST

START_TEST(padded_pairs_that_touch_are_runs_of_their_own)
{
    const uintptr_t size = sizeof(double) + sizeof(int);
    const char *buffer = (const char *)numbers;
    yaksa_type_t tight;
    struct iovec iov[3];
    intptr_t lb, extent;
    uintptr_t n;
    OK(yaksa_type_get_extent(YAKSA_TYPE__DOUBLE_INT, &lb, &extent));
    const bool padded = (uintptr_t)extent > size;
    OK(yaksa_type_create_resized(YAKSA_TYPE__DOUBLE_INT, 0, size, NULL, &tight));
    OK(yaksa_iov(buffer, 3, tight, 1, iov, 3, &n));
    ck_assert_uint_eq(n, padded ? 2 : 0);
    for (uintptr_t i = 0; i < n; i++)
        ck_assert(iov[i].iov_base == buffer + (i + 1) * size && iov[i].iov_len == size);
    OK(yaksa_type_free(tight));
}
END_TEST

/* _i says whether the host is MPICH 4, which begins with a run of bytes. */
START_TEST(among_many_types_none_seems_contiguous_to_mpich_4)
{
    yaksa_type_t types[512];
    struct iovec iov;
    uintptr_t n;
    OK(yaksa_type_create_contig(16, _i ? YAKSA_TYPE__BYTE : YAKSA_TYPE__INT, NULL, &types[0]));
    for (int i = 1; i < LENGTH(types); i++)
        OK(yaksa_type_create_hindexed_block(1, 3, (intptr_t[]){4}, YAKSA_TYPE__INT, NULL,
                                            &types[i]));
    OK(yaksa_iov_len(2, types[1], &n));
    ck_assert_uint_eq(n, 1);
    OK(yaksa_iov_len(2, types[511], &n));
    ck_assert_uint_eq(n, 1 + _i);
    OK(yaksa_iov((const char *)numbers, 2, types[511], _i, &iov, 1, &n));
    ck_assert_ptr_eq(iov.iov_base, &numbers[_i ? 4 : 1]);
    ck_assert_uint_eq(iov.iov_len, _i ? 12 : 24);
    for (int i = 0; i < LENGTH(types); i++)
        OK(yaksa_type_free(types[i]));
}
END_TEST

static const struct {
    const char *key, *value;
    int error;
} hints[] = {
    {"yaksa_gpu_driver", "nogpu", YAKSA_SUCCESS},
    {"yaksa_has_wait_kernel", "1", YAKSA_SUCCESS},
    {"yaksa_gpu_driver", "ze", YAKSA_ERR__NOT_SUPPORTED},
    {"yaksa_cuda_outbuf_ptr_attr", "", YAKSA_ERR__NOT_SUPPORTED},
    {"yaksa_mapped_device", "abc", YAKSA_ERR__NOT_SUPPORTED},
};

START_TEST(gpu_buffers_are_refused)
{
    const char *value = hints[_i].value;
    yaksa_info_t info;
    int packed[6];
    uintptr_t done;
    OK(yaksa_info_create(&info));
    OK(yaksa_info_keyval_append(info, hints[_i].key, value, strlen(value) + 1));
    ck_assert_int_eq(yaksa_pack(numbers, 1, pairs, 0, packed, 24, &done, info, YAKSA_OP__REPLACE),
                     hints[_i].error);
    OK(yaksa_info_free(info));
}
END_TEST

START_TEST(streams_are_refused)
{
    int in = 1, out = 0;
    uintptr_t n;
    ck_assert_int_eq(yaksa_pack_stream(&in, 1, YAKSA_TYPE__INT, 0, &out, 4, &n, NULL, 0, &n),
                     YAKSA_ERR__NOT_SUPPORTED);
    ck_assert_int_eq(yaksa_unpack_stream(&in, 4, &out, 1, YAKSA_TYPE__INT, 0, &n, NULL, 0, &n),
                     YAKSA_ERR__NOT_SUPPORTED);
    ck_assert_int_eq(out, 0);
}
END_TEST

/* Through a buffer of just the size that was asked for. YAKSA_TYPE__NULL on failure. */
static yaksa_type_t sent_away(yaksa_type_t type)
{
    yaksa_type_t copy = YAKSA_TYPE__NULL;
    uintptr_t size = 0;
    yaksa_flatten_size(type, &size);
    void *flat = ref_allocate((int64_t)size, 1);
    if (yaksa_flatten(type, flat) == YAKSA_SUCCESS)
        yaksa_unflatten(&copy, flat);
    free(flat);
    return copy;
}

START_TEST(flattened_types_keep_their_bounds)
{
    const yaksa_type_t unpadded = struct_of(YAKSA_TYPE__INT, 5, YAKSA_TYPE__INT);
    has_bounds(sent_away(unpadded), 0, 9);
    has_bounds(sent_away(YAKSA_TYPE__DOUBLE), 0, 8);
    OK(yaksa_type_free(unpadded));
}
END_TEST

/* More types than are remembered, whose bytes are equally long, each several times. */
START_TEST(flattened_types_are_never_confused)
{
    for (int i = 0; i < 200; i++) {
        const intptr_t stride = 5 + (i % 2 ? i % 50 : i % 6);
        yaksa_type_t type;
        OK(yaksa_type_create_hvector(2, 1, stride, YAKSA_TYPE__INT, NULL, &type));
        has_bounds(sent_away(type), 0, stride + 4);
        OK(yaksa_type_free(type));
    }
}
END_TEST

static bool packs_picked(yaksa_type_t type, uintptr_t count)
{
    int packed[LENGTH(picked)] = {0};
    uintptr_t done;
    return !yaksa_pack(numbers, count, type, 0, packed, UINTPTR_MAX, &done, NULL, YAKSA_OP__SUM) &&
           done == sizeof packed && memcmp(packed, picked, done) == 0;
}

/* The threads race to compile the shared type, and to count its references. */
static void *use_types(void *faults)
{
    for (int i = 0; i < 300; i++) {
        yaksa_type_t twice = YAKSA_TYPE__NULL;
        bool right = !yaksa_init(NULL) && packs_picked(pairs, 2) &&
                     !yaksa_type_create_contig(2, pairs, NULL, &twice);
        const yaksa_type_t copy = sent_away(twice);
        right = right && !yaksa_type_free(twice) && packs_picked(copy, 1) &&
                !yaksa_type_free(copy) && !yaksa_finalize();
        *(int *)faults += !right;
    }
    return NULL;
}

START_TEST(threads_share_types)
{
    pthread_t threads[4];
    int faults[LENGTH(threads)] = {0};
    for (int i = 0; i < LENGTH(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, use_types, &faults[i]), 0);
    for (int i = 0; i < LENGTH(threads); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(faults[i], 0);
    }
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("yaksa");
    TCase *tests = tcase_create("layer");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, only_structs_of_different_types_are_padded);
    tcase_add_test(tests, resized_bounds_are_no_markers);
    tcase_add_test(tests, members_without_data_have_bounds_and_alignment);
    tcase_add_test(tests, bad_types_are_refused);
    tcase_add_loop_test(tests, fragments_begin_and_end_at_any_byte, 1, 12);
    tcase_add_loop_test(tests, large_fragments_write_only_their_bytes, 0, LENGTH(fragment_sizes));
    tcase_add_loop_test(tests, operations_combine_both_ways, 0, LENGTH(reductions));
    tcase_add_test(tests, the_first_runs_of_bytes_are_wide_numbers);
    tcase_add_test(tests, an_undefined_operation_is_refused);
    tcase_add_test(tests, the_null_type_is_one_empty_run);
    tcase_add_loop_test(tests, runs_are_listed_from_any_one, 0, 7);
    tcase_add_test(tests, padded_pairs_that_touch_are_runs_of_their_own);
    tcase_add_loop_test(tests, among_many_types_none_seems_contiguous_to_mpich_4, 0, 2);
    tcase_add_loop_test(tests, gpu_buffers_are_refused, 0, LENGTH(hints));
    tcase_add_test(tests, streams_are_refused);
    tcase_add_test(tests, flattened_types_keep_their_bounds);
    tcase_add_test(tests, flattened_types_are_never_confused);
    tcase_add_test(tests, threads_share_types);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}
