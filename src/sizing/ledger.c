#include "ledger.h"

static __attribute__((noinline)) struct cell *insert_cell(struct ledger *ledger, uint64_t key)
{
    struct cell *cell = noted(calloc(1, sizeof *cell));
    if (cell) {
        cell->key = key;
        TABLE_ADD(ledger->cells, cell);
    }
    return cell;
}

static inline void add_to_cell(struct ledger *ledger, uint64_t key, int64_t bytes)
{
    struct cell *cell;
    TABLE_FIND(ledger->cells, key, cell);
    if (!cell)
        cell = insert_cell(ledger, key);
    if (cell)
        cell->bytes += bytes;
}

static void add_to_type(struct ledger *ledger, const struct share *share, int64_t bytes,
                        enum booking sign)
{
    struct carried *carried = usages_get(&ledger->usages, share->key, share->type);
    if (!carried)
        return;
    *(share->kind == SHARE_PACKED_TYPE ? &carried->packed : &carried->bytes) += sign * bytes;
    carried->blocks += sign;
}

static void add_to_side(struct tally *tally, const struct transfer *t, enum side side,
                        int64_t bytes, enum booking sign)
{
    tally->bytes[side] += sign * bytes;
    if (side < SIDE_PACKED)
        tally->sizes[side][bytes > 0 ? 64 - __builtin_clzll(bytes) : 0] += sign;
    if (side == SIDE_IN && t->upper_bound)
        tally->upper_bound += sign;
}

void ledger_book(struct ledger *ledger, const struct transfer *t, enum booking sign)
{
    for (unsigned sides = t->sides; sides; sides &= sides - 1) {
        enum side side = __builtin_ctz(sides);
        add_to_side(&ledger->tallies[t->function], t, side, t->bytes[side], sign);
    }
    for (int i = 0; i < t->share_count; i++) {
        const struct share *share = &t->shares[i];
        if (share->kind == SHARE_CELL)
            add_to_cell(ledger, share->key, sign * share->bytes);
        else if (share->kind != SHARE_STATUS_TYPE)
            add_to_type(ledger, share, share->bytes, sign);
    }
}

void ledger_book_status(struct ledger *ledger, const struct transfer *t, int64_t bytes)
{
    add_to_side(&ledger->tallies[t->function], t, t->status_side, bytes, BOOK);
    for (int i = 0; bytes && i < t->share_count; i++)
        if (t->shares[i].kind == SHARE_STATUS_TYPE)
            add_to_type(ledger, &t->shares[i], bytes, BOOK);
}

void ledger_describe_types(struct ledger *ledger, const struct transfer *t)
{
    for (int i = 0; i < t->share_count; i++)
        if (t->shares[i].type)
            usages_get(&ledger->usages, t->shares[i].key, t->shares[i].type);
}

void tally_add(struct tally *sum, const struct tally *more)
{
    for (int i = 0; i < TALLY_FIGURES; i++)
        ((int64_t *)sum)[i] += ((const int64_t *)more)[i];
}

void ledger_merge(struct ledger *sum, const struct ledger *more)
{
    for (int function = 0; function < FUNCTIONS; function++)
        tally_add(&sum->tallies[function], &more->tallies[function]);
    for (const struct cell *cell = more->cells; cell; cell = cell->hh.next)
        add_to_cell(sum, cell->key, cell->bytes);
    for (const struct usage *usage = more->usages.table; usage; usage = usage->hh.next)
        usages_add(&sum->usages, &usage->carried);
    sum->usages.trimmed |= more->usages.trimmed;
}

void ledger_clear(struct ledger *ledger)
{
    TABLE_CLEAR(ledger->cells, free);
    TABLE_CLEAR(ledger->usages.table, free);
}
