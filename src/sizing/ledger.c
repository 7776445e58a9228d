#include "ledger.h"

void tally_add(struct tally *sum, const struct tally *more)
{
    for (int i = 0; i < TALLY_FIGURES; i++)
        ((int64_t *)sum)[i] += ((const int64_t *)more)[i];
}

bool tally_is_used(const struct tally *tally)
{
    static const struct tally unused;
    return memcmp(tally, &unused, sizeof unused) != 0;
}

void ledger_book_shares(struct ledger *ledger, const struct flow shares[], int count,
                        enum booking sign)
{
    for (int i = 0; i < count; i++)
        ledger_book_flow(ledger, shares[i], false, sign);
}

void ledger_merge(struct ledger *sum, const struct ledger *more)
{
    for (int function = 0; function < FUNCTIONS; function++)
        tally_add(&sum->tallies[function], &more->tallies[function]);
    MAP_EACH (&more->cells, cell)
        ledger_book_flow(sum, (struct flow){.bytes = cell->figure, .cell = cell->key}, false, BOOK);
    MAP_EACH (&more->usages.by_identity, usage)
        usages_add(&sum->usages, usage->pointer);
    sum->usages.trimmed |= more->usages.trimmed;
}

void ledger_clear(struct ledger *ledger)
{
    map_clear(&ledger->cells);
    usages_clear(&ledger->usages);
}
