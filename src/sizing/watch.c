#include "watch.h"

atomic_bool ever_cancelled;

bool watch_grow(struct watch *watch, int count)
{
    free(watch->entries);
    free(watch->statuses);
    watch->entries = noted(calloc(count, sizeof *watch->entries));
    watch->statuses = noted(calloc(count, sizeof *watch->statuses));
    watch->room = watch->entries && watch->statuses ? count : 0;
    return watch->room;
}

MPI_Status *watch_statuses(struct call *call, MPI_Status statuses[])
{
    return statuses == MPI_STATUSES_IGNORE && call->watch.count ? call->watch.statuses : statuses;
}

void watch_sweep(struct call *call)
{
    struct watch *watch = &call->watch;
    for (int i = 0; i < watch->count; i++) {
        if (watch->entries[i].before == MPI_REQUEST_NULL)
            continue;
        if (watch->requests[i] == MPI_REQUEST_NULL)
            watch_settle(call, i, NULL);
        else if (watch->entries[i].claim)
            watch_keep(call, i, watch->entries[i].claim);
    }
}

void watch_started(struct call *call, int result)
{
    for (int i = 0; result == MPI_SUCCESS && i < call->watch.count; i++) {
        struct pending *operation = watch_claim(&call->watch, i);
        if (!operation)
            continue;
        operation_start(call, operation);
        watch_keep(call, i, operation);
    }
    watch_finish(call, result);
}

void watch_freed(struct call *call, int result)
{
    struct pending *operation = result == MPI_SUCCESS ? watch_claim(&call->watch, 0) : NULL;
    if (operation)
        operation_abandon(call, operation);
    watch_finish(call, result);
}

static int class_of(int error)
{
    int class = MPI_ERR_UNKNOWN;
    PMPI_Error_class(error, &class);
    return class;
}

bool watch_is_refusal(int error)
{
    int class = class_of(error);
    return class == MPI_ERR_ARG || class == MPI_ERR_REQUEST || class == MPI_ERR_COUNT;
}

/* Does what Open MPI's Waitall does when it is given no statuses, and omitted because we gave it
 * some: frees the persistent requests that failed, and raises the first one's error. */
static int raise_hidden_error(struct call *call)
{
    struct watch *watch = &call->watch;
    int result = MPI_SUCCESS;
    for (int i = 0; i < watch->count; i++) {
        int error = watch->statuses[i].MPI_ERROR;
        if (error == MPI_SUCCESS || watch->requests[i] == MPI_REQUEST_NULL)
            continue;
        struct pending *operation = pending_of(watch->requests[i]);
        if (operation && result == MPI_SUCCESS)
            PMPI_Comm_call_errhandler(operation->comm, error);
        if (operation)
            operation_free(call, operation);
        PMPI_Request_free(&watch->requests[i]);
        result = MPI_ERR_IN_STATUS;
    }
    return result;
}

/* The error of one of the `count` requests that a call names. A request that is still live after a
 * success is persistent, and its error may be hidden in its status. */
static int error_of(const MPI_Status *status, int result, int count, bool may_hide)
{
    if (result == MPI_SUCCESS)
        return may_hide ? status->MPI_ERROR : MPI_SUCCESS;
    /* MPICH 5's Waitsome leaves a persistent request's error out of its status. */
    return count == 1 ? result : status->MPI_ERROR;
}

__attribute__((flatten)) int watch_completed_many(struct call *call, int result, const int *flag,
                                                  const int *done, const int indices[],
                                                  const MPI_Status statuses[])
{
    struct watch *watch = &call->watch;
    bool told = result == MPI_SUCCESS ? !flag || *flag : class_of(result) == MPI_ERR_IN_STATUS;
    int count = told && watch->count && *done != MPI_UNDEFINED ? *done : 0;
    bool any_failed = false;
    for (int i = 0; i < count; i++) {
        int index = indices ? indices[i] : i;
        if (watch->entries[index].before == MPI_REQUEST_NULL) /* its status may be unset */
            continue;
        bool live = watch->requests[index] != MPI_REQUEST_NULL;
        int error =
            error_of(&statuses[i], result, count, HOST_HIDES_PERSISTENT_ERRORS && live && !indices);
        any_failed |= error != MPI_SUCCESS;
        if (error != MPI_ERR_PENDING)
            watch_settle(call, index, error == MPI_SUCCESS ? &statuses[i] : NULL);
    }
    watch_finish(call, result);
    bool hidden_by_us = any_failed && result == MPI_SUCCESS && statuses == watch->statuses &&
                        call->function == FUNCTION_MPI_Waitall;
    return hidden_by_us ? raise_hidden_error(call) : result;
}
