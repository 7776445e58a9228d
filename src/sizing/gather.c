#include "gather.h"

/* Lists travel in batches, of which the last is the first that is not full. The sender waits until
 * it is asked, so that a receiver is never flooded. */
enum { BATCH_BYTES = 16384 };

struct stream {
    MPI_Comm comm;
    int peer;
    size_t item_size, used;
    _Alignas(int64_t) char batch[BATCH_BYTES];
};

static bool is_full(const struct stream *stream)
{
    return stream->used + stream->item_size > BATCH_BYTES;
}

static void send_batch(struct stream *stream)
{
    PMPI_Recv(NULL, 0, MPI_BYTE, stream->peer, 0, stream->comm, MPI_STATUS_IGNORE);
    PMPI_Send(stream->batch, (int)stream->used, MPI_BYTE, stream->peer, 0, stream->comm);
    stream->used = 0;
}

static void send_item(struct stream *stream, const void *item)
{
    memcpy(stream->batch + stream->used, item, stream->item_size);
    stream->used += stream->item_size;
    if (is_full(stream))
        send_batch(stream);
}

/* Returns the number of items. */
static size_t receive_batch(struct stream *stream)
{
    MPI_Status status;
    int bytes = 0;
    if (PMPI_Sendrecv(NULL, 0, MPI_BYTE, stream->peer, 0, stream->batch, BATCH_BYTES, MPI_BYTE,
                      stream->peer, 0, stream->comm, &status) == MPI_SUCCESS)
        PMPI_Get_count(&status, MPI_BYTE, &bytes);
    stream->used = bytes;
    return stream->used / stream->item_size;
}

static void receive_usages(struct stream *stream, struct usages *usages)
{
    do {
        size_t count = receive_batch(stream);
        for (size_t i = 0; i < count; i++)
            usages_add(usages, (const struct carried *)stream->batch + i);
    } while (is_full(stream));
}

/* Along a binomial tree, so that no rank merges more than log n tables. */
static void merge_usages(const struct job *job)
{
    struct usages *usages = &job->ledger->usages;
    struct stream stream = {.comm = job->comm, .item_size = sizeof(struct carried)};
    for (int64_t step = 1; !(job->rank & step) && job->rank + step < job->ranks; step *= 2) {
        stream.peer = (int)(job->rank + step);
        receive_usages(&stream, usages);
    }
    if (job->rank == 0)
        return;
    stream.peer = job->rank & (job->rank - 1);
    stream.used = 0;
    MAP_EACH (&usages->by_identity, usage)
        send_item(&stream, usage->pointer);
    send_batch(&stream);
}

static bool on_any_rank(const struct job *job, bool here)
{
    int anywhere = here;
    PMPI_Allreduce(MPI_IN_PLACE, &anywhere, 1, MPI_INT, MPI_LOR, job->comm);
    return anywhere;
}

static void gather_per_rank(const struct job *job)
{
    int64_t own[SIDES] = {0};
    for (int function = 0; function < FUNCTIONS; function++)
        for (int side = 0; side < SIDES; side++)
            own[side] += job->ledger->tallies[function].bytes[side];
    PMPI_Gather(own, SIDES, MPI_INT64_T, job->per_rank, SIDES, MPI_INT64_T, 0, job->comm);
    if (job->rank != 0)
        return;
    for (int rank = 0; rank < job->ranks; rank++)
        job->loads[rank] =
            (struct load){job->per_rank[rank][SIDE_OUT] + job->per_rank[rank][SIDE_IN], rank};
    sort_loads(job->loads, job->ranks);
}

bool gather_totals(struct job *job)
{
    bool root = job->rank == 0;
    if (root) {
        job->per_rank = calloc(job->ranks, sizeof *job->per_rank);
        job->loads = calloc(job->ranks, sizeof *job->loads);
    }
    bool unable = !job->ledger || (root && (!job->per_rank || !job->loads));
    if (on_any_rank(job, unable) || unable)
        return false;
    gather_per_rank(job);
    struct tally *tallies = job->ledger->tallies;
    PMPI_Reduce(root ? MPI_IN_PLACE : tallies, root ? tallies : NULL, FUNCTIONS * TALLY_FIGURES,
                MPI_INT64_T, MPI_SUM, 0, job->comm);
    merge_usages(job);
    job->ledger->usages.trimmed = on_any_rank(job, job->ledger->usages.trimmed);
    job->complete = !on_any_rank(job, figures_lost);
    return true;
}

static void visit_own_cells(const struct job *job, enum layer layer,
                            void (*visit)(void *, const struct matrix_entry *), void *context)
{
    MAP_EACH (&job->ledger->cells, cell) {
        bool out = cell_side(cell->key) == SIDE_OUT;
        int peer = (int32_t)cell->key;
        struct matrix_entry entry = {out ? job->rank : peer, out ? peer : job->rank, cell->figure};
        if (cell_layer(cell->key) == layer && cell->figure > 0)
            visit(context, &entry);
    }
}

static void send_entry(void *stream, const struct matrix_entry *entry)
{
    send_item(stream, entry);
}

void gather_layer(const struct job *job, enum layer layer,
                  void (*visit)(void *context, const struct matrix_entry *entry), void *context)
{
    struct stream stream = {.comm = job->comm, .item_size = sizeof(struct matrix_entry)};
    if (job->rank != 0) {
        visit_own_cells(job, layer, send_entry, &stream);
        send_batch(&stream);
        return;
    }
    visit_own_cells(job, layer, visit, context);
    for (stream.peer = 1; stream.peer < job->ranks; stream.peer++)
        do {
            size_t count = receive_batch(&stream);
            for (size_t i = 0; i < count; i++)
                visit(context, (const struct matrix_entry *)stream.batch + i);
        } while (is_full(&stream));
}
