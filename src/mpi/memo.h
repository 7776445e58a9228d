/* What one import or export has converted so far, so that a shared subtype stays shared. */
#ifndef DLOOP_MPI_MEMO_H
#define DLOOP_MPI_MEMO_H

#include "dataloop_mpi.h"

/* The memo owns whichever of the two is not 0. */
struct converted {
    const dloop_type *type;
    MPI_Datatype datatype;
};

/* An empty memo is a NULL pointer. */
struct memo;

const struct converted *dloopi_memo_find(struct memo *memo, const void *key, size_t bytes);

/* Takes over value, even when it fails with DLOOP_ERR_NOMEM. */
int dloopi_memo_add(struct memo **memo, const void *key, size_t bytes, struct converted value);

void dloopi_memo_free(struct memo *memo);

#endif
