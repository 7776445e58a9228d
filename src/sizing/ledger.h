/* A ledger: all the figures that one thread has booked. An operation may start on one thread and be
 * taken back on another, so only the sum of all ledgers has meaning. */
#ifndef SIZING_LEDGER_H
#define SIZING_LEDGER_H

#include "transfer.h"

/* Class 0 is for empty messages, and class k for sizes from 2^(k-1) to 2^k - 1. */
enum { SIZE_CLASSES = 64 };

/* Only int64_t members, since tallies are summed as arrays. */
struct tally {
    int64_t calls, bytes[SIDES], packed[SIDES];
    int64_t nanoseconds, unknown, upper_bound;
    int64_t sizes[SIDES][SIZE_CLASSES];
};

enum { TALLY_FIGURES = sizeof(struct tally) / sizeof(int64_t) };

void tally_add(struct tally *sum, const struct tally *more);

/* Calls alone do not tell: a request made during a pause can be started after it. */
bool tally_is_used(const struct tally *tally);

struct ledger {
    struct map cells; /* bytes by cell_key() */
    struct usages usages;
    struct tally tallies[FUNCTIONS];
};

enum booking { TAKE_BACK = -1, BOOK = 1 };

/* Books a flow to its cell and its datatype. */
static inline void ledger_book_flow(struct ledger *ledger, struct flow flow, bool is_packing,
                                    enum booking sign)
{
    if (!flow.bytes)
        return;
    struct map_slot *cell = flow.cell ? map_enter(&ledger->cells, flow.cell) : NULL;
    if (cell)
        cell->figure += sign * flow.bytes;
    struct carried *carried = flow.type ? usages_get(&ledger->usages, flow.type) : NULL;
    if (carried) {
        *(is_packing ? &carried->packed : &carried->bytes) += sign * flow.bytes;
        carried->blocks += sign;
    }
}

/* Books one side of a transfer as so many bytes, but not its shares. */
static inline void ledger_book_side(struct ledger *ledger, const struct transfer *t, enum side side,
                                    int64_t bytes, enum booking sign)
{
    struct tally *tally = &ledger->tallies[t->function];
    if (RARELY(t->is_packing)) {
        tally->packed[side] += sign * bytes;
    } else {
        tally->bytes[side] += sign * bytes;
        tally->sizes[side][bytes > 0 ? 64 - __builtin_clzll(bytes) : 0] += sign;
    }
    if (side == SIDE_IN && RARELY(t->upper_bound))
        tally->upper_bound += sign;
    ledger_book_flow(ledger, (struct flow){bytes, t->flows[side].cell, t->flows[side].type},
                     t->is_packing, sign);
}

void ledger_book_shares(struct ledger *ledger, const struct flow shares[], int count,
                        enum booking sign);

void ledger_merge(struct ledger *sum, const struct ledger *more);

/* Frees its tables. */
void ledger_clear(struct ledger *ledger);

#endif
