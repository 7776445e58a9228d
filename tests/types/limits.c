/* What docs/limits.md promises: refusals in little memory, and no blow-up below them. */
#include "types.h"

#include <pthread.h>

enum { MILLION = 1000000, MEMORY_CAP = 1 << 20, STACK_CAP = 1 << 20 };

/* The caller frees it. */
static char *repeated(const char *head, const char *part, int times, const char *middle,
                      const char *closing)
{
    size_t room = strlen(head) + times * (strlen(part) + strlen(closing)) + strlen(middle) + 1;
    char *text = ref_allocate((int64_t)room, 1), *end = stpcpy(text, head);
    for (int i = 0; i < times; i++)
        end = stpcpy(end, part);
    end = stpcpy(end, middle);
    for (int i = 0; i < times; i++)
        end = stpcpy(end, closing);
    return text;
}

static const struct {
    int error, times;
    const char *head, *part, *middle, *closing;
} excesses[] = {
    {DLOOP_ERR_DEPTH, MILLION, "", "dup(", "int", ")"},
    {DLOOP_ERR_DEPTH, DLOOP_MAX_DEPTH + 1, "", "dup(", "int", ")"},
    {DLOOP_ERR_DEPTH, DLOOP_MAX_DEPTH / 2 + 1, "", "subarray([1,1],[1,1],[0,0],c,", "int", ")"},
    {DLOOP_ERR_OVERFLOW, MILLION, "contiguous(", "9", ",int)", ""},
    {DLOOP_ERR_SYNTAX, MILLION, "", "x", "", ""},
    {DLOOP_ERR_LIMIT, 0, "indexed_block(1,steps(67108865,0,1),int)", "", "", ""},
    {DLOOP_ERR_LIMIT, 0, "indexed(steps(1,1,0),shuffled(1,67108864,1,1),int)", "", "", ""},
};

START_TEST(excessive_text_is_refused_in_little_memory)
{
    char *text = repeated(excesses[_i].head, excesses[_i].part, excesses[_i].times,
                          excesses[_i].middle, excesses[_i].closing);
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *type;
    int error = dloop_type_parse(text, strlen(text), &heap.allocator, &type, NULL);
    free(text);
    ck_assert_int_eq(error, excesses[_i].error);
    ck_assert_int_lt(heap.bytes, MEMORY_CAP);
    ck_assert_int_eq(heap.live, 0);
}
END_TEST

/* After an int, each record is a dup of the one before. */
START_TEST(a_million_serialised_levels_are_refused_in_little_memory)
{
    unsigned char *bytes = ref_allocate(MILLION + 2, 4), *end = bytes;
    size_t length;
    ASSERT_OK(dloop_type_serialize(BASIC(INT), bytes, 8, &length));
    end += length - 1;
    for (unsigned record = 0; record < MILLION; record++) {
        *end++ = 2 * DLOOP_COMBINER_DUP;
        unsigned bits = 2 * record;
        for (; bits > 0x7F; bits >>= 7)
            *end++ = (unsigned char)(bits | 0x80);
        *end++ = (unsigned char)bits;
    }
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *type;
    int error = dloop_type_deserialize(bytes, (size_t)(end - bytes), &heap.allocator, &type);
    free(bytes);
    ck_assert_int_eq(error, DLOOP_ERR_DEPTH);
    ck_assert_int_lt(heap.bytes, MEMORY_CAP);
}
END_TEST

START_TEST(a_list_beyond_memory_is_refused_unread)
{
    dloop_type *type;
    ck_assert_int_eq(dloop_type_indexed(INT64_MAX / 8, LIST(1), LIST(0), BASIC(INT), &type),
                     DLOOP_ERR_NOMEM);
}
END_TEST

static void *use_deepest(void *unused)
{
    char *text = repeated("", "struct([1,1],[0,2],[char,", DLOOP_MAX_DEPTH, "int", "])");
    const dloop_type *type = parsed(text);
    dloop_type *deeper;
    int64_t difference;
    ck_assert(dloop_type_print(type, text, strlen(text) + 1));
    ck_assert_int_eq(dloop_type_dup(type, &deeper), DLOOP_ERR_DEPTH);
    ASSERT_OK(dloop_signature_match(type, 1, deserialized_copy(type), 1, &difference));
    ck_assert_int_eq(difference, -1);
    const char *fault = broken_law(type, NULL);
    ck_assert_msg(!fault, "%s", fault);
    free(text);
    return unused;
}

START_TEST(deepest_type_fits_the_stated_stack)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, is_light() ? 16 * STACK_CAP : STACK_CAP);
    ck_assert(!pthread_create(&thread, &attributes, use_deepest, NULL));
    ck_assert(!pthread_join(thread, NULL));
    pthread_attr_destroy(&attributes);
}
END_TEST

/* The second copy lies behind the first, or between its bytes. */
START_TEST(subtype_used_twice_at_50_levels_stays_small)
{
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *type, *twice;
    ASSERT_OK(dloop_type_with_allocator(&heap.allocator, BASIC(SHORT_INT), &type));
    for (int level = 0; level < 50; level++) {
        int64_t offset = INT64_C(16) << (_i ? 49 - level : level);
        ASSERT_OK(dloop_type_struct(2, LIST(1, 1), LIST(0, offset), TYPES(type, type), &twice));
        dloop_type_free(type);
        type = twice;
    }
    dloop_overlap overlap;
    size_t length;
    ck_assert_int_eq(dloop_type_size(type), INT64_C(6) << 50);
    ASSERT_OK(dloop_type_overlap(type, 1, &overlap));
    ck_assert_int_eq(overlap, DLOOP_OVERLAP_NO);
    ASSERT_OK(dloop_type_serialize(type, NULL, 0, &length));
    ck_assert_int_lt(length, 1000);
    const char *fault = broken_law(type, &heap.allocator);
    ck_assert_msg(!fault, "%s", fault);
    dloop_type_free(type);
    ck_assert_int_lt(heap.bytes, MEMORY_CAP);
    ck_assert_int_eq(heap.live, 0);
}
END_TEST

void add_limits(TCase *group)
{
    ADD_TABLE(group, excessive_text_is_refused_in_little_memory, excesses);
    tcase_add_test(group, a_million_serialised_levels_are_refused_in_little_memory);
    tcase_add_test(group, a_list_beyond_memory_is_refused_unread);
    tcase_add_test(group, deepest_type_fits_the_stated_stack);
    tcase_add_loop_test(group, subtype_used_twice_at_50_levels_stays_small, 0, 2);
}
