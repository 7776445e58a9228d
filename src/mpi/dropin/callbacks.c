/* A program may pack with a datatype from inside that datatype's attribute delete callback. It must
 * not be imported then: Open MPI has already dropped its contents, and MPICH loses an attribute set
 * so late, which would leave a stale entry in the cache. No MPI call tells that a datatype is
 * dying, so the program's callbacks are wrapped. */
#include "dropin.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Kept for good, since a callback may run after its keyval is freed, and shared where equal. */
struct callbacks {
    MPI_Type_copy_attr_function *on_copy;
    MPI_Type_delete_attr_function *on_delete;
    void *extra;
    struct callbacks *next;
};

static _Atomic(struct callbacks *) registered;
static _Thread_local __attribute__((tls_model("initial-exec"))) int deleting;

bool dloopi_in_delete_callback(void)
{
    return deleting > 0;
}

static int copy_attribute(MPI_Datatype old, int key, void *wrapped, void *value, void *copy,
                          int *copied)
{
    const struct callbacks *user = wrapped;
    return user->on_copy(old, key, user->extra, value, copy, copied);
}

static int delete_attribute(MPI_Datatype datatype, int key, void *value, void *wrapped)
{
    const struct callbacks *user = wrapped;
    deleting++;
    int error = user->on_delete(datatype, key, value, user->extra);
    deleting--;
    return error;
}

static struct callbacks *keep(struct callbacks user)
{
    struct callbacks *kept;
    for (kept = registered; kept; kept = kept->next)
        if (kept->on_copy == user.on_copy && kept->on_delete == user.on_delete &&
            kept->extra == user.extra)
            return kept;
    if (!(kept = malloc(sizeof *kept)))
        return NULL;
    *kept = user;
    while (!atomic_compare_exchange_weak(&registered, &kept->next, kept))
        ;
    return kept;
}

EXPORTED int MPI_Type_create_keyval(MPI_Type_copy_attr_function *on_copy,
                                    MPI_Type_delete_attr_function *on_delete, int *key, void *extra)
{
    if (!on_delete)
        return PMPI_Type_create_keyval(on_copy, on_delete, key, extra);
    struct callbacks *user = keep((struct callbacks){on_copy, on_delete, extra, NULL});
    if (!user)
        return MPI_ERR_NO_MEM;
    return PMPI_Type_create_keyval(on_copy ? copy_attribute : NULL, delete_attribute, key, user);
}
