#include "recipe.h"
#include "worker.h"

#include <err.h>

static MPI_Datatype named(dloop_basic basic)
{
    const MPI_Datatype types[DLOOP_BASIC_COUNT] = {
        [DLOOP_BYTE] = MPI_BYTE,
        [DLOOP_CHAR] = MPI_CHAR,
        [DLOOP_SHORT] = MPI_SHORT,
        [DLOOP_INT] = MPI_INT,
        [DLOOP_LONG] = MPI_LONG,
        [DLOOP_LONG_LONG] = MPI_LONG_LONG,
        [DLOOP_FLOAT] = MPI_FLOAT,
        [DLOOP_DOUBLE] = MPI_DOUBLE,
        [DLOOP_FLOAT_COMPLEX] = MPI_C_FLOAT_COMPLEX,
        [DLOOP_DOUBLE_COMPLEX] = MPI_C_DOUBLE_COMPLEX,
        [DLOOP_DOUBLE_INT] = MPI_DOUBLE_INT,
        [DLOOP_SHORT_INT] = MPI_SHORT_INT,
    };
    if (!types[basic])
        errx(1, "the benchmark does not know %s", dloop_basic_name(basic));
    return types[basic];
}

static int order(int engine_order)
{
    return engine_order == DLOOP_ORDER_C ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
}

static void translate_darray(int *arguments)
{
    const int kinds[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE};
    const ptrdiff_t n = arguments[2];
    int *distributions = arguments + 3 + n, *dargs = distributions + n;
    for (int i = 0; i < n; i++) {
        distributions[i] = kinds[distributions[i]];
        if (dargs[i] == DLOOP_DEFAULT_DARG)
            dargs[i] = MPI_DISTRIBUTE_DFLT_DARG;
    }
}

recipe recipe_of(const dloop_type *type)
{
    const dloop_contents call = dloop_type_contents(type);
    recipe r = {.combiner = call.combiner, .old_count = call.type_count};
    r.ints = scratch(call.integer_count, sizeof *r.ints, NULL);
    r.aints = scratch(call.integer_count, sizeof *r.aints, NULL);
    r.olds = scratch(call.type_count, sizeof *r.olds, NULL);
    for (int64_t i = 0; i < call.integer_count; i++) {
        r.ints[i] = (int)call.integers[i];
        r.aints[i] = (MPI_Aint)call.integers[i];
    }
    for (int64_t i = 0; i < call.type_count; i++)
        r.olds[i] = recipe_of(call.types[i]);
    if (r.combiner == DLOOP_COMBINER_NAMED)
        r.named = named(r.ints[0]);
    if (r.combiner == DLOOP_COMBINER_DARRAY)
        translate_darray(r.ints);
    return r;
}

static int construct(const recipe *r, const MPI_Datatype *olds, MPI_Datatype *out)
{
    const int *v = r->ints;
    const MPI_Aint *wide = r->aints;
    const ptrdiff_t n = r->combiner == DLOOP_COMBINER_DUP ? 0 : v[0];
    switch (r->combiner) {
    case DLOOP_COMBINER_CONTIGUOUS:
        return MPI_Type_contiguous(v[0], *olds, out);
    case DLOOP_COMBINER_VECTOR:
        return MPI_Type_vector(v[0], v[1], v[2], *olds, out);
    case DLOOP_COMBINER_HVECTOR:
        return MPI_Type_create_hvector(v[0], v[1], wide[2], *olds, out);
    case DLOOP_COMBINER_INDEXED:
        return MPI_Type_indexed(v[0], v + 1, v + 1 + n, *olds, out);
    case DLOOP_COMBINER_HINDEXED:
        return MPI_Type_create_hindexed(v[0], v + 1, wide + 1 + n, *olds, out);
    case DLOOP_COMBINER_INDEXED_BLOCK:
        return MPI_Type_create_indexed_block(v[0], v[1], v + 2, *olds, out);
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return MPI_Type_create_hindexed_block(v[0], v[1], wide + 2, *olds, out);
    case DLOOP_COMBINER_STRUCT:
        return MPI_Type_create_struct(v[0], v + 1, wide + 1 + n, olds, out);
    case DLOOP_COMBINER_SUBARRAY:
        return MPI_Type_create_subarray(v[0], v + 1, v + 1 + n, v + 1 + 2 * n, order(v[1 + 3 * n]),
                                        *olds, out);
    case DLOOP_COMBINER_DARRAY: {
        const ptrdiff_t d = v[2];
        return MPI_Type_create_darray(v[0], v[1], v[2], v + 3, v + 3 + d, v + 3 + 2 * d,
                                      v + 3 + 3 * d, order(v[3 + 4 * d]), *olds, out);
    }
    case DLOOP_COMBINER_RESIZED:
        return MPI_Type_create_resized(*olds, wide[0], wide[1], out);
    default:
        return MPI_Type_dup(*olds, out);
    }
}

static MPI_Datatype build(const recipe *r)
{
    if (r->combiner == DLOOP_COMBINER_NAMED)
        return r->named;
    MPI_Datatype olds[r->old_count + 1], made;
    olds[0] = MPI_DATATYPE_NULL;
    for (int64_t i = 0; i < r->old_count; i++)
        olds[i] = build(&r->olds[i]);
    construct(r, olds, &made);
    for (int64_t i = 0; i < r->old_count; i++)
        recipe_free(&r->olds[i], olds[i]);
    return made;
}

MPI_Datatype recipe_make(const recipe *r)
{
    MPI_Datatype type = build(r);
    MPI_Type_commit(&type);
    return type;
}

void recipe_free(const recipe *r, MPI_Datatype type)
{
    if (r->combiner != DLOOP_COMBINER_NAMED)
        MPI_Type_free(&type);
}
