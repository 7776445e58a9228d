/* MPI_Datatype to engine type: rebuilds the host's constructor calls from the leaves up. */
#include "cache.h"
#include "host.h"
#include "memo.h"

#include <stdlib.h>

struct import {
    struct memo *subtypes;
    int depth, repeats;
};

static int import_subtype(struct import *import, MPI_Datatype datatype, const dloop_type **out);

static int build_predefined(MPI_Datatype datatype, const struct host_call *call, int64_t size,
                            dloop_type **out)
{
    if (size == 0) /* MPI_LB and MPI_UB, whose effect is in the bounds of the types around them */
        return dloop_type_contiguous(0, dloop_type_basic(DLOOP_BYTE), out);
    const dloop_type *basic = dloop_type_basic(dloopi_mpi_predefined(datatype, call, size));
    if (!basic)
        return DLOOP_ERR_ARG;
    *out = dloop_type_retain(basic);
    return DLOOP_OK;
}

static int build_derived(struct import *import, const struct host_call *call, dloop_type **out)
{
    if (import->depth == DLOOP_MAX_DEPTH)
        return DLOOP_ERR_DEPTH;
    const dloop_type **types = calloc(call->type_count + 1, sizeof(const dloop_type *));
    int error = types ? DLOOP_OK : DLOOP_ERR_NOMEM;
    import->depth++;
    for (int64_t i = 0; i < call->type_count && !error; i++)
        error = import_subtype(import, call->types[i], &types[i]);
    import->depth--;
    dloop_contents contents = {dloopi_mpi_combiner(call->combiner), call->integer_count,
                               call->type_count, call->integers, types};
    if (!error)
        error = dloop_type_create(&contents, out);
    free(types);
    return error;
}

/* Builds the type, with the host's bounds. The caller owns *out. */
static int build(struct import *import, MPI_Datatype datatype, const struct host_call *call,
                 dloop_type **out)
{
    MPI_Count size, lb, extent;
    if (PMPI_Type_size_x(datatype, &size) || PMPI_Type_get_extent_x(datatype, &lb, &extent))
        return DLOOP_ERR_ARG;
    dloop_type *type;
    int error = dloopi_mpi_combiner(call->combiner) == DLOOP_COMBINER_NAMED
                    ? build_predefined(datatype, call, size, &type)
                    : build_derived(import, call, &type);
    if (error)
        return error;
    if (dloop_type_size(type) != size)
        error = DLOOP_ERR_ARG;
    else if (dloop_type_lb(type) != lb || dloop_type_extent(type) != extent)
        error = dloop_type_with_bounds(lb, extent, type, out);
    else
        *out = dloop_type_retain(type);
    dloop_type_free(type);
    return error;
}

#ifdef MPICH_VERSION

/* MPICH hands back the original handles of subtypes, which live as long as the root does. */
static const struct converted *find_subtype(struct import *import, MPI_Datatype datatype)
{
    return dloopi_memo_find(import->subtypes, &datatype, sizeof datatype);
}

static int keep_subtype(struct import *import, MPI_Datatype datatype, const dloop_type **type)
{
    return dloopi_memo_add(&import->subtypes, &datatype, sizeof datatype,
                           (struct converted){.type = *type});
}

#else

/* Other hosts may hand back a fresh copy each time, so a repeat shows only once it is built. */
static const struct converted *find_subtype(struct import *import, MPI_Datatype datatype)
{
    (void)import, (void)datatype;
    return NULL;
}

/* Equal for two types that the same call made from the same subtypes. */
static int64_t *identity(const dloop_type *type, size_t *bytes)
{
    dloop_contents c = dloop_type_contents(type);
    *bytes = (3 + c.integer_count + c.type_count) * sizeof(int64_t);
    int64_t *key = malloc(*bytes);
    if (!key)
        return NULL;
    key[0] = c.combiner;
    key[1] = dloop_type_lb(type);
    key[2] = dloop_type_extent(type);
    for (int64_t i = 0; i < c.integer_count + c.type_count; i++)
        key[3 + i] = i < c.integer_count ? c.integers[i] : (intptr_t)c.types[i - c.integer_count];
    return key;
}

/* Takes over *type, and replaces it with an earlier equal if there is one. */
static int keep_subtype(struct import *import, MPI_Datatype datatype, const dloop_type **type)
{
    (void)datatype;
    size_t bytes;
    int error = DLOOP_ERR_NOMEM;
    int64_t *key = identity(*type, &bytes);
    const struct converted *equal = key ? dloopi_memo_find(import->subtypes, key, bytes) : NULL;
    if (key && !equal)
        error = dloopi_memo_add(&import->subtypes, key, bytes, (struct converted){.type = *type});
    else
        dloop_type_free(*type);
    if (equal) {
        *type = equal->type;
        error = ++import->repeats > DLOOP_MPI_MAX_REPEATS ? DLOOP_ERR_LIMIT : DLOOP_OK;
    }
    free(key);
    return error;
}

#endif

/* Imports a datatype that the cache lacks, and caches the outcome. */
static int import_root(MPI_Datatype datatype, const struct host_call *call)
{
    struct import import = {0};
    dloop_type *type = NULL;
    int error = build(&import, datatype, call, &type);
    dloopi_memo_free(import.subtypes);
    if (error == DLOOP_ERR_NOMEM)
        return error;
    return dloopi_mpi_remember(datatype, call->combiner == MPI_COMBINER_NAMED, type, error);
}

/* *out is borrowed from the cache or from the memo. */
static int import_subtype(struct import *import, MPI_Datatype datatype, const dloop_type **out)
{
    const struct converted *seen = find_subtype(import, datatype);
    if ((*out = seen ? seen->type : cached_type(datatype)))
        return DLOOP_OK;
    struct host_call call;
    dloop_type *type = NULL;
    int error = dloopi_mpi_decode(datatype, &call);
    if (!error && call.combiner == MPI_COMBINER_NAMED)
        return dloop_mpi_import(datatype, out);
    if (!error)
        error = build(import, datatype, &call, &type);
    dloopi_mpi_forget(&call);
    *out = type;
    return error ? error : keep_subtype(import, datatype, out);
}

static __attribute__((noinline)) int import_slowly(MPI_Datatype datatype, const dloop_type **out)
{
    if (!datatype || datatype == MPI_DATATYPE_NULL || !out)
        return DLOOP_ERR_ARG;
    if (!cache_find(datatype)) {
        struct host_call call;
        int error = dloopi_mpi_decode(datatype, &call);
        if (!error)
            error = import_root(datatype, &call);
        dloopi_mpi_forget(&call);
        if (error)
            return error;
    }
    const struct slot *slot = cache_find(datatype);
    if (!slot || !slot->type)
        return slot ? slot->error : DLOOP_ERR_ARG;
    *out = slot->type;
    return DLOOP_OK;
}

int dloop_mpi_import(MPI_Datatype datatype, const dloop_type **out)
{
    const dloop_type *type = cached_type(datatype);
    if (!type || !out)
        return import_slowly(datatype, out);
    *out = type;
    return DLOOP_OK;
}
