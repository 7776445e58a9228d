/* Engine type to MPI_Datatype. */
#include "host.h"
#include "memo.h"

#include <stdlib.h>

static int export_subtype(struct memo **memo, const dloop_type *type, MPI_Datatype *out);

static int create(struct memo **memo, const dloop_contents *contents, MPI_Datatype *out)
{
    if (contents->combiner == DLOOP_COMBINER_NAMED) {
        MPI_Datatype named = dloop_mpi_basic((dloop_basic)contents->integers[0]);
        return named == MPI_DATATYPE_NULL ? DLOOP_ERR_ARG : from_host(PMPI_Type_dup(named, out));
    }
    MPI_Datatype *old = calloc(contents->type_count + 1, sizeof(MPI_Datatype));
    int error = old ? DLOOP_OK : DLOOP_ERR_NOMEM;
    for (int64_t i = 0; i < contents->type_count && !error; i++)
        error = export_subtype(memo, contents->types[i], &old[i]);
    if (!error)
        error = dloop_mpi_create(contents, old, false, out);
    free(old);
    return error;
}

/* Hosts count empty blocks into their true bounds, so these need only enclose the data. */
static bool holds_the_data(MPI_Datatype datatype, const dloop_type *type)
{
    MPI_Count size, lb, extent;
    if (PMPI_Type_size_x(datatype, &size) || PMPI_Type_get_true_extent_x(datatype, &lb, &extent))
        return false;
    int64_t first = dloop_type_true_lb(type), end = first + dloop_type_true_extent(type);
    return size == dloop_type_size(type) && (size == 0 || (lb <= first && extent >= end - lb));
}

static bool has_the_bounds(MPI_Datatype datatype, const dloop_type *type)
{
    MPI_Count lb, extent;
    return !PMPI_Type_get_extent_x(datatype, &lb, &extent) && lb == dloop_type_lb(type) &&
           extent == dloop_type_extent(type);
}

static int resize(MPI_Datatype old, const dloop_type *type, MPI_Datatype *out)
{
    const int64_t bounds[] = {dloop_type_lb(type), dloop_type_extent(type)};
    return dloop_mpi_create(&(dloop_contents){DLOOP_COMBINER_RESIZED, 2, 1, bounds, &type}, &old,
                            false, out);
}

/* *out is a new datatype, even for a predefined type. */
static int export_node(struct memo **memo, const dloop_type *type, MPI_Datatype *out)
{
    dloop_contents contents = dloop_type_contents(type);
    MPI_Datatype made;
    /* Hosts refuse some arrays without data, and only the bounds of such a type matter. */
    int error = dloop_type_size(type) ? create(memo, &contents, &made)
                                      : from_host(PMPI_Type_contiguous(0, MPI_BYTE, &made));
    if (error)
        return error;
    bool sound = holds_the_data(made, type);
    if (sound && has_the_bounds(made, type)) {
        *out = made;
        return DLOOP_OK;
    }
    error = sound ? resize(made, type, out) : DLOOP_ERR_ARG;
    PMPI_Type_free(&made);
    return error;
}

/* *out is predefined, or borrowed from the memo. */
static int export_subtype(struct memo **memo, const dloop_type *type, MPI_Datatype *out)
{
    dloop_basic basic = dloop_type_single_basic(type);
    if (type == dloop_type_basic(basic)) {
        *out = dloop_mpi_basic(basic);
        return *out == MPI_DATATYPE_NULL ? DLOOP_ERR_ARG : DLOOP_OK;
    }
    uintptr_t key = (uintptr_t)type;
    const struct converted *seen = dloopi_memo_find(*memo, &key, sizeof key);
    if (seen) {
        *out = seen->datatype;
        return DLOOP_OK;
    }
    int error = export_node(memo, type, out);
    return error ? error
                 : dloopi_memo_add(memo, &key, sizeof key, (struct converted){.datatype = *out});
}

int dloop_mpi_export(const dloop_type *type, MPI_Datatype *out)
{
    if (!type || !out)
        return DLOOP_ERR_ARG;
    struct memo *memo = NULL;
    MPI_Datatype made;
    int error = export_node(&memo, type, &made);
    dloopi_memo_free(memo);
    if (error)
        return error;
    error = from_host(PMPI_Type_commit(&made));
    if (error)
        PMPI_Type_free(&made);
    else
        *out = made;
    return error;
}
