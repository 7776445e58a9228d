#include "datatype.h"

#include <dataloop_mpi.h>

static bool is_predefined(MPI_Datatype type)
{
    int combiner;
#if HOST_LARGE_COUNTS
    MPI_Count integers, addresses, counts, types;
    PMPI_Type_get_envelope_c(type, &integers, &addresses, &counts, &types, &combiner);
#else
    int integers, addresses, types;
    PMPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
#endif
    return combiner == MPI_COMBINER_NAMED || combiner == MPI_COMBINER_F90_REAL ||
           combiner == MPI_COMBINER_F90_COMPLEX || combiner == MPI_COMBINER_F90_INTEGER;
}

static void ask_engine(struct datatype *facts, const dloop_type *type)
{
    int64_t runs_of_two;
    facts->size = dloop_type_size(type);
    dloop_type_print(type, facts->expression, sizeof facts->expression);
    if (dloop_type_runs(type, 1, &facts->runs) == DLOOP_OK &&
        dloop_type_runs(type, 2, &runs_of_two) == DLOOP_OK)
        facts->joined = facts->runs - (runs_of_two - facts->runs);
}

/* FNV-1a of the members before identity, whose unused bytes are 0. */
static uint64_t identify(const struct datatype *facts)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < offsetof(struct datatype, identity); i++)
        hash = (hash ^ ((const unsigned char *)facts)[i]) * UINT64_C(0x100000001b3);
    return hash ? hash : 1;
}

struct datatype *datatype_study(MPI_Datatype type)
{
    struct datatype *facts = noted(calloc(1, sizeof *facts));
    if (!facts)
        return NULL;
    bool predefined = is_predefined(type);
    const dloop_type *imported;
    if (!predefined && dloop_mpi_import(type, &imported) == DLOOP_OK) {
        ask_engine(facts, imported);
    } else { /* bytes are counted even for a type that the engine does not take */
        MPI_Count size;
        PMPI_Type_size_x(type, &size);
        facts->size = size;
    }
    if (!predefined) {
        char name[MPI_MAX_OBJECT_NAME];
        int length;
        PMPI_Type_get_name(type, name, &length);
        memcpy(facts->name, name, strnlen(name, sizeof name - 1));
        facts->identity = identify(facts);
    }
    return handle_keep_type(type, predefined, facts);
}
