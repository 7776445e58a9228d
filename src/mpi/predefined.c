/* Which of the host's predefined types and constants stands for which of the engine's. */
#include "host.h"

#include <float.h>

const int dloopi_mpi_orders[] = {MPI_ORDER_C, MPI_ORDER_FORTRAN};
const int dloopi_mpi_distributions[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC,
                                        MPI_DISTRIBUTE_NONE};

/* Where several datatypes share a basic type, exports take the first that the host has. */
static const struct {
    MPI_Datatype datatype;
    dloop_basic basic;
} names[] = {
    {MPI_BYTE, DLOOP_BYTE},
    {MPI_PACKED, DLOOP_PACKED},
    {MPI_CHAR, DLOOP_CHAR},
    {MPI_WCHAR, DLOOP_WCHAR},
    {MPI_SIGNED_CHAR, DLOOP_SIGNED_CHAR},
    {MPI_UNSIGNED_CHAR, DLOOP_UNSIGNED_CHAR},
    {MPI_SHORT, DLOOP_SHORT},
    {MPI_UNSIGNED_SHORT, DLOOP_UNSIGNED_SHORT},
    {MPI_INT, DLOOP_INT},
    {MPI_UNSIGNED, DLOOP_UNSIGNED},
    {MPI_LONG, DLOOP_LONG},
    {MPI_UNSIGNED_LONG, DLOOP_UNSIGNED_LONG},
    {MPI_LONG_LONG, DLOOP_LONG_LONG},
    {MPI_UNSIGNED_LONG_LONG, DLOOP_UNSIGNED_LONG_LONG},
    {MPI_INT8_T, DLOOP_INT8_T},
    {MPI_UINT8_T, DLOOP_UINT8_T},
    {MPI_INT16_T, DLOOP_INT16_T},
    {MPI_UINT16_T, DLOOP_UINT16_T},
    {MPI_INT32_T, DLOOP_INT32_T},
    {MPI_UINT32_T, DLOOP_UINT32_T},
    {MPI_INT64_T, DLOOP_INT64_T},
    {MPI_UINT64_T, DLOOP_UINT64_T},
    {MPI_AINT, DLOOP_AINT},
    {MPI_OFFSET, DLOOP_OFFSET},
    {MPI_COUNT, DLOOP_COUNT},
    {MPI_C_BOOL, DLOOP_BOOL},
    {MPI_FLOAT, DLOOP_FLOAT},
    {MPI_DOUBLE, DLOOP_DOUBLE},
    {MPI_LONG_DOUBLE, DLOOP_LONG_DOUBLE},
    {MPI_C_FLOAT_COMPLEX, DLOOP_FLOAT_COMPLEX},
    {MPI_C_DOUBLE_COMPLEX, DLOOP_DOUBLE_COMPLEX},
    {MPI_C_LONG_DOUBLE_COMPLEX, DLOOP_LONG_DOUBLE_COMPLEX},
    {MPI_CXX_BOOL, DLOOP_BOOL},
    {MPI_CXX_FLOAT_COMPLEX, DLOOP_FLOAT_COMPLEX},
    {MPI_CXX_DOUBLE_COMPLEX, DLOOP_DOUBLE_COMPLEX},
    {MPI_CXX_LONG_DOUBLE_COMPLEX, DLOOP_LONG_DOUBLE_COMPLEX},
    {MPI_FLOAT_INT, DLOOP_FLOAT_INT},
    {MPI_DOUBLE_INT, DLOOP_DOUBLE_INT},
    {MPI_LONG_INT, DLOOP_LONG_INT},
    {MPI_SHORT_INT, DLOOP_SHORT_INT},
    {MPI_LONG_DOUBLE_INT, DLOOP_LONG_DOUBLE_INT},
    {MPI_2INT, DLOOP_2INT},
    {MPI_2INTEGER, DLOOP_2INTEGER},
    {MPI_2REAL, DLOOP_2REAL},
    {MPI_2DOUBLE_PRECISION, DLOOP_2DOUBLE_PRECISION},
    {MPI_CHARACTER, DLOOP_CHARACTER},
    {MPI_INTEGER, DLOOP_INTEGER4},
    {MPI_LOGICAL, DLOOP_LOGICAL4},
    {MPI_REAL, DLOOP_REAL4},
    {MPI_DOUBLE_PRECISION, DLOOP_REAL8},
    {MPI_COMPLEX, DLOOP_COMPLEX8},
    {MPI_DOUBLE_COMPLEX, DLOOP_COMPLEX16},
#ifdef MPI_INTEGER1
    {MPI_INTEGER1, DLOOP_INTEGER1},
#endif
#ifdef MPI_INTEGER2
    {MPI_INTEGER2, DLOOP_INTEGER2},
#endif
#ifdef MPI_INTEGER4
    {MPI_INTEGER4, DLOOP_INTEGER4},
#endif
#ifdef MPI_INTEGER8
    {MPI_INTEGER8, DLOOP_INTEGER8},
#endif
#ifdef MPI_INTEGER16
    {MPI_INTEGER16, DLOOP_INTEGER16},
#endif
#ifdef MPI_LOGICAL1
    {MPI_LOGICAL1, DLOOP_LOGICAL1},
#endif
#ifdef MPI_LOGICAL2
    {MPI_LOGICAL2, DLOOP_LOGICAL2},
#endif
#ifdef MPI_LOGICAL4
    {MPI_LOGICAL4, DLOOP_LOGICAL4},
#endif
#ifdef MPI_LOGICAL8
    {MPI_LOGICAL8, DLOOP_LOGICAL8},
#endif
#ifdef MPI_LOGICAL16
    {MPI_LOGICAL16, DLOOP_LOGICAL16},
#endif
#ifdef MPI_REAL2
    {MPI_REAL2, DLOOP_REAL2},
#endif
#ifdef MPI_REAL4
    {MPI_REAL4, DLOOP_REAL4},
#endif
#ifdef MPI_REAL8
    {MPI_REAL8, DLOOP_REAL8},
#endif
#ifdef MPI_REAL16
    {MPI_REAL16, DLOOP_REAL16},
#endif
#ifdef MPI_COMPLEX4
    {MPI_COMPLEX4, DLOOP_COMPLEX4},
#endif
#ifdef MPI_COMPLEX8
    {MPI_COMPLEX8, DLOOP_COMPLEX8},
#endif
#ifdef MPI_COMPLEX16
    {MPI_COMPLEX16, DLOOP_COMPLEX16},
#endif
#ifdef MPI_COMPLEX32
    {MPI_COMPLEX32, DLOOP_COMPLEX32},
#endif
};

/* A host may define the name of a Fortran type that it lacks, as null or with another size. */
static bool host_has(MPI_Datatype datatype, dloop_basic basic)
{
    int size;
    if (basic < DLOOP_CHARACTER)
        return true;
    return datatype != MPI_DATATYPE_NULL && PMPI_Type_size(datatype, &size) == MPI_SUCCESS &&
           size == dloop_type_size(dloop_type_basic(basic));
}

MPI_Datatype dloop_mpi_basic(dloop_basic basic)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].basic == basic && host_has(names[i].datatype, basic))
            return names[i].datatype;
    return MPI_DATATYPE_NULL;
}

static dloop_basic named(MPI_Datatype datatype)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].datatype == datatype)
            return names[i].basic;
    return DLOOP_NO_BASIC;
}

static dloop_basic of_size(dloop_basic first, dloop_basic last, int64_t size)
{
    for (dloop_basic basic = first; basic <= last; basic++)
        if (dloop_type_size(dloop_type_basic(basic)) == size)
            return basic;
    return DLOOP_NO_BASIC;
}

/* Fortran picks the least kind with enough precision and range, so long double before binary128. */
static bool is_long_double(const struct host_call *call, int64_t size)
{
    return LDBL_DIG > DBL_DIG && size == sizeof(long double) && call->integers[0] <= LDBL_DIG &&
           call->integers[1] <= -LDBL_MIN_10_EXP;
}

dloop_basic dloopi_mpi_predefined(MPI_Datatype datatype, const struct host_call *call, int64_t size)
{
    switch (call->combiner) {
    case MPI_COMBINER_F90_INTEGER:
        return of_size(DLOOP_INTEGER1, DLOOP_INTEGER16, size);
    case MPI_COMBINER_F90_REAL:
        return is_long_double(call, size) ? DLOOP_LONG_DOUBLE
                                          : of_size(DLOOP_REAL2, DLOOP_REAL16, size);
    case MPI_COMBINER_F90_COMPLEX:
        return is_long_double(call, size / 2) ? DLOOP_LONG_DOUBLE_COMPLEX
                                              : of_size(DLOOP_COMPLEX4, DLOOP_COMPLEX32, size);
    default:
        return named(datatype);
    }
}
