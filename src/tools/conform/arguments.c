#include "arguments.h"

#include <ctype.h>
#include <string.h>

#define ROW(name, function, COMBINER, arguments, in_bytes)                                         \
    [DLOOP_COMBINER_##COMBINER] = {                                                                \
        name, function, "MPI_COMBINER_" #COMBINER, arguments, MPI_COMBINER_##COMBINER, in_bytes}

const struct constructor constructors[] = {
    ROW("named", NULL, NAMED, "", false),
    ROW("contiguous", "MPI_Type_contiguous", CONTIGUOUS, "c", false),
    ROW("vector", "MPI_Type_vector", VECTOR, "cls", false),
    ROW("hvector", "MPI_Type_create_hvector", HVECTOR, "cls", true),
    ROW("indexed", "MPI_Type_indexed", INDEXED, "nLD", false),
    ROW("hindexed", "MPI_Type_create_hindexed", HINDEXED, "nLD", true),
    ROW("indexed_block", "MPI_Type_create_indexed_block", INDEXED_BLOCK, "nlD", false),
    ROW("hindexed_block", "MPI_Type_create_hindexed_block", HINDEXED_BLOCK, "nlD", true),
    ROW("struct", "MPI_Type_create_struct", STRUCT, "nLD", true),
    ROW("subarray", "MPI_Type_create_subarray", SUBARRAY, "nCLCo", false),
    ROW("darray", "MPI_Type_create_darray", DARRAY, "ggnCTRGo", false),
    ROW("resized", "MPI_Type_create_resized", RESIZED, "de", true),
    ROW("dup", "MPI_Type_dup", DUP, "", false),
};

int64_t array_length(const dloop_contents *call)
{
    const char *letters = constructors[call->combiner].arguments, *n = strchr(letters, 'n');
    return n ? call->integers[n - letters] : 0;
}

char argument_at(const dloop_contents *call, int64_t index)
{
    const char *letter = constructors[call->combiner].arguments;
    while (*letter && (index -= isupper(*letter) ? array_length(call) : 1) >= 0)
        letter++;
    return (char)tolower(*letter);
}

#define CONSTANT(name)                                                                             \
    {                                                                                              \
        name, #name                                                                                \
    }

struct host_integer host_integer(const dloop_contents *call, int64_t index)
{
    static const struct host_integer orders[] = {CONSTANT(MPI_ORDER_C),
                                                 CONSTANT(MPI_ORDER_FORTRAN)};
    static const struct host_integer distributions[] = {CONSTANT(MPI_DISTRIBUTE_BLOCK),
                                                        CONSTANT(MPI_DISTRIBUTE_CYCLIC),
                                                        CONSTANT(MPI_DISTRIBUTE_NONE)};
    int64_t value = call->integers[index];
    char letter = argument_at(call, index);
    if (letter == 'o' || letter == 't')
        return letter == 'o' ? orders[value] : distributions[value];
    if (letter == 'r' && value == DLOOP_DEFAULT_DARG)
        return (struct host_integer)CONSTANT(MPI_DISTRIBUTE_DFLT_DARG);
    return (struct host_integer){value, NULL};
}

bool fits_plain_constructors(const dloop_type *type)
{
    dloop_contents call = dloop_type_contents(type);
    for (int64_t i = 0; i < call.integer_count; i++)
        if (call.integers[i] != (int)call.integers[i] &&
            !(constructors[call.combiner].in_bytes && strchr("sde", argument_at(&call, i))))
            return false;
    for (int64_t i = 0; i < call.type_count; i++)
        if (!fits_plain_constructors(call.types[i]))
            return false;
    return true;
}
