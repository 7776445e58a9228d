/* A ledger: all the figures that one thread has booked. An operation may start on one thread and be
 * taken back on another, so only the sum of all ledgers has meaning. */
#ifndef SIZING_LEDGER_H
#define SIZING_LEDGER_H

#include "transfer.h"
#include "usage.h"

/* Class 0 is for empty messages, and class k for sizes from 2^(k-1) to 2^k - 1. */
enum { SIZE_CLASSES = 64 };

/* Only int64_t members, since tallies are summed as arrays. */
struct tally {
    int64_t calls, nanoseconds, unknown, upper_bound;
    int64_t bytes[SIDES];
    int64_t sizes[TRAFFIC_SIDES][SIZE_CLASSES];
};

enum { TALLY_FIGURES = sizeof(struct tally) / sizeof(int64_t) };

void tally_add(struct tally *sum, const struct tally *more);

/* Calls alone do not tell: a request made during a pause can be started after it. */
static inline bool tally_is_used(const struct tally *tally)
{
    static const struct tally unused;
    return memcmp(tally, &unused, sizeof unused) != 0;
}

struct cell {
    uint64_t key; /* a cell_key */
    int64_t bytes;
    UT_hash_handle hh;
};

struct ledger {
    struct cell *cells;
    struct usages usages;
    struct tally tallies[FUNCTIONS];
};

enum booking { TAKE_BACK = -1, BOOK = 1 };

/* The figures from the arguments. */
void ledger_book(struct ledger *ledger, const struct transfer *t, enum booking sign);

/* The figure that the status gave. */
void ledger_book_status(struct ledger *ledger, const struct transfer *t, int64_t bytes);

/* Copies the descriptions of the transfer's datatypes, which may be freed before it is booked. */
void ledger_describe_types(struct ledger *ledger, const struct transfer *t);

void ledger_merge(struct ledger *sum, const struct ledger *more);

/* Frees its tables. */
void ledger_clear(struct ledger *ledger);

#endif
