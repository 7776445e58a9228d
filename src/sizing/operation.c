#include "operation.h"

struct shard pending_shards[SHARDS];
atomic_bool pending_threaded;

void operation_report(const struct call *call, enum function function, int64_t out, int64_t in)
{
    if (call->hooks->report)
        call->hooks->report(call->hooks->context, function_names[function], in + out, in, out);
}

void operation_copy_shares(struct pending *operation)
{
    struct transfer *t = &operation->transfer;
    size_t bytes = t->share_count * sizeof *operation->shares;
    operation->shares = noted(malloc(bytes));
    if (operation->shares)
        memcpy(operation->shares, t->workspace->shares, bytes);
    else
        t->share_count = 0;
}

void operation_prepared(struct call *call, const struct transfer *t, uint64_t key, MPI_Comm comm)
{
    struct pending *operation = operation_create(call, t, true);
    if (!operation)
        return;
    operation->comm = comm;
    operation_keep(call, key, operation);
}

void operation_start(struct call *call, struct pending *operation)
{
    operation->active = call->counted;
    if (operation->active)
        book(call, &operation->transfer, operation->shares, BOOK, NULL);
}

void operation_fail(struct call *call, struct pending *operation)
{
    book(call, &operation->transfer, operation->shares, TAKE_BACK, NULL);
}

void operation_split_ended(struct call *call, uint64_t key, int result, const MPI_Status *status)
{
    struct pending *operation = pending_take(key);
    if (!operation)
        return;
    if (result == MPI_SUCCESS)
        operation->transfer.function = call->function;
    operation_complete(call, operation, result == MPI_SUCCESS ? status : NULL);
    operation_free(call, operation);
}

static void note_if_unknown(struct ledger *ledger, const struct pending *operation)
{
    if (operation->active && transfer_has(&operation->transfer, FROM_STATUS))
        ledger->tallies[operation->transfer.function].unknown++;
}

void operation_abandon(struct call *call, struct pending *operation)
{
    note_if_unknown(&call->ledger, operation);
    operation_free(call, operation);
}

void operations_abandon_all(struct ledger *ledger)
{
    for (struct shard *shard = pending_shards; shard < pending_shards + SHARDS; shard++) {
        MAP_EACH (&shard->operations, slot) {
            struct pending *operation = slot->pointer;
            if (ledger)
                note_if_unknown(ledger, operation);
            free(operation->shares);
            free(operation);
        }
        map_clear(&shard->operations);
    }
}
