/* Fills the cache, and empties it before the host can reuse a handle. */
#include "cache.h"
#include "host.h"

#include <pthread.h>
#include <stdlib.h>

struct slot dloopi_mpi_cache[1 << CACHE_BITS];

/* Never held across an MPI call: the host may run callbacks under a lock of its own. */
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;

static atomic_int keyval = MPI_KEYVAL_INVALID;

/* Frees the slot, and hands over its reference. */
static const dloop_type *vacate(struct slot *slot)
{
    const dloop_type *type = slot->type;
    slot->datatype = 0;
    slot->type = NULL;
    slot->error = DLOOP_OK;
    return type;
}

static const dloop_type *evict(MPI_Datatype datatype)
{
    pthread_mutex_lock(&writing);
    struct slot *slot = cache_find(datatype);
    const dloop_type *type = slot ? vacate(slot) : NULL;
    pthread_mutex_unlock(&writing);
    return type;
}

static void evict_all(void)
{
    pthread_mutex_lock(&writing);
    for (size_t i = 0; i < 1 << CACHE_BITS; i++)
        for (struct slot *slot = &dloopi_mpi_cache[i]; slot; slot = slot->next)
            if (slot->datatype)
                dloop_type_free(vacate(slot));
    pthread_mutex_unlock(&writing);
}

/* MPICH and Open MPI call this when the last reference to a datatype goes, which may be long after
 * MPI_Type_free() and on any thread, but is before its handle is reused. */
static int on_free(MPI_Datatype datatype, int key, void *value, void *extra)
{
    (void)key, (void)value, (void)extra;
    dloop_type_free(evict(datatype));
    return MPI_SUCCESS;
}

static int on_finalize(MPI_Datatype sentinel, int key, void *value, void *extra)
{
    (void)sentinel, (void)key, (void)value, (void)extra;
    keyval = MPI_KEYVAL_INVALID;
    evict_all();
    return MPI_SUCCESS;
}

/* Open MPI spells MPI_TYPE_NULL_COPY_FN as a function of its own, outside the PMPI_ names. */
static int copy_nothing(MPI_Datatype old, int key, void *extra, void *value, void *copy,
                        int *copied)
{
    (void)old, (void)key, (void)extra, (void)value, (void)copy;
    *copied = 0;
    return MPI_SUCCESS;
}

/* After the last session ends, a new one may reuse keyvals, and the handles of types that were
 * never freed, with no callback. Sessions have no attributes, so we see the end on a predefined
 * type that the host destroys then: a pair in MPICH, an F90 type in Open MPI. */
static int watch_for_finalize(void)
{
    MPI_Datatype sentinel = MPI_FLOAT_INT;
    int key;
#ifdef OPEN_MPI
    if (PMPI_Type_create_f90_integer(1, &sentinel))
        return DLOOP_ERR_ARG;
#endif
    return from_host(PMPI_Type_create_keyval(copy_nothing, on_finalize, &key, NULL) ||
                     PMPI_Type_set_attr(sentinel, key, NULL) || PMPI_Type_free_keyval(&key));
}

static int watch_for_free(MPI_Datatype datatype)
{
    if (keyval == MPI_KEYVAL_INVALID) {
        int key, none = MPI_KEYVAL_INVALID;
        if (watch_for_finalize() || PMPI_Type_create_keyval(copy_nothing, on_free, &key, NULL))
            return DLOOP_ERR_ARG;
        if (!atomic_compare_exchange_strong(&keyval, &none, key))
            PMPI_Type_free_keyval(&key);
    }
    return from_host(PMPI_Type_set_attr(datatype, keyval, NULL));
}

static struct slot *free_slot(struct slot *chain)
{
    struct slot *slot = chain_find(chain, 0);
    if (!slot && (slot = calloc(1, sizeof *slot))) {
        slot->next = chain->next;
        chain->next = slot;
    }
    return slot;
}

int dloopi_mpi_remember(MPI_Datatype datatype, bool named, const dloop_type *type, int error)
{
    pthread_mutex_lock(&writing);
    bool known = cache_find(datatype);
    struct slot *slot = known ? NULL : free_slot(cache_chain(datatype));
    if (slot) {
        slot->type = type;
        slot->error = error;
        slot->datatype = datatype;
    }
    pthread_mutex_unlock(&writing);
    if (!slot) {
        dloop_type_free(type);
        return known ? DLOOP_OK : DLOOP_ERR_NOMEM;
    }
    /* Only the thread that filled the slot sets the attribute: a second one would delete it. */
    if (named || watch_for_free(datatype) == DLOOP_OK)
        return DLOOP_OK;
    evict(datatype); /* and keep the reference, since another thread may have found the type */
    return DLOOP_ERR_ARG;
}
