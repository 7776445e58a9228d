/* The methods that call MPI: a peer, or the drop-in where that is preloaded. */
#include "recipe.h"
#include "worker.h"

typedef struct message {
    layout *layout;
    char *user, *packed;
    int count, bytes;
    recipe recipe;
    MPI_Datatype type;
    MPI_Datatype other; /* a second type that some methods need */
} message;

static void release(void *context)
{
    message *m = context;
    recipe_free(&m->recipe, m->type);
    if (m->other != MPI_DATATYPE_NULL)
        MPI_Type_free(&m->other);
}

static void *prepare(layout *l)
{
    const recipe r = recipe_of(l->type);
    message *m = scratch(1, sizeof *m, release);
    *m = (message){l, l->user,         l->packed,        (int)l->count, (int)l->bytes,
                   r, recipe_make(&r), MPI_DATATYPE_NULL};
    return m;
}

static void pack_type(const message *m, MPI_Datatype type)
{
    int position = 0;
    MPI_Pack(m->user, m->count, type, m->packed, m->bytes, &position, MPI_COMM_SELF);
}

static void pack(void *context)
{
    const message *m = context;
    pack_type(m, m->type);
}

static void unpack(void *context)
{
    const message *m = context;
    int position = 0;
    MPI_Unpack(m->packed, m->bytes, &position, m->user, m->count, m->type, MPI_COMM_SELF);
}

static void pack_external(void *context)
{
    const message *m = context;
    MPI_Aint position = 0;
    MPI_Pack_external("external32", m->user, m->count, m->type, m->packed, m->bytes, &position);
}

static void unpack_external(void *context)
{
    const message *m = context;
    MPI_Aint position = 0;
    MPI_Unpack_external("external32", m->packed, m->bytes, &position, m->user, m->count, m->type);
}

static void create_and_pack(void *context)
{
    const message *m = context;
    MPI_Datatype type = recipe_make(&m->recipe);
    pack_type(m, type);
    recipe_free(&m->recipe, type);
}

static void send_to_self(const message *m, void *target, int count, MPI_Datatype type)
{
    MPI_Sendrecv(m->user, m->count, m->type, 0, 0, target, count, type, 0, 0, MPI_COMM_SELF,
                 MPI_STATUS_IGNORE);
}

static void copy_to_same(void *context)
{
    const message *m = context;
    send_to_self(m, m->layout->target, m->count, m->type);
}

static void *prepare_strided(layout *l)
{
    message *m = prepare(l);
    const recipe strided = recipe_of(l->strided);
    m->other = recipe_make(&strided);
    return m;
}

static void copy_to_strided(void *context)
{
    const message *m = context;
    send_to_self(m, m->layout->spare, 1, m->other);
}

#if MPICH_NUMVERSION >= 50000000
/* MPIX_Type_iov takes no count. */
static void *prepare_all_items(layout *l)
{
    message *m = prepare(l);
    if (m->count == 1)
        MPI_Type_dup(m->type, &m->other);
    else
        MPI_Type_contiguous(m->count, m->type, &m->other);
    MPI_Type_commit(&m->other);
    return m;
}

static void list_runs(void *context)
{
    const message *m = context;
    MPI_Count listed;
    MPIX_Type_iov(m->other, 0, (MPIX_Iov *)m->layout->spare, BUFFER_BYTES / sizeof(MPIX_Iov),
                  &listed);
    m->layout->listed = listed;
}
#endif

const method host_methods[] = {
    {"mpi pack", pack, PACKED, prepare},
    {"mpi unpack", unpack, USER, prepare},
    {"mpi pack32", pack_external, PACKED, prepare},
    {"mpi unpack32", unpack_external, USER, prepare},
    {"mpi create", create_and_pack, PACKED, prepare},
    {"mpi to-same", copy_to_same, TARGET, prepare},
    {"mpi to-strided", copy_to_strided, STRIDED, prepare_strided},
#if MPICH_NUMVERSION >= 50000000
    {"mpi list", list_runs, RUN_LIST, prepare_all_items},
#endif
    {0},
};
