/* What sizing needs to know about an MPI datatype. */
#ifndef SIZING_DATATYPE_H
#define SIZING_DATATYPE_H

#include "handles.h"

struct datatype {
    int64_t size;
    /* n items have n * runs - (n - 1) * joined runs. Both are 0 if the engine refused the type. */
    int64_t runs, joined;
    char name[MPI_MAX_OBJECT_NAME], expression[200];
    /* A hash of all the above, so the same on every rank; 0 for a predefined type. */
    uint64_t identity;
    _Atomic uint64_t introduced; /* see usages_introduce() */
};

struct datatype *datatype_study(MPI_Datatype type);

/* Valid until the type is freed. NULL if memory ran out. */
static inline struct datatype *datatype_of(MPI_Datatype type)
{
    struct datatype *known = handle_facts(TYPE_KEY(type));
    return known ? known : datatype_study(type);
}

#endif
