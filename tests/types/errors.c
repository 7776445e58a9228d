/* Each bad argument gets its own error, and changes nothing. */
#include "types.h"

#define MAX "9223372036854775807"
#define HALF "4611686018427387904"

static const struct {
    int error;
    const char *text;
} refusals[] = {
    {DLOOP_ERR_COUNT, "contiguous(-1,int)"},
    {DLOOP_ERR_COUNT, "vector(-1,1,1,int)"},
    {DLOOP_ERR_COUNT, "vector(0,-1,1,int)"},
    {DLOOP_ERR_COUNT, "hvector(2,-1,1,contiguous(0,int))"},
    {DLOOP_ERR_COUNT, "indexed([1,-1],[" MAX ",0],int)"},
    {DLOOP_ERR_COUNT, "hindexed([-1],[0],int)"},
    {DLOOP_ERR_COUNT, "indexed_block(-1,[],int)"},
    {DLOOP_ERR_COUNT, "hindexed_block(-1,[0],int)"},
    {DLOOP_ERR_COUNT, "struct([1,-1],[0,0],[int,int])"},
    {DLOOP_ERR_SUBARRAY, "subarray([],[],[],c,int)"},
    {DLOOP_ERR_SUBARRAY, "subarray([0],[0],[0],c,int)"},
    {DLOOP_ERR_SUBARRAY, "subarray([4],[5],[0],c,int)"},
    {DLOOP_ERR_SUBARRAY, "subarray([4],[-1],[0],c,int)"},
    {DLOOP_ERR_SUBARRAY, "subarray([4],[1],[-1],c,int)"},
    {DLOOP_ERR_SUBARRAY, "subarray([4,4],[2,2],[0,3],c,int)"},
    {DLOOP_ERR_SUBARRAY, "subarray([4],[" MAX "],[" MAX "],c,int)"},
    {DLOOP_ERR_GRID, "darray(1,0,[],[],[],[],c,int)"},
    {DLOOP_ERR_GRID, "darray(2,2,[8],[block],[default],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(2,-1,[8],[block],[default],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(4,0,[8],[block],[default],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(2,0,[8],[block],[3],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(2,0,[8],[cyclic],[0],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(2,0,[8],[none],[default],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(2,0,[0],[cyclic],[1],[2],c,int)"},
    {DLOOP_ERR_GRID, "darray(1,0,[8],[cyclic],[1],[0],c,int)"},
    {DLOOP_ERR_GRID, "darray(1,0,[8,8],[cyclic,cyclic],[1,1],[-1,-1],c,int)"},
    {DLOOP_ERR_GRID, "darray(1,0,[8,8],[cyclic,cyclic],[1,1],[" MAX "," MAX "],c,int)"},
    {DLOOP_ERR_OVERFLOW, "contiguous(" HALF ",short)"},
    {DLOOP_ERR_OVERFLOW, "vector(" HALF ",4,0,char)"},
    {DLOOP_ERR_OVERFLOW, "vector(2,1," HALF ",int)"},
    {DLOOP_ERR_OVERFLOW, "hvector(3,1," HALF ",char)"},
    {DLOOP_ERR_OVERFLOW, "indexed([1],[" HALF "],int)"},
    {DLOOP_ERR_OVERFLOW, "indexed_block(1,[0," HALF ",0],int)"},
    {DLOOP_ERR_OVERFLOW, "hindexed([1],[" MAX "],char)"},
    {DLOOP_ERR_OVERFLOW, "hindexed([" MAX "," MAX ",2],[0,0,0],char)"},
    {DLOOP_ERR_OVERFLOW, "hindexed_block(1,[-" HALF "," HALF "],char)"},
    {DLOOP_ERR_OVERFLOW, "resized(0,1,hindexed_block(1,[-" HALF "," HALF "],char))"},
    {DLOOP_ERR_OVERFLOW, "struct([1,1],[0,9223372036854775805],[int,char])"},
    {DLOOP_ERR_OVERFLOW, "struct([" HALF "," HALF "],[0,0],[char,char])"},
    {DLOOP_ERR_OVERFLOW, "resized(1," MAX ",int)"},
    {DLOOP_ERR_OVERFLOW, "contiguous(2,resized(0," HALF ",contiguous(0,int)))"},
    {DLOOP_ERR_OVERFLOW, "subarray([" HALF ",2],[1,1],[0,0],c,char)"},
    {DLOOP_ERR_OVERFLOW, "subarray([" HALF ",2],[" HALF ",2],[0,0],c,resized(0,0,char))"},
    {DLOOP_ERR_OVERFLOW, "darray(1,0,[" HALF ",2],[block,none],[default,0],[1,1],c,char)"},
};

START_TEST(bad_call_is_refused)
{
    dloop_type *type = NULL;
    dloop_parse_error error;
    const char *text = refusals[_i].text;
    ck_assert_int_eq(dloop_type_parse(text, strlen(text), NULL, &type, &error), refusals[_i].error);
    ck_assert_ptr_null(type);
    ck_assert_ptr_nonnull(strstr(error.message, dloop_strerror(refusals[_i].error)));
}
END_TEST

static void assert_all(const int errors[], int count, int expected)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(errors[i] == expected, "call %d gave %d", i, errors[i]);
}

START_TEST(null_and_unknown_arguments_are_refused)
{
    const dloop_type *old = BASIC(INT);
    const int64_t *one = LIST(1);
    const dloop_allocator hollow = {0};
    dloop_type *type = NULL;
    dloop_overlap overlap;
    int64_t n;
    size_t length;
    const int errors[] = {
        dloop_type_contiguous(1, NULL, &type),
        dloop_type_contiguous(1, old, NULL),
        dloop_type_vector(1, 1, 1, NULL, &type),
        dloop_type_indexed(1, NULL, one, old, &type),
        dloop_type_hindexed_block(1, 1, NULL, old, &type),
        dloop_type_struct(1, one, one, NULL, &type),
        dloop_type_struct(1, one, one, TYPES(NULL), &type),
        dloop_type_subarray(1, one, one, NULL, DLOOP_ORDER_C, old, &type),
        dloop_type_subarray(1, one, one, LIST(0), (dloop_order)2, old, &type),
        dloop_type_darray(1, 0, 1, one, LIST(3), one, one, DLOOP_ORDER_C, old, &type),
        dloop_type_darray(1, 0, 1, one, one, one, one, (dloop_order)2, old, &type),
        dloop_type_resized(0, 1, NULL, &type),
        dloop_type_dup(NULL, &type),
        dloop_type_with_bounds(0, 1, NULL, &type),
        dloop_type_with_allocator(NULL, old, &type),
        dloop_type_with_allocator(&hollow, old, &type),
        dloop_type_runs(NULL, 1, &n),
        dloop_pack_size(old, 1, NULL),
        dloop_pack_external32_size(NULL, 1, &n),
        dloop_type_elements(old, 1, NULL, &n),
        dloop_type_element_bytes(NULL, 1, &n),
        dloop_signature_match(old, 1, NULL, 1, &n),
        dloop_signature_match(old, 1, old, 1, NULL),
        dloop_type_overlap(NULL, 1, &overlap),
        dloop_type_parse(NULL, 1, NULL, &type, NULL),
        dloop_type_parse("int", 3, &hollow, &type, NULL),
        dloop_type_serialize(NULL, NULL, 0, &length),
        dloop_type_deserialize(NULL, 1, NULL, &type),
        dloop_type_create(NULL, &type),
    };
    assert_all(errors, LENGTH(errors), DLOOP_ERR_ARG);
    ck_assert_ptr_null(type);
    ck_assert_ptr_null(dloop_type_basic(DLOOP_NO_BASIC));
    ck_assert_ptr_null(dloop_basic_name(DLOOP_BASIC_COUNT));
}
END_TEST

START_TEST(contents_of_the_wrong_shape_are_refused)
{
    const dloop_type *const *old = TYPES(BASIC(INT));
    const dloop_contents calls[] = {
        {(dloop_combiner)13, 0, 1, NULL, old},
        {DLOOP_COMBINER_NAMED, 1, 0, LIST(DLOOP_BASIC_COUNT), NULL},
        {DLOOP_COMBINER_VECTOR, 2, 1, LIST(1, 1), old},
        {DLOOP_COMBINER_VECTOR, 3, 1, NULL, old},
        {DLOOP_COMBINER_DUP, 1, 1, LIST(1), old},
        {DLOOP_COMBINER_DUP, 0, 0, NULL, NULL},
        {DLOOP_COMBINER_INDEXED, 0, 1, NULL, old},
        {DLOOP_COMBINER_INDEXED, 3, 1, LIST(INT64_MAX, 1, 1), old},
        {DLOOP_COMBINER_STRUCT, 5, 1, LIST(2, 1, 1, 0, 4), old},
        {DLOOP_COMBINER_SUBARRAY, 5, 1, LIST(1, 1, 1, 0, INT64_C(1) << 32), old},
    };
    dloop_type *type;
    for (int i = 0; i < LENGTH(calls); i++)
        ck_assert_msg(dloop_type_create(&calls[i], &type) == DLOOP_ERR_ARG, "call %d", i);
}
END_TEST

START_TEST(counts_are_checked)
{
    const dloop_type *old = BASIC(INT), *far = parsed("resized(0," HALF ",char)");
    dloop_type *type;
    dloop_overlap overlap;
    int64_t n = 7;
    const int negative[] = {
        dloop_type_indexed(-1, NULL, NULL, old, &type),
        dloop_type_struct(-1, NULL, NULL, NULL, &type),
        dloop_type_subarray(-1, NULL, NULL, NULL, DLOOP_ORDER_C, old, &type),
        dloop_type_create(&(dloop_contents){DLOOP_COMBINER_STRUCT, 1, 0, LIST(-1), NULL}, &type),
        dloop_type_runs(old, -1, &n),
        dloop_pack_size(old, -1, &n),
        dloop_pack_external32_size(old, -1, &n),
        dloop_type_elements(old, -1, &n, NULL),
        dloop_type_element_bytes(old, -1, &n),
        dloop_signature_match(old, 1, old, -1, &n),
        dloop_type_overlap(old, -1, &overlap)};
    const int large[] = {dloop_type_runs(far, 3, &n),
                         dloop_pack_size(old, INT64_MAX / 2, &n),
                         dloop_pack_external32_size(old, INT64_MAX / 2, &n),
                         dloop_type_element_bytes(old, INT64_MAX / 2, &n),
                         dloop_signature_match(old, INT64_MAX / 2, old, 1, &n),
                         dloop_type_overlap(far, 3, &overlap),
                         dloop_type_with_bounds(1, INT64_MAX, old, &type)};
    assert_all(negative, LENGTH(negative), DLOOP_ERR_COUNT);
    assert_all(large, LENGTH(large), DLOOP_ERR_OVERFLOW);
    ck_assert_int_eq(dloop_type_elements(parsed("contiguous(0,int)"), 1, &n, NULL),
                     DLOOP_ERR_POSITION);
    ck_assert_int_eq(n, 7);
}
END_TEST

START_TEST(each_error_has_its_own_sentence)
{
    for (int a = DLOOP_OK; a <= DLOOP_ERR_LIMIT; a++)
        for (int b = -1; b < a; b++)
            ck_assert_str_ne(dloop_strerror(a), dloop_strerror(b));
}
END_TEST

void add_errors(TCase *group)
{
    ADD_TABLE(group, bad_call_is_refused, refusals);
    tcase_add_test(group, null_and_unknown_arguments_are_refused);
    tcase_add_test(group, contents_of_the_wrong_shape_are_refused);
    tcase_add_test(group, counts_are_checked);
    tcase_add_test(group, each_error_has_its_own_sentence);
}
