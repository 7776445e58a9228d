#include "operation.h"

static int64_t status_bytes(const MPI_Status *status)
{
    MPI_Count bytes = 0;
    PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
    return bytes > 0 ? bytes : 0;
}

/* Tells the hook of the arguments' figures, times sign, and of the status's. */
static void report(const struct call *call, const struct transfer *t, int sign, int64_t in_status)
{
    const dloop_size_hooks *hooks = call->hooks;
    if (!hooks->report)
        return;
    int64_t bytes[] = {sign * t->bytes[SIDE_OUT], sign * t->bytes[SIDE_IN]};
    bytes[t->status_side] += in_status;
    hooks->report(hooks->context, function_names[t->function], bytes[SIDE_IN] + bytes[SIDE_OUT],
                  bytes[SIDE_IN], bytes[SIDE_OUT]);
}

static bool has_traffic(const struct transfer *t)
{
    return t->sides & (1 << SIDE_OUT | 1 << SIDE_IN);
}

static void book(struct call *call, const struct transfer *t, enum booking sign)
{
    if (!t->sides)
        return;
    ledger_book(&call->ledger, t, sign);
    if (call->hooks && has_traffic(t))
        report(call, t, sign, 0);
}

/* arguments is BOOK to report the arguments' figures along with the status's, or else 0. */
static void book_status(struct call *call, const struct transfer *t, const MPI_Status *status,
                        int arguments)
{
    int64_t bytes = status_bytes(status);
    if (t->is_message && bytes > t->status_room) /* Open MPI's Testany hides such a truncation */
        return;
    ledger_book_status(&call->ledger, t, bytes);
    if (call->hooks)
        report(call, t, arguments, bytes);
}

void operation_done(struct call *call, const MPI_Status *status)
{
    const struct transfer *t = &call->transfer;
    if (t->needs_status) {
        ledger_book(&call->ledger, t, BOOK);
        book_status(call, t, status, BOOK);
    } else {
        book(call, t, BOOK);
    }
}

void operation_abandon(struct ledger *ledger, struct pending *operation)
{
    if (operation->active && operation->transfer.needs_status)
        ledger->tallies[operation->transfer.function].unknown++;
    free(operation);
}

/* A handle that is still in the table is one that all completed sends share, or one whose
 * completion we did not see. Either way its operation is over. */
void operation_keep(struct call *call, struct pending *operation)
{
    struct pending *displaced = pending_put(operation);
    if (displaced)
        operation_abandon(&call->ledger, displaced);
}

static void remember(struct call *call, uint64_t key, bool persistent, MPI_Comm comm)
{
    const struct transfer *t = &call->transfer;
    if (!t->sides && !t->needs_status)
        return;
    struct pending *operation =
        noted(malloc(sizeof *operation + t->share_count * sizeof *t->shares));
    if (!operation)
        return;
    ledger_describe_types(&call->ledger, t);
    operation->key = key;
    operation->comm = comm;
    operation->persistent = persistent;
    operation->active = !persistent;
    operation->transfer = *t;
    operation->transfer.shares = operation->shares;
    for (int i = 0; i < t->share_count; i++) {
        const struct share *share = &t->shares[i];
        operation->shares[i] = (struct share){share->kind, share->key, share->bytes, NULL};
    }
    operation_keep(call, operation);
}

void operation_begun(struct call *call, uint64_t key)
{
    book(call, &call->transfer, BOOK);
    remember(call, key, false, MPI_COMM_NULL);
}

void operation_prepared(struct call *call, uint64_t key, MPI_Comm comm)
{
    remember(call, key, true, comm);
}

void operation_start(struct call *call, struct pending *operation)
{
    operation->active = call->counted;
    if (operation->active)
        book(call, &operation->transfer, BOOK);
}

void operation_complete(struct call *call, struct pending *operation, const MPI_Status *status)
{
    if (!operation->active)
        return;
    operation->active = false;
    if (!status)
        book(call, &operation->transfer, TAKE_BACK);
    else if (operation->transfer.needs_status)
        book_status(call, &operation->transfer, status, 0);
}

void operation_split_ended(struct call *call, uint64_t key, int result, const MPI_Status *status)
{
    struct pending *operation = pending_take(key);
    if (!operation)
        return;
    if (result == MPI_SUCCESS)
        operation->transfer.function = call->function;
    operation_complete(call, operation, result == MPI_SUCCESS ? status : NULL);
    free(operation);
}
