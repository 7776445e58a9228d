/* The type of a C struct, from a list of its fields. */
#include "dataloop_mpi.h"

#include <stdlib.h>

/* integers has room for a length and an offset per field. */
static int make_struct(size_t count, const dloop_field fields[], int64_t integers[],
                       const dloop_type *types[], dloop_type **out)
{
    for (size_t i = 0; i < count; i++) {
        types[i] = dloop_type_basic(fields[i].basic);
        if (!types[i] || fields[i].bytes % dloop_type_extent(types[i]))
            return DLOOP_ERR_ARG;
        integers[i] = (int64_t)(fields[i].bytes / dloop_type_extent(types[i]));
        integers[count + i] = (int64_t)fields[i].offset;
    }
    return dloop_type_struct((int64_t)count, integers, integers + count, types, out);
}

int dloop_type_fields(size_t count, const dloop_field fields[], size_t extent, dloop_type **out)
{
    if (!fields && count)
        return DLOOP_ERR_ARG;
    int64_t *integers = calloc(count + 1, 2 * sizeof *integers);
    const dloop_type **types = calloc(count + 1, sizeof(const dloop_type *));
    dloop_type *unpadded = NULL;
    int error = integers && types ? make_struct(count, fields, integers, types, &unpadded)
                                  : DLOOP_ERR_NOMEM;
    if (!error)
        error = dloop_type_resized(0, (int64_t)extent, unpadded, out);
    dloop_type_free(unpadded);
    free(integers);
    free(types);
    return error;
}

int dloop_mpi_fields(size_t count, const dloop_field fields[], size_t extent, MPI_Datatype *out)
{
    dloop_type *type = NULL;
    int error = dloop_type_fields(count, fields, extent, &type);
    if (!error)
        error = dloop_mpi_export(type, out);
    dloop_type_free(type);
    return error;
}
