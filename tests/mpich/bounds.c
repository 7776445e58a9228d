/* Prints the host's size, lb and extent of each expression on standard input, and then of random
 * types, at every node. Our MPICH and Debian's must print the same. */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>

enum { RANDOM_TYPES = 20000 };

static void release(MPI_Datatype *datatype, const dloop_type *type)
{
    if (dloop_type_contents(type).combiner != DLOOP_COMBINER_NAMED)
        MPI_Type_free(datatype);
}

/* Unlike dloop_mpi_export(), this leaves the bounds to the host. */
static MPI_Datatype build(const dloop_type *type)
{
    const dloop_contents call = dloop_type_contents(type);
    if (call.combiner == DLOOP_COMBINER_NAMED)
        return dloop_mpi_basic((dloop_basic)call.integers[0]);

    MPI_Datatype built, *old = ref_allocate(call.type_count, sizeof(MPI_Datatype));
    int64_t *first = ref_allocate(call.type_count, sizeof *first);
    /* Whether members are one handle decides about padding. */
    for (int64_t i = 0; i < call.type_count; i++) {
        while (call.types[first[i]] != call.types[i])
            first[i]++;
        old[i] = first[i] == i ? build(call.types[i]) : old[first[i]];
    }
    if (dloop_mpi_create(&call, old, false, &built) != DLOOP_OK)
        MPI_Abort(MPI_COMM_WORLD, 1);
    for (int64_t i = 0; i < call.type_count; i++)
        if (first[i] == i)
            release(&old[i], call.types[i]);
    free(old);
    free(first);

    MPI_Count size, lb, extent;
    MPI_Type_size_x(built, &size);
    MPI_Type_get_extent_x(built, &lb, &extent);
    printf("%lld,%lld,%lld ", (long long)size, (long long)lb, (long long)extent);
    return built;
}

static void show(int error, dloop_type *type)
{
    char text[2000];
    if (error)
        MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Datatype datatype = build(type);
    dloop_type_print(type, text, sizeof text);
    puts(text);
    release(&datatype, type);
    dloop_type_free(type);
}

int main(void)
{
    char *line = NULL;
    size_t room = 0;
    dloop_type *type = NULL;

    MPI_Init(NULL, NULL);
    for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
        const int error = dloop_type_parse(line, length, NULL, &type, NULL);
        show(error, type);
    }
    free(line);
    for (uint64_t seed = 1; seed <= RANDOM_TYPES; seed++) {
        ref_random random = {.state = seed};
        const ref_limits limits = {.entries = 200, .basics = host_basics()};
        ref_type *description = ref_random_type(&random, limits);
        const int error = ref_build(description, NULL, &type);
        show(error, type);
        ref_free(description);
    }
    MPI_Finalize();
    return 0;
}
