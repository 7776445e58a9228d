/* The way in and out of every wrapper. Calls do not nest, so each thread has one struct call, which
 * also holds its ledger: the fast path writes nothing that threads share. */
#ifndef SIZING_CALL_H
#define SIZING_CALL_H

#include <dataloop_size.h>

#include "ledger.h"
#include "pending.h"

/* The requests that the call was given: see watch.h. */
struct watch {
    int count, room;
    bool claimed;
    MPI_Request *requests; /* the program's array, which the host changes */
    struct watched {
        MPI_Request before;
        struct pending *claim;
    } * entries;
    MPI_Status *statuses;
};

enum { MAX_SPARES = 256 };

struct call {
    bool busy;
    enum function function;
    /* A call that is special sets those below, and puts them back as it leaves. */
    bool special;
    bool counted;                  /* true, except in a pause */
    int raised;                    /* the error that the program's handler was given */
    int64_t began;                 /* 0 unless the call is timed */
    const dloop_size_hooks *hooks; /* NULL unless there are some */

    MPI_Status spare_status;
    struct workspace workspace;
    struct watch watch;
    int spare_count;
    struct pending *spares[MAX_SPARES]; /* freed operations, kept for their memory */
    struct call *next, *next_idle;
    struct ledger ledger;
};

/* The reasons to leave the fast path, in one word. */
enum { MODE_STOPPED = 1, MODE_PAUSED = 2, MODE_TIMED = 4, MODE_HOOKED = 8 };
extern atomic_uint call_mode;

extern _Thread_local struct call *this_thread __attribute__((tls_model("initial-exec")));

struct call *call_enter_slowly(enum function function);
void call_leave_slowly(struct call *call, int result);

/* NULL if the call is only to be passed on: MPI is not running, or the host or a hook makes it from
 * inside another. */
static inline struct call *call_enter(enum function function)
{
    struct call *call = this_thread;
    if (RARELY(!call || call->busy || call_mode))
        return call_enter_slowly(function);
    call->busy = true;
    call->function = function;
    call->ledger.tallies[function].calls++;
    return call;
}

/* How the call went, given what the host returned. */
static inline int call_outcome(const struct call *call, int returned)
{
    return HOST_FORGETS_HANDLED_ERRORS && RARELY(call->raised) ? call->raised : returned;
}

/* Returns result. */
static inline int call_leave(struct call *call, int result)
{
    if (RARELY(call->special))
        call_leave_slowly(call, result);
    call->busy = false;
    return result;
}

/* An empty transfer for a rule to fill. */
static inline struct transfer call_transfer(struct call *call)
{
    return (struct transfer){.function = call->function, .workspace = &call->workspace};
}

static inline MPI_Status *call_status(struct call *call, MPI_Status *status)
{
    return status == MPI_STATUS_IGNORE ? &call->spare_status : status;
}

void calls_set_running(bool running);

/* Adds the ledgers of all threads, past and present. None may be inside a wrapper. */
void calls_sum(struct ledger *sum);

#endif
