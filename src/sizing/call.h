/* The way in and out of every wrapper. Calls do not nest, so each thread has one struct call, which
 * also holds its ledger: the fast path writes nothing that threads share. */
#ifndef SIZING_CALL_H
#define SIZING_CALL_H

#include <dataloop_size.h>

#include "ledger.h"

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

struct call {
    bool busy, counted, timed;
    enum function function;
    const dloop_size_hooks *hooks;
    int64_t began;
    MPI_Status spare_status;
    struct transfer transfer;
    struct watch watch;
    struct call *next, *next_idle;
    struct ledger ledger;
};

/* NULL if the call is only to be passed on: MPI is not running, or the host or a hook makes it from
 * inside another. */
struct call *call_enter(enum function function);

/* Returns result. */
int call_leave(struct call *call, int result);

/* An empty transfer for a rule to fill. */
static inline struct transfer *call_transfer(struct call *call)
{
    struct transfer *t = &call->transfer;
    *t = (struct transfer){
        .function = call->function, .share_room = t->share_room, .shares = t->shares};
    return t;
}

static inline MPI_Status *call_status(struct call *call, MPI_Status *status)
{
    return status == MPI_STATUS_IGNORE ? &call->spare_status : status;
}

void calls_set_running(bool running);

/* Adds the ledgers of all threads, past and present. None may be inside a wrapper. */
void calls_sum(struct ledger *sum);

#endif
