/* Decides whether the engine or the host serves a call, and raises the engine's errors. */
#ifndef DLOOP_MPI_ADMIT_H
#define DLOOP_MPI_ADMIT_H

#include "../cache.h"

#include <string.h>

/* Without a type the call goes to the host, unless the host has already raised an error. */
struct admission {
    const dloop_type *type;
    int error;
};

/* The kinds of call. Each has its own rules for a valid datatype, which the host knows. */
enum call { CALL_MOVE, CALL_SIZE, CALL_EXTERNAL_MOVE, CALL_EXTERNAL_SIZE };

__attribute__((cold)) struct admission dloopi_admit_new(enum call call, MPI_Datatype datatype,
                                                        MPI_Comm comm);

/* Calls the error handler of comm, or with MPI_COMM_NULL the one for calls that have no
 * communicator, and returns the MPI error class. */
__attribute__((cold)) int dloopi_raise(MPI_Comm comm, int error);

/* Calls with unsound arguments go to the host, which has its own words for them. */
static inline struct admission admit(enum call call, MPI_Datatype datatype, MPI_Comm comm,
                                     bool sound)
{
    if (__builtin_expect(!sound, 0))
        return (struct admission){0};
    const dloop_type *type = cached_type(datatype);
    return type ? (struct admission){.type = type} : dloopi_admit_new(call, datatype, comm);
}

/* A NULL buffer is MPI_BOTTOM, which makes sense only for absolute addresses. */
static inline struct admission with_buffer(struct admission admission, const void *buffer)
{
    if (__builtin_expect(!buffer, 0) && admission.type && dloop_type_true_lb(admission.type) == 0)
        admission.type = NULL;
    return admission;
}

static inline struct admission admit_move(const void *buffer, MPI_Datatype datatype,
                                          const void *packed, const void *position, MPI_Comm comm)
{
    return with_buffer(
        admit(CALL_MOVE, datatype, comm, packed && position && comm != MPI_COMM_NULL), buffer);
}

/* The usual case of admit_move(), which calls nothing. */
static inline const dloop_type *hit(const void *buffer, MPI_Datatype datatype, const void *packed,
                                    const void *position, MPI_Comm comm)
{
    return buffer && packed && position && comm != MPI_COMM_NULL ? cached_type(datatype) : NULL;
}

static inline struct admission admit_size(MPI_Datatype datatype, const void *size, MPI_Comm comm)
{
    return admit(CALL_SIZE, datatype, comm, size && comm != MPI_COMM_NULL);
}

static inline bool is_external32(const char *datarep)
{
    return datarep && strcmp(datarep, "external32") == 0;
}

static inline struct admission admit_external_move(const char *datarep, const void *buffer,
                                                   MPI_Datatype datatype, const void *packed,
                                                   const void *position)
{
    return with_buffer(admit(CALL_EXTERNAL_MOVE, datatype, MPI_COMM_NULL,
                             packed && position && is_external32(datarep)),
                       buffer);
}

static inline struct admission admit_external_size(const char *datarep, MPI_Datatype datatype,
                                                   const void *size)
{
    return admit(CALL_EXTERNAL_SIZE, datatype, MPI_COMM_NULL, size && is_external32(datarep));
}

static inline int finish(MPI_Comm comm, int error)
{
    return error ? dloopi_raise(comm, error) : MPI_SUCCESS;
}

#endif
