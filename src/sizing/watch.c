#include "watch.h"

#include "operation.h"

static atomic_bool ever_cancelled;

void watch_cancellations(void)
{
    ever_cancelled = true;
}

static __attribute__((noinline)) bool grow(struct watch *watch, int count)
{
    free(watch->entries);
    free(watch->statuses);
    watch->entries = noted(calloc(count, sizeof *watch->entries));
    watch->statuses = noted(calloc(count, sizeof *watch->statuses));
    watch->room = watch->entries && watch->statuses ? count : 0;
    return watch->room;
}

static struct pending *take(MPI_Request request)
{
    return request == MPI_REQUEST_NULL ? NULL : pending_take(REQUEST_KEY(request));
}

/* Once the host has freed a request, another thread can get the same handle. So with threads, the
 * operations are claimed before the call. Without, only those that it completed are looked up. */
void watch_requests(struct call *call, int count, MPI_Request requests[])
{
    struct watch *watch = &call->watch;
    bool usable = requests && count > 0 && (count <= watch->room || grow(watch, count));
    watch->count = usable ? count : 0;
    watch->requests = requests;
    watch->claimed = pending_threaded;
    for (int i = 0; i < watch->count; i++)
        watch->entries[i] =
            (struct watched){requests[i], watch->claimed ? take(requests[i]) : NULL};
}

MPI_Status *watch_statuses(struct call *call, MPI_Status statuses[])
{
    return statuses == MPI_STATUSES_IGNORE && call->watch.count ? call->watch.statuses : statuses;
}

/* The operation of a request, the first time that it is asked for. */
static struct pending *claim(struct watch *watch, int index)
{
    if (index < 0 || index >= watch->count)
        return NULL;
    struct watched *entry = &watch->entries[index];
    struct pending *operation = watch->claimed ? entry->claim : take(entry->before);
    *entry = (struct watched){MPI_REQUEST_NULL, NULL};
    return operation;
}

static bool was_cancelled(const struct pending *operation, const MPI_Status *status)
{
    int cancelled = 0;
    if (ever_cancelled && operation->active && operation->transfer.is_message)
        PMPI_Test_cancelled(status, &cancelled);
    return cancelled;
}

/* status is NULL if the request failed. */
static void settle(struct call *call, int index, const MPI_Status *status)
{
    struct pending *operation = claim(&call->watch, index);
    if (!operation)
        return;
    operation_complete(call, operation, status && was_cancelled(operation, status) ? NULL : status);
    if (operation->persistent && call->watch.requests[index] != MPI_REQUEST_NULL)
        operation_keep(call, operation);
    else
        free(operation);
}

/* Returns the claims that are left. A failing call may free requests that it does not name. */
static void finish(struct call *call, int result)
{
    struct watch *watch = &call->watch;
    if (!watch->claimed && result == MPI_SUCCESS)
        return;
    for (int i = 0; i < watch->count; i++) {
        if (watch->requests[i] == MPI_REQUEST_NULL)
            settle(call, i, NULL);
        else if (watch->entries[i].claim)
            operation_keep(call, watch->entries[i].claim);
    }
}

void watch_started(struct call *call, int result)
{
    for (int i = 0; result == MPI_SUCCESS && i < call->watch.count; i++) {
        struct pending *operation = claim(&call->watch, i);
        if (!operation)
            continue;
        operation_start(call, operation);
        operation->key = REQUEST_KEY(call->watch.requests[i]); /* Open MPI may replace it */
        operation_keep(call, operation);
    }
    finish(call, result);
}

void watch_freed(struct call *call, int result)
{
    struct pending *operation = result == MPI_SUCCESS ? claim(&call->watch, 0) : NULL;
    if (operation)
        operation_abandon(&call->ledger, operation);
    finish(call, result);
}

static int class_of(int error)
{
    int class = MPI_ERR_UNKNOWN;
    PMPI_Error_class(error, &class);
    return class;
}

/* Whether the call was refused for its arguments, so that it completed nothing and wrote nothing.
 */
static bool is_refusal(int error)
{
    int class = class_of(error);
    return class == MPI_ERR_ARG || class == MPI_ERR_REQUEST || class == MPI_ERR_COUNT;
}

void watch_completed_one(struct call *call, int result, const int *flag, const int *index,
                         const MPI_Status *status)
{
    if (result == MPI_SUCCESS ? !flag || *flag : !is_refusal(result))
        settle(call, index ? *index : 0, result == MPI_SUCCESS ? status : NULL);
    finish(call, result);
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
        struct pending *operation = pending_take(REQUEST_KEY(watch->requests[i]));
        if (operation && result == MPI_SUCCESS)
            PMPI_Comm_call_errhandler(operation->comm, error);
        free(operation);
        PMPI_Request_free(&watch->requests[i]);
        result = MPI_ERR_IN_STATUS;
    }
    return result;
}

int watch_completed_many(struct call *call, int result, const int *flag, const int *done,
                         const int indices[], const MPI_Status statuses[])
{
    struct watch *watch = &call->watch;
    bool told = result == MPI_SUCCESS ? !flag || *flag : class_of(result) == MPI_ERR_IN_STATUS;
    int count = told && watch->count && *done != MPI_UNDEFINED ? *done : 0;
    bool may_hide = HOST_HIDES_PERSISTENT_ERRORS && result == MPI_SUCCESS && !indices, hid = false;
    for (int i = 0; i < count; i++) {
        bool has_error =
            result != MPI_SUCCESS || (may_hide && watch->requests[i] != MPI_REQUEST_NULL);
        int error = has_error ? statuses[i].MPI_ERROR : MPI_SUCCESS;
        hid |= may_hide && error != MPI_SUCCESS;
        if (error != MPI_ERR_PENDING)
            settle(call, indices ? indices[i] : i, error == MPI_SUCCESS ? &statuses[i] : NULL);
    }
    finish(call, result);
    bool ours = statuses == watch->statuses;
    return hid && ours && call->function == FUNCTION_MPI_Waitall ? raise_hidden_error(call)
                                                                 : result;
}
