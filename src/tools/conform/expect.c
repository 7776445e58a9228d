#include "expect.h"
#include "arguments.h"
#include "types.h"

void expect_queries(struct trial *trial, const dloop_type *type)
{
    dloop_contents call = dloop_type_contents(type);
    trial->size = dloop_type_size(type);
    trial->lb = dloop_type_lb(type);
    trial->extent = dloop_type_extent(type);
    trial->true_lb = dloop_type_true_lb(type);
    trial->true_extent = dloop_type_true_extent(type);
    trial->combiner = constructors[call.combiner].combiner;
    trial->type_count = (int)call.type_count;
    trial->argument_count = call.combiner == DLOOP_COMBINER_NAMED ? 0 : (int)call.integer_count;
    MPI_Count *arguments = zeroed(trial->argument_count, sizeof(MPI_Count));
    for (int i = 0; i < trial->argument_count; i++)
        arguments[i] = host_integer(&call, i).value;
    trial->arguments = arguments;
}

/* Only the engine takes a subarray of no elements, and Fortran's types are optional. */
static bool host_must_take(const dloop_type *type)
{
    dloop_contents call = dloop_type_contents(type);
    for (int64_t i = 0; i < call.type_count; i++)
        if (!host_must_take(call.types[i]))
            return false;
    for (int64_t i = 0; call.combiner == DLOOP_COMBINER_SUBARRAY && i < call.integer_count; i++)
        if (argument_at(&call, i) == 'l' && call.integers[i] == 0)
            return false;
    return call.combiner != DLOOP_COMBINER_NAMED ||
           dloop_mpi_basic((dloop_basic)call.integers[0]) != MPI_DATATYPE_NULL;
}

static void release(MPI_Datatype datatype, bool named)
{
    if (datatype && !named)
        MPI_Type_free(&datatype);
}

/* *hosted becomes the engine's type with the MPI's bounds at every node, so that a fault in the
 * bounds is not reported again as wrong bytes. It stays NULL if those bounds make no type.
 * Returns 0 if the MPI refuses. */
static MPI_Datatype build(const dloop_type *type, bool large, dloop_type **hosted)
{
    dloop_contents call = dloop_type_contents(type);
    MPI_Datatype made = 0, *old = zeroed(call.type_count, sizeof(MPI_Datatype));
    dloop_type *plain = NULL, **members = zeroed(call.type_count, sizeof(dloop_type *));
    int64_t built = 0;
    while (built < call.type_count &&
           (old[built] = build(call.types[built], large, &members[built])))
        built++;
    if (call.combiner == DLOOP_COMBINER_NAMED)
        made = dloop_mpi_basic((dloop_basic)call.integers[0]);
    else if (built == call.type_count)
        dloop_mpi_create(&call, old, large, &made);

    MPI_Count lb, extent;
    dloop_contents twin = call;
    twin.types = (const dloop_type *const *)members;
    if (made && !MPI_Type_get_extent_x(made, &lb, &extent) && !dloop_type_create(&twin, &plain))
        dloop_type_with_bounds(lb, extent, plain, hosted);
    for (int64_t i = 0; i < built; i++) {
        release(old[i], dloop_type_contents(call.types[i]).combiner == DLOOP_COMBINER_NAMED);
        dloop_type_free(members[i]);
    }
    dloop_type_free(plain);
    free(old);
    free(members);
    return made;
}

static MPI_Datatype build_and_commit(struct trial *t, const dloop_type *type, bool large,
                                     dloop_type **hosted)
{
    MPI_Datatype datatype = build(type, large, hosted);
    if (datatype) {
        CALL(MPI_Type_commit(&datatype));
    } else {
        fault(t, "a constructor returns an error");
        t->refused = true;
    }
    return datatype;
}

static bool applies(unsigned needs, const dloop_type *type)
{
    bool empty = dloop_type_size(type) == 0;
    if (!fits_plain_constructors(type) && (needs & NEEDS_INTS || MPI_VERSION < 4))
        return false;
    if (empty && (needs & NEEDS_DATA || (needs & NEEDS_BOUNDS && !dloop_type_has_markers(type))))
        return false;
    /* The standard does not say whether empty parts count against "one predefined type". */
    return !(needs & NEEDS_OP && traits_of(type) & 1U << EMPTY) && host_must_take(type);
}

bool begin_trial(struct trial *trial, enum check_id check, const dloop_type *type, int count)
{
    unsigned needs = checks[check].needs;
    if (!applies(needs, type) || (count == 0 && needs & NEEDS_DATA))
        return false;
    expect_queries(trial, type);
    trial->count = count;
    dloop_type *hosted = NULL, *unused = NULL;
    trial->type = build_and_commit(trial, type, false, &hosted);
    if (check == CHECK_LARGE)
        trial->large = build_and_commit(trial, type, true, &unused);
    if (hosted) {
        trial->true_lb = dloop_type_true_lb(hosted);
        trial->true_extent = dloop_type_true_extent(hosted);
    }
    bool ready = !(needs & NEEDS_MAP) || (hosted && expect_map(trial, hosted));
    dloop_type_free(hosted);
    dloop_type_free(unused);
    if (trial->fault[0])
        return true;
    return ready && !(needs & NEEDS_APART && trial->overlaps) &&
           !(needs & NEEDS_OP && trial->op == MPI_OP_NULL);
}

void end_trial(struct trial *trial)
{
    release(trial->type, trial->combiner == MPI_COMBINER_NAMED);
    release(trial->large, trial->combiner == MPI_COMBINER_NAMED);
    free((void *)trial->arguments);
    free((void *)trial->elements);
    free((void *)trial->external);
}
