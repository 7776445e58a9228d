#include "harness.h"

#include <stdlib.h>
#include <string.h>

struct raised raised;

static void record(MPI_Comm *comm, int *error, ...)
{
    raised.calls++;
    raised.comm = *comm;
    MPI_Error_class(*error, &raised.error_class);
}

static void forget_errors(void)
{
    raised = (struct raised){0};
}

dloop_type *parsed(const char *expression)
{
    dloop_type *type;
    ck_assert_int_eq(dloop_type_parse(expression, strlen(expression), NULL, &type, NULL), DLOOP_OK);
    return type;
}

void release(MPI_Datatype datatype)
{
    for (dloop_basic basic = 0; basic < DLOOP_BASIC_COUNT; basic++)
        if (datatype == dloop_mpi_basic(basic))
            return;
    MPI_Type_free(&datatype);
}

static ref_type *with_bounds_of(MPI_Datatype datatype, ref_type *description)
{
    MPI_Count lb, extent;
    MPI_Type_get_extent_x(datatype, &lb, &extent);
    ref_type *resized = ref_new(DLOOP_COMBINER_RESIZED, 0);
    resized->lb = lb;
    resized->extent = extent;
    resized->children[0] = description;
    return resized;
}

MPI_Datatype on_host(const dloop_type *type, bool large, ref_type **expected)
{
    dloop_contents contents = dloop_type_contents(type);
    ref_type *description = ref_describe(type);
    MPI_Datatype made, *old = ref_allocate(contents.type_count + 1, sizeof(MPI_Datatype));
    for (int64_t i = 0; i < contents.type_count; i++) {
        ref_free(description->children[i]);
        old[i] = on_host(contents.types[i], large, &description->children[i]);
    }
    if (contents.combiner == DLOOP_COMBINER_NAMED)
        made = dloop_mpi_basic((dloop_basic)contents.integers[0]);
    else
        ck_assert_int_eq(dloop_mpi_create(&contents, old, large, &made), DLOOP_OK);
    for (int64_t i = 0; i < contents.type_count; i++)
        release(old[i]);
    free(old);
    if (expected)
        *expected = with_bounds_of(made, description);
    else
        ref_free(description);
    return made;
}

MPI_Datatype committed(const char *expression)
{
    dloop_type *type = parsed(expression);
    MPI_Datatype datatype = on_host(type, false, NULL);
    MPI_Type_commit(&datatype);
    dloop_type_free(type);
    return datatype;
}

/* Open MPI refuses a darray of a type without data. */
static bool has_darray_of_nothing(const dloop_type *type)
{
    dloop_contents call = dloop_type_contents(type);
    for (int64_t i = 0; i < call.type_count; i++)
        if (has_darray_of_nothing(call.types[i]))
            return true;
    return call.combiner == DLOOP_COMBINER_DARRAY && dloop_type_size(call.types[0]) == 0;
}

dloop_type *random_type(ref_random *random)
{
    ref_limits limits = {.entries = 300, .reach = 1 << 16};
    for (dloop_basic basic = 0; basic < DLOOP_BASIC_COUNT; basic++)
        if (dloop_mpi_basic(basic) != MPI_DATATYPE_NULL)
            limits.basics |= UINT64_C(1) << basic;
    ref_type *description = ref_random_type(random, limits);
    dloop_type *type;
    ck_assert_int_eq(ref_build(description, NULL, &type), DLOOP_OK);
    ref_free(description);
    if (!has_darray_of_nothing(type))
        return type;
    dloop_type_free(type);
    return random_type(random);
}

void assert_expression(const dloop_type *type, const char *expression)
{
    ref_type *description = ref_describe(type);
    char *text = ref_text(description);
    ck_assert_str_eq(text, expression);
    free(text);
    ref_free(description);
}

int main(void)
{
    int level;
    MPI_Errhandler handler;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
    MPI_Comm_create_errhandler(record, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Errhandler_free(&handler);

    Suite *suite = suite_create("mpi");
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, forget_errors, NULL);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK); /* an initialised MPI cannot fork */
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    MPI_Finalize();
    return failed > 0;
}
