/* Twins, allocators and threads. */
#include "types.h"

#include <pthread.h>

static const dloop_type *bounded(int64_t lb, int64_t extent, const dloop_type *old)
{
    dloop_type *twin;
    ASSERT_OK(dloop_type_with_bounds(lb, extent, old, &twin));
    return kept(twin);
}

START_TEST(twin_has_the_hosts_bounds_and_the_same_call)
{
    const dloop_type *twin = bounded(0, 9, parsed("hvector(2,1,5,int)"));
    dloop_type *two;
    ck_assert_int_eq(dloop_type_contents(twin).combiner, DLOOP_COMBINER_HVECTOR);
    ck_assert(dloop_type_has_markers(twin));
    ASSERT_OK(dloop_type_contiguous(2, twin, &two));
    ck_assert_int_eq(dloop_type_extent(kept(two)), 18);
    ck_assert_int_eq(dloop_type_true_extent(two), 18);
    assert_prints_as(two, "contiguous(2,resized(0,9,hvector(2,1,5,int)))");
    const dloop_type *copy = dloop_type_contents(deserialized_copy(two)).types[0];
    ck_assert_int_eq(dloop_type_contents(copy).combiner, DLOOP_COMBINER_HVECTOR);
    ck_assert_int_eq(dloop_type_extent(copy), 9);
}
END_TEST

START_TEST(unchanged_bounds_print_only_where_their_markers_count)
{
    const dloop_type *twin = bounded(0, 4, BASIC(INT)), *both = pair_of(twin, 8, BASIC(DOUBLE));
    assert_prints_as(twin, "int");
    assert_prints_as(both, "struct([1,1],[0,8],[resized(0,4,int),double])");
    ck_assert_int_eq(dloop_type_extent(deserialized_copy(both)), 4);
}
END_TEST

START_TEST(twins_of_twins_do_not_pile_up)
{
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *type, *twin;
    ASSERT_OK(dloop_type_with_allocator(&heap.allocator, BASIC(SHORT_INT), &type));
    for (int i = 1; i <= 2 * DLOOP_MAX_DEPTH; i++) {
        ASSERT_OK(dloop_type_with_bounds(0, i, type, &twin));
        dloop_type_free(type);
        type = twin;
    }
    ck_assert_int_eq(heap.live, 1);
    assert_prints_as(type, "resized(0,2048,short_int)");
    dloop_type_free(type);
    ck_assert_int_eq(heap.live, 0);
}
END_TEST

static const char *const samples[] = {
    "int",
    "struct([],[],[])",
    "subarray([4,5,6,7],[2,2,2,2],[1,1,1,1],c,int)",
    "darray(4,0,[7,7],[cyclic,cyclic],[3,3],[2,2],c,double)",
    "struct([1,2,1],[0,8,40],[char,short_int,indexed_block(1,shuffled(40,90,1),float)])",
    "contiguous(9,resized(0,1,hindexed_block(1,[0,9,27,54],hindexed_block(1,[0,90,270],char))))",
};

START_TEST(a_type_is_one_allocation_from_its_host)
{
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *old, *type;
    dloop_contents call = dloop_type_contents(parsed(samples[_i]));
    ASSERT_OK(dloop_type_with_allocator(&heap.allocator, call.types[call.type_count - 1], &old));
    call.types = call.type_count == 1 ? TYPES(old) : TYPES(call.types[0], call.types[1], old);
    ASSERT_OK(dloop_type_create(&call, &type));
    ck_assert_int_eq(heap.calls, 2);
    dloop_type_free(old);
    dloop_type_free(type);
    ck_assert_int_eq(heap.live, 0);
}
END_TEST

static int use_everything(const char *text, const dloop_allocator *allocator)
{
    dloop_type *type = NULL, *twin = NULL, *copy = NULL;
    unsigned char bytes[1024];
    size_t length;
    int64_t difference;
    dloop_overlap overlap;
    int error = dloop_type_parse(text, strlen(text), allocator, &type, NULL);
    error = error ? error : dloop_type_with_bounds(0, 3, type, &twin);
    error = error ? error : dloop_type_serialize(twin, bytes, sizeof bytes, &length);
    error = error ? error : dloop_type_deserialize(bytes, length, allocator, &copy);
    error = error ? error : dloop_signature_match(type, 2, copy, 3, &difference);
    error = error ? error : dloop_type_overlap(type, 2, &overlap);
    error = error ? error : dloop_type_commit(copy);
    dloop_type_free(type);
    dloop_type_free(twin);
    dloop_type_free(copy);
    return error;
}

START_TEST(every_allocation_may_fail)
{
    for (int64_t failing = 1;; failing++) {
        ref_heap heap;
        ref_heap_init(&heap);
        heap.failing_call = failing;
        int error = use_everything(samples[_i], &heap.allocator);
        ck_assert_int_eq(heap.live, 0);
        ck_assert_int_eq(error, heap.calls < failing ? DLOOP_OK : DLOOP_ERR_NOMEM);
        if (!error) {
            ck_assert_int_gt(failing, 5);
            break;
        }
    }
}
END_TEST

/* Gives up its reference to the shared type, and returns NULL if all went well. */
static void *build_on(void *shared)
{
    int64_t difference = -1;
    int error = DLOOP_OK;
    for (int round = 0; round < 300 && !error && difference == -1; round++) {
        dloop_type *twin = NULL, *type = NULL;
        size_t length;
        error = dloop_type_with_bounds(0, round, shared, &twin) || dloop_type_commit(shared) ||
                dloop_type_vector(2, 1, 2, twin, &type) ||
                dloop_type_serialize(type, NULL, 0, &length) ||
                dloop_signature_match(type, 1, shared, 2, &difference);
        dloop_type_free(twin);
        dloop_type_free(type);
    }
    dloop_type_free(shared);
    return error || difference != -1 ? "failed" : NULL;
}

START_TEST(threads_share_a_type_and_the_last_frees_it)
{
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *shared;
    pthread_t threads[4];
    ASSERT_OK(dloop_type_parse(samples[4], strlen(samples[4]), &heap.allocator, &shared, NULL));
    for (int i = 0; i < LENGTH(threads); i++)
        ck_assert(!pthread_create(&threads[i], NULL, build_on, dloop_type_retain(shared)));
    dloop_type_free(shared);
    for (int i = 0; i < LENGTH(threads); i++) {
        void *failure;
        ck_assert(!pthread_join(threads[i], &failure) && !failure);
    }
    ck_assert_int_eq(heap.live, 0);
}
END_TEST

void add_hosts(TCase *group)
{
    tcase_add_test(group, twin_has_the_hosts_bounds_and_the_same_call);
    tcase_add_test(group, unchanged_bounds_print_only_where_their_markers_count);
    tcase_add_test(group, twins_of_twins_do_not_pile_up);
    tcase_add_loop_test(group, a_type_is_one_allocation_from_its_host, 2, LENGTH(samples));
    ADD_TABLE(group, every_allocation_may_fail, samples);
    tcase_add_test(group, threads_share_a_type_and_the_last_frees_it);
}
