/* The shape of each constructor's arguments, as dloop_contents lays them out. */
#ifndef CONFORM_ARGUMENTS_H
#define CONFORM_ARGUMENTS_H

#include "dataloop_mpi.h"

struct constructor {
    const char *name, *function, *constant;
    /* A letter per argument, in capitals for an array: n the length of the arrays, c a count, l a
     * block length, s a stride, d a displacement, e an extent, g a number of the process grid, r a
     * darg, t a distribution and o an order. */
    const char *arguments;
    int combiner;  /* the host's */
    bool in_bytes; /* whether s, d and e count bytes */
};

extern const struct constructor constructors[];

/* The length of the call's arrays, or 0 if it has none. */
int64_t array_length(const dloop_contents *call);

/* The letter of the argument that the integer at this index belongs to, in lower case. */
char argument_at(const dloop_contents *call, int64_t index);

/* That integer as the host takes it. name is NULL unless it is one of MPI's constants. */
struct host_integer {
    int64_t value;
    const char *name;
};

struct host_integer host_integer(const dloop_contents *call, int64_t index);

/* Whether every count in the type fits an int. */
bool fits_plain_constructors(const dloop_type *type);

#endif
