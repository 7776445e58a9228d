#include "transfer.h"

#include "progress.h"
#include "text.h"

#include <stdlib.h>
#include <sys/param.h>

struct job {
    const struct transfer *transfer;
    struct sieve *sieve;
    char native[SIEVE_MAX_BYTES];
    char external[2 * SIEVE_MAX_BYTES]; /* no number is more than twice as long in external32 */
};

static int without_gaps(const dloop_type *type, dloop_type **out);

/* A struct of lengths[i] times types[i] without gaps, one after the other. */
static int join(int64_t count, const int64_t lengths[], const dloop_type *const types[],
                dloop_type **out)
{
    dloop_type **members = calloc((size_t)count, sizeof(dloop_type *));
    int64_t *places = calloc((size_t)count + 1, sizeof *places);
    int error = members && places ? DLOOP_OK : DLOOP_ERR_NOMEM;
    for (int64_t i = 0; i < count && !error; i++) {
        error = without_gaps(types[i], &members[i]);
        places[i + 1] = places[i] + lengths[i] * dloop_type_size(types[i]);
    }
    if (!error)
        error = dloop_type_struct(count, lengths, places, (const dloop_type **)members, out);
    for (int64_t i = 0; members && i < count; i++)
        dloop_type_free(members[i]);
    free(members);
    free(places);
    return error;
}

static int join_parts(const dloop_type *type, dloop_type **out)
{
    dloop_contents made = dloop_type_contents(type);
    if (dloop_type_size(type) == 0)
        return dloop_type_contiguous(0, dloop_type_basic(DLOOP_BYTE), out);
    if (made.combiner == DLOOP_COMBINER_STRUCT)
        return join(made.type_count, made.integers + 1, made.types, out);
    if (made.combiner != DLOOP_COMBINER_NAMED)
        return join(1, (int64_t[]){dloop_type_size(type) / dloop_type_size(made.types[0])},
                    made.types, out);
    if (made.integers[0] == DLOOP_SHORT_INT) /* the only predefined type with a hole inside */
        return join(
            2, (int64_t[]){1, 1},
            (const dloop_type *[]){dloop_type_basic(DLOOP_SHORT), dloop_type_basic(DLOOP_INT)},
            out);
    *out = dloop_type_retain(type);
    return DLOOP_OK;
}

/* The type that describes type's packed stream: nested structs with the same signature. */
static int without_gaps(const dloop_type *type, dloop_type **out)
{
    dloop_type *joined = NULL;
    int error = join_parts(type, &joined);
    if (!error)
        error = dloop_type_with_bounds(0, dloop_type_size(type), joined, out);
    dloop_type_free(joined);
    return error;
}

static bool move_external(struct job *job, const dloop_type *dense, int64_t count)
{
    const struct transfer *t = job->transfer;
    int64_t native = count * dloop_type_size(dense), external, position = 0;
    if (!succeeded(dloop_pack_external32_size(dense, count, &external)))
        return false;
    if (t->way == GATHER)
        return sieve_move(job->sieve, job->native, native) &&
               succeeded(dloop_pack_external32(job->native, count, dense, job->external,
                                               sizeof job->external, &position)) &&
               write_bytes(t->packed, job->external, external, IN_SEQUENCE);
    return read_bytes(t->packed, job->external, external, IN_SEQUENCE) &&
           succeeded(dloop_unpack_external32(job->native, count, dense, job->external, external,
                                             &position)) &&
           sieve_move(job->sieve, job->native, native);
}

static bool move_native(struct job *job, int64_t bytes)
{
    const struct transfer *t = job->transfer;
    if (t->way == GATHER)
        return sieve_move(job->sieve, job->native, bytes) &&
               write_bytes(t->packed, job->native, bytes, IN_SEQUENCE);
    return read_bytes(t->packed, job->native, bytes, IN_SEQUENCE) &&
           sieve_move(job->sieve, job->native, bytes);
}

/* Converts whole items at a time, and member by member where one item is too large. */
static bool convert(struct job *job, const dloop_type *dense, int64_t count)
{
    if (dloop_type_size(dense) == 0)
        return true;
    int64_t at_once = SIEVE_MAX_BYTES / dloop_type_size(dense);
    dloop_contents made = dloop_type_contents(dense);
    bool good = true;
    for (; good && count > 0; count -= MAX(at_once, 1)) {
        if (at_once > 0)
            good = move_external(job, dense, MIN(at_once, count));
        for (int64_t i = 0; good && at_once == 0 && i < made.type_count; i++)
            good = convert(job, made.types[i], made.integers[1 + i]);
    }
    return good;
}

static bool move_all(struct job *job)
{
    bool good = true;
    if (job->transfer->external32) {
        dloop_type *dense = NULL;
        good = succeeded(without_gaps(job->transfer->type, &dense)) && convert(job, dense, 1);
        dloop_type_free(dense);
    } else {
        for (int64_t left = job->transfer->bytes; good && left > 0; left -= SIEVE_MAX_BYTES)
            good = move_native(job, MIN(left, SIEVE_MAX_BYTES));
    }
    return good;
}

bool run_transfer(struct transfer *transfer)
{
    struct job *job = allocate(1, sizeof *job);
    bool done = false;
    transfer->reached = 0;
    if (job && (job->sieve =
                    sieve_open(transfer->array, transfer->origin, transfer->type, transfer->way))) {
        job->transfer = transfer;
        progress_begin(transfer->label, transfer->bytes);
        done = move_all(job);
        progress_clear();
        transfer->reached = sieve_close(job->sieve);
    }
    free(job);
    return done;
}
