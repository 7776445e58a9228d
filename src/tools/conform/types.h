/* Making, describing and simplifying the types to test. None of it calls MPI. */
#ifndef CONFORM_TYPES_H
#define CONFORM_TYPES_H

#include "dataloop.h"

/* From low to high, both included. */
int64_t random_between(uint64_t *state, int64_t low, int64_t high);

/* A small valid type, which the caller frees. */
dloop_type *random_type(uint64_t *state);

/* What a type has that MPIs get wrong, in the order in which it is blamed for a failure. */
enum trait {
    EMPTY,
    BACKWARDS,
    PAIR,
    QUAD,
    COMPLEX,
    LONG_DOUBLE,
    LONG,
    WCHAR,
    DARRAY,
    SUBARRAY,
    MARKERS,
    MIXED,
    UNALIGNED,
    FORTRAN,
    STRUCT,
    GAPS,
    TRAITS
};

/* Bit t is set if the type has trait t. */
unsigned traits_of(const dloop_type *type);

typedef bool type_test(void *context, const dloop_type *type);

/* Replaces *type with ever simpler types for which the test holds, until none is left. */
void shrink(dloop_type **type, type_test *holds, void *context);

/* The expression, which the caller frees. */
char *type_text(const dloop_type *type);

#endif
