/* What the two MPI programs here share. */
#ifndef TESTS_MPICH_HOST_H
#define TESTS_MPICH_HOST_H

#include "reference.h"

#include <dataloop_mpi.h>

/* The predefined types that the host has, as ref_limits wants them. MPICH 4.0 also has a half
 * float, but tells its engine that it is empty. */
static inline uint64_t host_basics(void)
{
    uint64_t basics = 0;
    for (int basic = 0; basic < DLOOP_BASIC_COUNT; basic++)
        if (dloop_mpi_basic(basic) != MPI_DATATYPE_NULL && basic != DLOOP_REAL2)
            basics |= UINT64_C(1) << basic;
    return basics;
}

#endif
