/* The MPI_Pack family, with libdataloop-pack.so linked before the MPI. */
#include "harness.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The large-count forms where the host has them and large is set, and otherwise the plain ones. */
static int pack(bool large, const void *buffer, int count, MPI_Datatype datatype, void *packed,
                int room, int *position)
{
#if MPI_VERSION >= 4
    if (large) {
        MPI_Count at = *position;
        int error = MPI_Pack_c(buffer, count, datatype, packed, room, &at, MPI_COMM_SELF);
        *position = (int)at;
        return error;
    }
#endif
    (void)large;
    return MPI_Pack(buffer, count, datatype, packed, room, position, MPI_COMM_SELF);
}

static int unpack(bool large, void *buffer, int count, MPI_Datatype datatype, const void *packed,
                  int room, int *position)
{
#if MPI_VERSION >= 4
    if (large) {
        MPI_Count at = *position;
        int error = MPI_Unpack_c(packed, room, &at, buffer, count, datatype, MPI_COMM_SELF);
        *position = (int)at;
        return error;
    }
#endif
    (void)large;
    return MPI_Unpack(packed, room, position, buffer, count, datatype, MPI_COMM_SELF);
}

static unsigned char *noise(ref_random *random, int64_t bytes)
{
    unsigned char *memory = ref_allocate(bytes + 1, 1);
    ref_random_bytes(random, memory, bytes);
    return memory;
}

static void compare_with_map(MPI_Datatype datatype, int count, const ref_map *map, bool large,
                             ref_random *random)
{
    enum { SKIP = 3 };
    int size, at = SKIP;
    MPI_Pack_size(count, datatype, MPI_COMM_SELF, &size);
    ck_assert_int_eq(size, map->size);
    unsigned char *user = noise(random, map->true_extent), *other = noise(random, map->true_extent);
    unsigned char *want = noise(random, size), *got = noise(random, SKIP + size);
    ref_pack(map, ref_at(user, -map->true_lb), want);
    ck_assert_int_eq(
        pack(large, ref_at(user, -map->true_lb), count, datatype, got, SKIP + size, &at),
        MPI_SUCCESS);
    ck_assert_int_eq(at, SKIP + size);
    ck_assert(memcmp(got + SKIP, want, size) == 0);

    at = SKIP;
    memcpy(user, other, map->true_extent);
    ref_unpack(map, ref_at(user, -map->true_lb), want);
    ck_assert_int_eq(
        unpack(large, ref_at(other, -map->true_lb), count, datatype, got, SKIP + size, &at),
        MPI_SUCCESS);
    ck_assert_int_eq(at, SKIP + size);
    ck_assert(memcmp(other, user, map->true_extent) == 0);
    free(user), free(other), free(want), free(got);
}

START_TEST(random_types_pack_by_the_hosts_bounds)
{
    ref_random random = {.state = _i};
    for (int i = 0; i < 200; i++) {
        dloop_type *type = random_type(&random);
        ref_type *expected;
        int count = (int)ref_between(&random, 0, 3);
        MPI_Datatype datatype = on_host(type, i % 2, &expected);
        MPI_Type_commit(&datatype);
        ref_map map = ref_type_map(expected, count);
        compare_with_map(datatype, count, &map, i % 3, &random);
        ref_map_free(&map);
        ref_free(expected);
        release(datatype);
        dloop_type_free(type);
    }
}
END_TEST

/* Padded predefined types, and types whose extent differs between hosts. */
static const char *const travellers[] = {
    "vector(3,2,4,int)",
    "vector(2,1,2,long_double_int)",
    "contiguous(2,short_int)",
    "struct([1,1,1],[0,8,16],[char,double,long_double_complex])",
    "hvector(2,1,5,int)",
    "hindexed([1,1,1],[1,6,11],int)",
    "struct([1,1],[0,32],[resized(0,8,int),float])",
    "struct([1,1],[4,8],[int,double_int])",
    "contiguous(2,struct([1,1],[8,64],[int,contiguous(0,int)]))",
    "subarray([3,4],[2,2],[1,1],fortran,hvector(2,1,5,int))",
    "darray(4,1,[6,4],[cyclic,block],[2,2],[2,2],c,wchar)",
};

static void send_to_self(const void *from, int send_count, MPI_Datatype send_type, void *to,
                         int count, MPI_Datatype datatype)
{
    ck_assert_int_eq(MPI_Sendrecv(from, send_count, send_type, 0, 0, to, count, datatype, 0, 0,
                                  MPI_COMM_SELF, MPI_STATUS_IGNORE),
                     MPI_SUCCESS);
}

START_TEST(packed_bytes_travel_as_mpi_packed)
{
    enum { ROOM = 1024 };
    /* Some hosts skip the padding of a long double, so that is zero here. */
    _Alignas(16) unsigned char user[ROOM], packed[ROOM] = {0}, direct[ROOM] = {0},
                                           there[ROOM] = {0}, back[ROOM] = {0};
    for (int i = 0; i < ROOM; i++)
        user[i] = strstr(travellers[_i], "long_double") && i % 16 >= 10 ? 0 : i % 251 + 1;
    MPI_Datatype datatype = committed(travellers[_i]);
    send_to_self(user, 2, datatype, direct, 2, datatype);

    int size = 0, at = 0;
    pack(false, user, 2, datatype, packed, ROOM, &size);
    send_to_self(packed, size, MPI_PACKED, there, 2, datatype);
    ck_assert_mem_eq(there, direct, ROOM);

    memset(packed, 0, ROOM);
    send_to_self(user, 2, datatype, packed, size, MPI_PACKED);
    unpack(false, back, 2, datatype, packed, size, &at);
    ck_assert_mem_eq(back, direct, ROOM);
    MPI_Type_free(&datatype);
}
END_TEST

static void assert_raised(int result, int error_class)
{
    MPI_Error_class(result, &result);
    ck_assert_int_eq(result, error_class);
    ck_assert_int_eq(raised.error_class, error_class);
    ck_assert_int_eq(raised.calls, 1);
    raised.calls = 0;
}

START_TEST(a_short_buffer_is_refused_untouched)
{
    int user[4] = {1, 2, 3, 4}, packed[4] = {0}, at = 4;
    assert_raised(pack(_i, user, 4, MPI_INT, packed, sizeof packed, &at), MPI_ERR_TRUNCATE);
    ck_assert(raised.comm == MPI_COMM_SELF);
    assert_raised(unpack(_i, user, 4, MPI_INT, packed, sizeof packed, &at), MPI_ERR_TRUNCATE);
    assert_raised(pack(_i, user, -1, MPI_INT, packed, sizeof packed, &at), MPI_ERR_COUNT);
    ck_assert(at == 4 && user[0] == 1 && packed[1] == 0);
}
END_TEST

START_TEST(the_host_refuses_invalid_arguments_once)
{
    int user[4] = {0}, packed[4], at = 0;
    MPI_Datatype uncommitted;
    MPI_Type_vector(2, 1, 2, MPI_INT, &uncommitted);
    pack(false, user, 1, MPI_INT, packed, sizeof packed, &at);
    pack(false, user, 1, uncommitted, packed, sizeof packed, &at);
    ck_assert(raised.calls == 1 && raised.error_class == MPI_ERR_TYPE);
    pack(false, user, 1, MPI_DATATYPE_NULL, packed, sizeof packed, &at);
    ck_assert(raised.calls == 2 && raised.error_class == MPI_ERR_TYPE);
    MPI_Pack(user, 1, MPI_INT, packed, sizeof packed, &at, MPI_COMM_NULL);
    ck_assert(raised.calls == 3 && raised.error_class == MPI_ERR_COMM);
    MPI_Pack(user, 1, MPI_INT, packed, sizeof packed, NULL, MPI_COMM_SELF);
    ck_assert(raised.calls == 4 && raised.error_class == MPI_ERR_ARG);
    MPI_Type_free(&uncommitted);
}
END_TEST

START_TEST(a_size_beyond_int_is_undefined)
{
    int size;
    MPI_Pack_size(INT_MAX, MPI_DOUBLE, MPI_COMM_SELF, &size);
    ck_assert_int_eq(size, MPI_UNDEFINED);
#if MPI_VERSION >= 4
    MPI_Count wide;
    MPI_Pack_size_c(INT_MAX, MPI_DOUBLE, MPI_COMM_SELF, &wide);
    ck_assert_int_eq(wide, 8LL * INT_MAX);
#endif
}
END_TEST

START_TEST(absolute_addresses_work_from_bottom)
{
    int first = 5, second = 7, packed[2], at = 0;
    MPI_Aint addresses[2];
    MPI_Datatype datatype;
    MPI_Get_address(&first, &addresses[0]);
    MPI_Get_address(&second, &addresses[1]);
    MPI_Type_create_hindexed_block(2, 1, addresses, MPI_INT, &datatype);
    MPI_Type_commit(&datatype);
    pack(false, MPI_BOTTOM, 1, datatype, packed, sizeof packed, &at);
    ck_assert(packed[0] == 5 && packed[1] == 7);
    MPI_Type_free(&datatype);
}
END_TEST

START_TEST(a_type_too_deep_goes_to_the_host)
{
    MPI_Datatype datatype = committed("vector(2,1,2,int)"), next;
    for (int i = 0; i < DLOOP_MAX_DEPTH; i++, datatype = next) {
        MPI_Type_contiguous(1, datatype, &next);
        MPI_Type_free(&datatype);
    }
    MPI_Type_commit(&datatype);
    const dloop_type *type;
    ck_assert_int_eq(dloop_mpi_import(datatype, &type), DLOOP_ERR_DEPTH);
    int user[] = {1, 2, 3}, packed[4], at = 0;
    pack(false, user, 1, datatype, packed, sizeof packed, &at);
    pack(false, user, 1, datatype, packed, sizeof packed, &at);
    ck_assert_mem_eq(packed, ((int[]){1, 3, 1, 3}), sizeof packed);
    MPI_Type_free(&datatype);
}
END_TEST

struct mixed {
    int i;
    double d;
    long l;
};

static const unsigned char external[] = {0, 0, 1, 2, 0x3f, 0xf8, 0,   0,
                                         0, 0, 0, 0, 255,  255,  255, 254};

START_TEST(external32_follows_the_standard)
{
    struct mixed in = {258, 1.5, -2}, out = {0};
    unsigned char packed[sizeof external];
    MPI_Datatype datatype;
    ck_assert_int_eq(DLOOP_MPI_STRUCT(struct mixed, &datatype, i, d, l), DLOOP_OK);
#if MPI_VERSION >= 4
    MPI_Count wide_size, wide_at = 0, wide_back = 0;
    MPI_Pack_external_size_c("external32", 1, datatype, &wide_size);
    MPI_Pack_external_c("external32", &in, 1, datatype, packed, wide_size, &wide_at);
    ck_assert_mem_eq(packed, external, sizeof external);
    MPI_Unpack_external_c("external32", packed, wide_size, &wide_back, &out, 1, datatype);
    ck_assert(wide_at == sizeof external && wide_back == wide_at && out.l == -2);
    memset(packed, 0, sizeof packed);
    out = (struct mixed){0};
#endif
    MPI_Aint size, at = 0, back = 0;
    MPI_Pack_external_size("external32", 1, datatype, &size);
    MPI_Pack_external("external32", &in, 1, datatype, packed, size, &at);
    ck_assert_mem_eq(packed, external, sizeof external);
    MPI_Unpack_external("external32", packed, size, &back, &out, 1, datatype);
    ck_assert(at == sizeof external && back == at && out.i == 258 && out.d == 1.5 && out.l == -2);
    MPI_Type_free(&datatype);
}
END_TEST

START_TEST(external32_refuses_what_does_not_fit)
{
    long value = LONG_MAX;
    char packed[4];
    MPI_Aint at = 0;
    assert_raised(MPI_Pack_external("external32", &value, 1, MPI_LONG, packed, 3, &at),
                  MPI_ERR_TRUNCATE);
    if (sizeof value > 4)
        assert_raised(MPI_Pack_external("external32", &value, 1, MPI_LONG, packed, 4, &at),
                      MPI_ERR_CONVERSION);
    ck_assert_int_eq(at, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_types_pack_by_the_hosts_bounds, 0,
                        getenv("UNDER_VALGRIND") ? 1 : 10);
    tcase_add_loop_test(tests, packed_bytes_travel_as_mpi_packed, 0, LENGTH(travellers));
    tcase_add_loop_test(tests, a_short_buffer_is_refused_untouched, 0, 2);
    tcase_add_test(tests, the_host_refuses_invalid_arguments_once);
    tcase_add_test(tests, a_size_beyond_int_is_undefined);
    tcase_add_test(tests, absolute_addresses_work_from_bottom);
    tcase_add_test(tests, a_type_too_deep_goes_to_the_host);
    tcase_add_test(tests, external32_follows_the_standard);
    tcase_add_test(tests, external32_refuses_what_does_not_fit);
}
