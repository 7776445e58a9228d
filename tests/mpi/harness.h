/* What the tests of the bridge share. Each program defines add_tests(), and runs as one rank. */
#ifndef HARNESS_H
#define HARNESS_H

#include "dataloop_mpi.h"
#include "reference.h"

#include <check.h>

void add_tests(TCase *tests);

/* The calls of the error handler of MPI_COMM_WORLD and MPI_COMM_SELF since the test began. */
extern struct raised {
    int calls, error_class;
    MPI_Comm comm;
} raised;

dloop_type *parsed(const char *expression);

/* The datatype that the same constructor calls make on the host, not committed. *expected, which is
 * optional, describes it with every node resized to the host's bounds. */
MPI_Datatype on_host(const dloop_type *type, bool large, ref_type **expected);
MPI_Datatype committed(const char *expression);

/* Frees a datatype unless it is predefined. */
void release(MPI_Datatype datatype);

/* A random type whose predefined types the host has. */
dloop_type *random_type(ref_random *random);

void assert_expression(const dloop_type *type, const char *expression);

#endif
