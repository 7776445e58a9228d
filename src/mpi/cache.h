/* The imports of live datatypes, by handle.
 *
 * A reader needs no lock, because it asks only for a handle that stays alive during its call:
 * slots never move or go away, and a slot with that handle cannot change until the handle dies. */
#ifndef DLOOP_MPI_CACHE_H
#define DLOOP_MPI_CACHE_H

#include "dataloop_mpi.h"

#include <stdatomic.h>

struct slot {
    _Atomic(MPI_Datatype) datatype; /* 0 in a free slot, which has neither type nor error */
    int error;                      /* why there is no type */
    const dloop_type *type;
    _Atomic(struct slot *) next;
};

enum { CACHE_BITS = 13 };

/* The first slot of each chain lies in the table, so that most hits read one cache line. */
extern __attribute__((visibility("hidden"))) struct slot dloopi_mpi_cache[1 << CACHE_BITS];

static inline struct slot *cache_chain(MPI_Datatype datatype)
{
    return &dloopi_mpi_cache[(uintptr_t)datatype * UINT64_C(0x9e3779b97f4a7c15) >>
                             (64 - CACHE_BITS)];
}

static inline struct slot *chain_find(struct slot *slot, MPI_Datatype datatype)
{
    while (__builtin_expect(atomic_load_explicit(&slot->datatype, memory_order_acquire) != datatype,
                            0))
        if (!(slot = atomic_load_explicit(&slot->next, memory_order_acquire)))
            return NULL;
    return slot;
}

static inline struct slot *cache_find(MPI_Datatype datatype)
{
    return chain_find(cache_chain(datatype), datatype);
}

/* NULL if the datatype was refused, or has not been imported. */
static inline const dloop_type *cached_type(MPI_Datatype datatype)
{
    const struct slot *slot = cache_find(datatype);
    return slot ? slot->type : NULL;
}

/* Records the outcome of an import, unless another thread just did, and takes over the reference
 * to type either way. A named datatype is never freed, so it needs no attribute. */
int dloopi_mpi_remember(MPI_Datatype datatype, bool named, const dloop_type *type, int error);

#endif
