/* The serialised format. */
#include "types.h"

enum { ROOM = 1024 };

static size_t from_hex(const char *hex, unsigned char bytes[ROOM])
{
    size_t length = 0;
    for (; *hex; hex += 2)
        bytes[length++] = (unsigned char)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return length;
}

static void check_sample(char *const fields[])
{
    unsigned char bytes[ROOM], again[ROOM];
    size_t length = from_hex(fields[0], bytes), length_again;
    dloop_type *type, *cut = NULL;
    ASSERT_OK(dloop_type_deserialize(bytes, SIZE_MAX, NULL, &type));
    assert_prints_as(kept(type), fields[1]);
    ASSERT_OK(dloop_type_serialize(type, again, length, &length_again));
    ck_assert_uint_eq(length_again, length);
    ck_assert_mem_eq(again, bytes, length);
    for (size_t room = 0; room < length; room++)
        ck_assert_int_eq(dloop_type_deserialize(bytes, room, NULL, &cut), DLOOP_ERR_FORMAT);
    ck_assert_ptr_null(cut);
}

START_TEST(samples_of_version_1_still_open)
{
    ck_assert_int_ge(each_row("types-v1.tsv", check_sample), 17);
}
END_TEST

#define HEAD "89444C5401"
#define INT "0010"

static const struct {
    const char *hex;
    int error;
} forgeries[] = {
    {"88444C5401" INT "7E", DLOOP_ERR_FORMAT},                     /* magic */
    {"89444C5402" INT "7E", DLOOP_ERR_FORMAT},                     /* version */
    {HEAD "7E", DLOOP_ERR_FORMAT},                                 /* no record */
    {HEAD INT "1A007E", DLOOP_ERR_FORMAT},                         /* unknown tag */
    {HEAD "00787E", DLOOP_ERR_FORMAT},                             /* unknown predefined type */
    {HEAD "0090007E", DLOOP_ERR_FORMAT},                           /* a padded number */
    {HEAD INT "02FFFFFFFFFFFFFFFFFF02007E", DLOOP_ERR_FORMAT},     /* a number of 65 bits */
    {HEAD INT "18027E", DLOOP_ERR_FORMAT},                         /* a dup of itself */
    {HEAD INT "18017E", DLOOP_ERR_FORMAT},                         /* of record -1 */
    {HEAD INT "0801007E", DLOOP_ERR_FORMAT},                       /* a list of length -1 */
    {HEAD INT "08808080808080808010020200007E", DLOOP_ERR_FORMAT}, /* of length 2^59 */
    {HEAD INT "0201007E", DLOOP_ERR_COUNT},
    {HEAD INT "7C02FEFFFFFFFFFFFFFFFF01007E", DLOOP_ERR_OVERFLOW},
};

START_TEST(forgery_is_refused_in_little_memory)
{
    unsigned char bytes[ROOM];
    size_t length = from_hex(forgeries[_i].hex, bytes);
    ref_heap heap;
    ref_heap_init(&heap);
    dloop_type *type;
    ck_assert_int_eq(dloop_type_deserialize(bytes, length, &heap.allocator, &type),
                     forgeries[_i].error);
    ck_assert_int_lt(heap.bytes, 2048);
    ck_assert_int_eq(heap.live, 0);
}
END_TEST

START_TEST(short_room_stays_untouched)
{
    char bytes[16] = "untouched";
    size_t length = 99;
    ck_assert_int_eq(dloop_type_serialize(parsed("dup(int)"), bytes, 9, &length),
                     DLOOP_ERR_TRUNCATE);
    ck_assert_str_eq(bytes, "untouched");
    ck_assert_uint_eq(length, 99);
}
END_TEST

START_TEST(shared_subtype_stays_shared)
{
    const dloop_type *member = parsed("vector(2,1,3,short)");
    dloop_contents copy = dloop_type_contents(deserialized_copy(pair_of(member, 16, member)));
    ck_assert_ptr_eq(copy.types[0], copy.types[1]);
}
END_TEST

void add_bytes(TCase *group)
{
    tcase_add_test(group, samples_of_version_1_still_open);
    ADD_TABLE(group, forgery_is_refused_in_little_memory, forgeries);
    tcase_add_test(group, short_room_stays_untouched);
    tcase_add_test(group, shared_subtype_stays_shared);
}
