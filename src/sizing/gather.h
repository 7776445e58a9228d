/* Brings the ranks' figures to rank 0. Every function is collective over the job. */
#ifndef SIZING_GATHER_H
#define SIZING_GATHER_H

#include "ledger.h"
#include "pair.h"

struct job {
    MPI_Comm comm;
    int rank, ranks;
    /* This rank's figures. On rank 0, tallies and usages become those of the whole job. */
    struct ledger *ledger;
    /* The rest is for rank 0. */
    bool complete;
    int64_t (*per_rank)[SIDES];
    struct load *loads; /* heaviest first */
};

/* Returns false, on every rank, if one of them has no ledger or rank 0 has no memory. The caller
 * frees per_rank and loads either way. */
bool gather_totals(struct job *job);

struct matrix_entry {
    int source, destination;
    int64_t bytes;
};

/* Shows rank 0 every cell of a layer, a few at a time, so that it never holds the matrix. */
void gather_layer(const struct job *job, enum layer layer,
                  void (*visit)(void *context, const struct matrix_entry *entry), void *context);

#endif
