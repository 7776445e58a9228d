/* The MPI_Pack family. With a cached type, a call is one look-up and one call of the engine. */
#include "admit.h"
#include "dropin.h"

#include <limits.h>

/* MPI_Pack and MPI_Unpack leave all but a hit to a function of their own, so that a hit does not
 * save the registers that a miss needs. For a tiny message that is a quarter of the time. */
#define MISS static __attribute__((cold, noinline))

static inline int pack_with(const dloop_type *type, const void *inbuf, int incount, void *outbuf,
                            int outsize, int *position)
{
    int64_t at = *position;
    int error = dloop_pack(inbuf, incount, type, outbuf, outsize, &at);
    *position = (int)at;
    return error;
}

MISS int pack_miss(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
                   int *position, MPI_Comm comm)
{
    struct admission a = admit_move(inbuf, datatype, outbuf, position, comm);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Pack(inbuf, incount, datatype, outbuf, outsize, position, comm);
    return finish(comm, pack_with(a.type, inbuf, incount, outbuf, outsize, position));
}

EXPORTED int MPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf,
                      int outsize, int *position, MPI_Comm comm)
{
    const dloop_type *type = hit(inbuf, datatype, outbuf, position, comm);
    if (!type)
        return pack_miss(inbuf, incount, datatype, outbuf, outsize, position, comm);
    return finish(comm, pack_with(type, inbuf, incount, outbuf, outsize, position));
}

static inline int unpack_with(const dloop_type *type, const void *inbuf, int insize, int *position,
                              void *outbuf, int outcount)
{
    int64_t at = *position;
    int error = dloop_unpack(outbuf, outcount, type, inbuf, insize, &at);
    *position = (int)at;
    return error;
}

MISS int unpack_miss(const void *inbuf, int insize, int *position, void *outbuf, int outcount,
                     MPI_Datatype datatype, MPI_Comm comm)
{
    struct admission a = admit_move(outbuf, datatype, inbuf, position, comm);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Unpack(inbuf, insize, position, outbuf, outcount, datatype, comm);
    return finish(comm, unpack_with(a.type, inbuf, insize, position, outbuf, outcount));
}

EXPORTED int MPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount,
                        MPI_Datatype datatype, MPI_Comm comm)
{
    const dloop_type *type = hit(outbuf, datatype, inbuf, position, comm);
    if (!type)
        return unpack_miss(inbuf, insize, position, outbuf, outcount, datatype, comm);
    return finish(comm, unpack_with(type, inbuf, insize, position, outbuf, outcount));
}

EXPORTED int MPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size)
{
    struct admission a = admit_size(datatype, size, comm);
    if (!a.type)
        return a.error ? a.error : PMPI_Pack_size(incount, datatype, comm, size);
    int64_t bytes;
    int error = dloop_pack_size(a.type, incount, &bytes);
    if (!error)
        *size = bytes <= INT_MAX ? (int)bytes : MPI_UNDEFINED;
    return finish(comm, error);
}

EXPORTED int MPI_Pack_external(const char datarep[], const void *inbuf, int incount,
                               MPI_Datatype datatype, void *outbuf, MPI_Aint outsize,
                               MPI_Aint *position)
{
    struct admission a = admit_external_move(datarep, inbuf, datatype, outbuf, position);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Pack_external(datarep, inbuf, incount, datatype, outbuf, outsize,
                                            position);
    int64_t at = *position;
    int error = dloop_pack_external32(inbuf, incount, a.type, outbuf, outsize, &at);
    *position = (MPI_Aint)at;
    return finish(MPI_COMM_NULL, error);
}

EXPORTED int MPI_Unpack_external(const char datarep[], const void *inbuf, MPI_Aint insize,
                                 MPI_Aint *position, void *outbuf, int outcount,
                                 MPI_Datatype datatype)
{
    struct admission a = admit_external_move(datarep, outbuf, datatype, inbuf, position);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Unpack_external(datarep, inbuf, insize, position, outbuf, outcount,
                                              datatype);
    int64_t at = *position;
    int error = dloop_unpack_external32(outbuf, outcount, a.type, inbuf, insize, &at);
    *position = (MPI_Aint)at;
    return finish(MPI_COMM_NULL, error);
}

EXPORTED int MPI_Pack_external_size(const char datarep[], int incount, MPI_Datatype datatype,
                                    MPI_Aint *size)
{
    struct admission a = admit_external_size(datarep, datatype, size);
    if (!a.type)
        return a.error ? a.error : PMPI_Pack_external_size(datarep, incount, datatype, size);
    int64_t bytes;
    int error = dloop_pack_external32_size(a.type, incount, &bytes);
    if (!error)
        *size = bytes == (MPI_Aint)bytes ? (MPI_Aint)bytes : MPI_UNDEFINED;
    return finish(MPI_COMM_NULL, error);
}

#if MPI_VERSION >= 4

EXPORTED int MPI_Pack_c(const void *inbuf, MPI_Count incount, MPI_Datatype datatype, void *outbuf,
                        MPI_Count outsize, MPI_Count *position, MPI_Comm comm)
{
    struct admission a = admit_move(inbuf, datatype, outbuf, position, comm);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Pack_c(inbuf, incount, datatype, outbuf, outsize, position, comm);
    int64_t at = *position;
    int error = dloop_pack(inbuf, incount, a.type, outbuf, outsize, &at);
    *position = (MPI_Count)at;
    return finish(comm, error);
}

EXPORTED int MPI_Unpack_c(const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf,
                          MPI_Count outcount, MPI_Datatype datatype, MPI_Comm comm)
{
    struct admission a = admit_move(outbuf, datatype, inbuf, position, comm);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Unpack_c(inbuf, insize, position, outbuf, outcount, datatype, comm);
    int64_t at = *position;
    int error = dloop_unpack(outbuf, outcount, a.type, inbuf, insize, &at);
    *position = (MPI_Count)at;
    return finish(comm, error);
}

EXPORTED int MPI_Pack_size_c(MPI_Count incount, MPI_Datatype datatype, MPI_Comm comm,
                             MPI_Count *size)
{
    struct admission a = admit_size(datatype, size, comm);
    if (!a.type)
        return a.error ? a.error : PMPI_Pack_size_c(incount, datatype, comm, size);
    int64_t bytes;
    int error = dloop_pack_size(a.type, incount, &bytes);
    if (!error)
        *size = bytes;
    return finish(comm, error);
}

EXPORTED int MPI_Pack_external_c(const char datarep[], const void *inbuf, MPI_Count incount,
                                 MPI_Datatype datatype, void *outbuf, MPI_Count outsize,
                                 MPI_Count *position)
{
    struct admission a = admit_external_move(datarep, inbuf, datatype, outbuf, position);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Pack_external_c(datarep, inbuf, incount, datatype, outbuf, outsize,
                                              position);
    int64_t at = *position;
    int error = dloop_pack_external32(inbuf, incount, a.type, outbuf, outsize, &at);
    *position = (MPI_Count)at;
    return finish(MPI_COMM_NULL, error);
}

EXPORTED int MPI_Unpack_external_c(const char datarep[], const void *inbuf, MPI_Count insize,
                                   MPI_Count *position, void *outbuf, MPI_Count outcount,
                                   MPI_Datatype datatype)
{
    struct admission a = admit_external_move(datarep, outbuf, datatype, inbuf, position);
    if (!a.type)
        return a.error ? a.error
                       : PMPI_Unpack_external_c(datarep, inbuf, insize, position, outbuf, outcount,
                                                datatype);
    int64_t at = *position;
    int error = dloop_unpack_external32(outbuf, outcount, a.type, inbuf, insize, &at);
    *position = (MPI_Count)at;
    return finish(MPI_COMM_NULL, error);
}

EXPORTED int MPI_Pack_external_size_c(const char datarep[], MPI_Count incount,
                                      MPI_Datatype datatype, MPI_Count *size)
{
    struct admission a = admit_external_size(datarep, datatype, size);
    if (!a.type)
        return a.error ? a.error : PMPI_Pack_external_size_c(datarep, incount, datatype, size);
    int64_t bytes;
    int error = dloop_pack_external32_size(a.type, incount, &bytes);
    if (!error)
        *size = bytes;
    return finish(MPI_COMM_NULL, error);
}

#endif
