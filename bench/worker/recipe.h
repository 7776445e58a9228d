/* The MPI calls that make a layout's type, with their arguments ready, so that making them can be
 * timed. The bridge would convert the arguments on each call, to the peer's cost. */
#ifndef BENCH_RECIPE_H
#define BENCH_RECIPE_H

#include <dataloop.h>
#include <mpi.h>

typedef struct recipe {
    dloop_combiner combiner;
    MPI_Datatype named;
    int *ints;       /* all the arguments as int */
    MPI_Aint *aints; /* and again as MPI_Aint */
    int64_t old_count;
    struct recipe *olds;
} recipe;

/* It lives in scratch memory. */
recipe recipe_of(const dloop_type *type);

/* A committed type, for recipe_free(). */
MPI_Datatype recipe_make(const recipe *r);
void recipe_free(const recipe *r, MPI_Datatype type);

#endif
