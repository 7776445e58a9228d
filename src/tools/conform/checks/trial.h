/* One datatype, and what the standard expects of it. */
#ifndef TRIAL_H
#define TRIAL_H

#include <mpi.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST = 32 };

/* An entry of the type map, and the value to move through it. */
struct element {
    MPI_Datatype type;
    long offset;
    int size;
    unsigned padding; /* bit b is set if byte b is no part of the value */
    unsigned char value[WIDEST];
};

struct trial {
    MPI_Datatype type, large; /* large comes from the large-count constructors */
    MPI_Count size, lb, extent, true_lb, true_extent;
    int combiner, type_count, argument_count;
    const MPI_Count *arguments;

    /* The type map of count items, given the extent that this MPI reports for each subtype. */
    int count, element_count;
    const struct element *elements;
    long low, high; /* the offsets that a buffer spans */
    bool overlaps;
    MPI_Op op;
    int external_size;
    const unsigned char *external;

    char fault[200]; /* the first thing that went wrong */
    bool refused;    /* it was an error code */
};

static inline void fault(struct trial *t, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (!t->fault[0])
        vsnprintf(t->fault, sizeof t->fault, format, values);
    va_end(values);
}

static inline void expect_success(struct trial *t, int error, const char *call)
{
    if (error == MPI_SUCCESS || t->fault[0])
        return;
    MPI_Error_class(error, &error);
    fault(t, "%.*s returns error class %d", (int)strcspn(call, "("), call, error);
    t->refused = true;
}

#define CALL(call) expect_success(t, call, #call)

static inline void expect_number(struct trial *t, const char *what, long long got, long long want)
{
    if (got != want)
        fault(t, "%s is %lld, not %lld", what, got, want);
}

static inline void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory) {
        perror("calloc");
        exit(2);
    }
    return memory;
}

#endif
