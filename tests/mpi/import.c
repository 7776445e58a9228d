/* dloop_mpi_import() and dloop_mpi_export(). */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

static const dloop_type *imported(MPI_Datatype datatype)
{
    const dloop_type *type;
    ck_assert_int_eq(dloop_mpi_import(datatype, &type), DLOOP_OK);
    return type;
}

static void assert_bounds(MPI_Datatype datatype, const dloop_type *type)
{
    MPI_Count size, lb, extent;
    MPI_Type_size_x(datatype, &size);
    MPI_Type_get_extent_x(datatype, &lb, &extent);
    ck_assert_int_eq(dloop_type_size(type), size);
    ck_assert_int_eq(dloop_type_lb(type), lb);
    ck_assert_int_eq(dloop_type_extent(type), extent);
}

START_TEST(predefined_types_come_back_as_themselves)
{
    MPI_Datatype datatype = dloop_mpi_basic(_i);
    if (datatype == MPI_DATATYPE_NULL) {
        ck_assert_int_ge(_i, DLOOP_CHARACTER);
        return;
    }
    ck_assert_ptr_eq(imported(datatype), dloop_type_basic(_i));
}
END_TEST

START_TEST(f90_types_come_by_size)
{
    MPI_Datatype real, complex_number, integer, parent;
    MPI_Type_create_f90_real(6, MPI_UNDEFINED, &real);
    MPI_Type_create_f90_complex(15, 300, &complex_number);
    MPI_Type_create_f90_integer(4, &integer);
    assert_expression(imported(real), "real4");
    assert_expression(imported(complex_number), "complex16");
    MPI_Type_contiguous(3, integer, &parent);
    assert_expression(imported(parent), "contiguous(3,integer2)");
    MPI_Type_free(&parent);
    assert_expression(imported(integer), "integer2");
    ck_assert_int_eq(raised.calls, 0);
}
END_TEST

static const char *const calls[] = {
    "contiguous(3,int)",
    "vector(3,2,-5,double)",
    "hvector(3,2,40,float)",
    "indexed([1,2],[7,3],short)",
    "hindexed([1,2],[32,8],long)",
    "indexed_block(2,[9,0,4],char)",
    "hindexed_block(2,[64,0],double_int)",
    "struct([1,2],[0,8],[int,vector(2,1,3,double)])",
    "subarray([4,8],[2,3],[1,5],c,int)",
    "subarray([4,8],[2,3],[1,5],fortran,int)",
    "darray(6,4,[8,9,2],[block,cyclic,none],[default,2,default],[2,3,1],fortran,int)",
    "resized(-4,20,int)",
    "dup(int)",
};

START_TEST(each_combiner_keeps_its_arguments)
{
    dloop_type *type = parsed(calls[_i / 2]);
    MPI_Datatype datatype = on_host(type, _i % 2, NULL);
    assert_expression(imported(datatype), calls[_i / 2]);
    assert_bounds(datatype, imported(datatype));
    MPI_Type_free(&datatype);
    dloop_type_free(type);
}
END_TEST

/* Not through dloop_mpi_create(), where a constant mixed up both ways would cancel out. */
START_TEST(constants_are_translated)
{
    MPI_Datatype datatype;
    MPI_Type_create_darray(
        6, 4, 3, (int[]){8, 9, 2},
        (int[]){MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE},
        (int[]){MPI_DISTRIBUTE_DFLT_DARG, 2, MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2, 3, 1},
        MPI_ORDER_FORTRAN, MPI_INT, &datatype);
    assert_expression(imported(datatype), calls[10]);
    MPI_Type_free(&datatype);
}
END_TEST

#ifdef MPICH_VERSION
START_TEST(old_markers_set_the_bounds)
{
    MPI_Datatype datatype;
    MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-3, 0, 6},
                           (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &datatype);
    ck_assert_int_eq(dloop_type_size(imported(datatype)), 4);
    ck_assert_int_eq(dloop_type_lb(imported(datatype)), -3);
    ck_assert_int_eq(dloop_type_extent(imported(datatype)), 9);
    MPI_Type_free(&datatype);
}
END_TEST
#endif

START_TEST(counts_beyond_int_need_large_constructors)
{
    dloop_type *type = parsed("vector(2,3000000000,4000000000,byte)");
    MPI_Datatype datatype;
    ck_assert_int_eq(dloop_mpi_export(type, &datatype),
                     MPI_VERSION >= 4 ? DLOOP_OK : DLOOP_ERR_OVERFLOW);
    if (MPI_VERSION >= 4) {
        ck_assert_int_eq(dloop_type_size(imported(datatype)), 6000000000);
        MPI_Type_free(&datatype);
    }
    dloop_type_free(type);
}
END_TEST

START_TEST(a_retained_import_outlives_its_datatype)
{
    MPI_Datatype datatype = committed("vector(3,1,2,int)"), copy;
    dloop_type *type = dloop_type_retain(imported(datatype));
    ck_assert_ptr_eq(imported(datatype), type);
    MPI_Type_dup(datatype, &copy);
    MPI_Type_free(&datatype);
    assert_expression(imported(copy), "dup(vector(3,1,2,int))");
    MPI_Type_free(&copy);
    assert_expression(type, "vector(3,1,2,int)");
    dloop_type_free(type);
}
END_TEST

/* Each level names the one below twice, the second time for no items. */
static MPI_Datatype doubled(int levels)
{
    MPI_Datatype datatype = MPI_INT, next;
    for (int i = 0; i < levels; i++, datatype = next) {
        MPI_Type_create_struct(2, (int[]){1, 0}, (MPI_Aint[]){0, 0},
                               (MPI_Datatype[]){datatype, datatype}, &next);
        release(datatype);
    }
    return datatype;
}

START_TEST(shared_subtypes_stay_shared)
{
    MPI_Datatype datatype = doubled(8), exported;
    dloop_contents contents = dloop_type_contents(imported(datatype));
    ck_assert_ptr_eq(contents.types[0], contents.types[1]);
    ck_assert_int_eq(dloop_mpi_export(imported(datatype), &exported), DLOOP_OK);
    assert_bounds(exported, imported(datatype));
    MPI_Type_free(&exported);
    MPI_Type_free(&datatype);
}
END_TEST

START_TEST(exponential_imports_end)
{
    const dloop_type *type;
    MPI_Datatype datatype = doubled(24);
#ifdef MPICH_VERSION
    ck_assert_int_eq(dloop_mpi_import(datatype, &type), DLOOP_OK);
#else
    ck_assert_int_eq(dloop_mpi_import(datatype, &type), DLOOP_ERR_LIMIT);
#endif
    MPI_Type_free(&datatype);
}
END_TEST

START_TEST(bad_arguments_change_nothing)
{
    const dloop_type *type = NULL;
    MPI_Datatype datatype = MPI_INT;
    ck_assert_int_eq(dloop_mpi_import(MPI_DATATYPE_NULL, &type), DLOOP_ERR_ARG);
    ck_assert_int_eq(dloop_mpi_import(0, &type), DLOOP_ERR_ARG);
    ck_assert_int_eq(dloop_mpi_import(MPI_INT, NULL), DLOOP_ERR_ARG);
    ck_assert_int_eq(dloop_mpi_export(NULL, &datatype), DLOOP_ERR_ARG);
    ck_assert(!type && datatype == MPI_INT && raised.calls == 0);
}
END_TEST

START_TEST(a_refusal_by_the_host_changes_nothing)
{
    dloop_type *type = parsed("contiguous(2,int)");
    dloop_contents contents = dloop_type_contents(type);
    MPI_Datatype old = MPI_DATATYPE_NULL, datatype = MPI_INT;
    ck_assert_int_eq(dloop_mpi_create(&contents, &old, false, &datatype), DLOOP_ERR_ARG);
    ck_assert(datatype == MPI_INT && raised.calls == 1);
    dloop_type_free(type);
}
END_TEST

static void assert_same_map(const dloop_type *type, const ref_type *expected)
{
    ref_type *description = ref_describe(type);
    ref_map want = ref_type_map(expected, 1), got = ref_type_map(description, 1);
    ck_assert_int_eq(got.count, want.count);
    for (int64_t i = 0; i < want.count; i++)
        if (got.entries[i].offset != want.entries[i].offset ||
            got.entries[i].basic != want.entries[i].basic)
            ck_abort_msg("entry %d of %s", (int)i, ref_text(description));
    ref_map_free(&want);
    ref_map_free(&got);
    ref_free(description);
}

/* Open MPI lays out a stride of -1 byte forwards. */
static void assert_host_is_at_fault(const dloop_type *type)
{
    static char text[1 << 16];
    dloop_type_print(type, text, sizeof text);
#ifdef OPEN_MPI
    if (strstr(text, "-1,"))
        return;
#endif
    ck_abort_msg("refused: %.1000s", text);
}

START_TEST(exports_keep_the_standard_bounds)
{
    ref_random random = {.state = _i};
    for (int i = 0; i < 100; i++) {
        dloop_type *type = random_type(&random);
        MPI_Datatype datatype;
        if (dloop_mpi_export(type, &datatype) != DLOOP_OK) {
            assert_host_is_at_fault(type);
            dloop_type_free(type);
            continue;
        }
        assert_bounds(datatype, type);
        ref_type *host;
        release(on_host(imported(datatype), false, &host));
        assert_same_map(type, host);
        ref_free(host);
        MPI_Type_free(&datatype);
        dloop_type_free(type);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, predefined_types_come_back_as_themselves, 0, DLOOP_BASIC_COUNT);
    tcase_add_test(tests, f90_types_come_by_size);
    tcase_add_loop_test(tests, each_combiner_keeps_its_arguments, 0, 2 * LENGTH(calls));
    tcase_add_test(tests, constants_are_translated);
#ifdef MPICH_VERSION
    tcase_add_test(tests, old_markers_set_the_bounds);
#endif
    tcase_add_test(tests, counts_beyond_int_need_large_constructors);
    tcase_add_test(tests, a_retained_import_outlives_its_datatype);
    tcase_add_test(tests, shared_subtypes_stay_shared);
    if (!getenv("UNDER_VALGRIND"))
        tcase_add_test(tests, exponential_imports_end);
    tcase_add_test(tests, bad_arguments_change_nothing);
    tcase_add_test(tests, a_refusal_by_the_host_changes_nothing);
    tcase_add_loop_test(tests, exports_keep_the_standard_bounds, 0,
                        getenv("UNDER_VALGRIND") ? 1 : 10);
}
