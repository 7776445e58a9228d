#include "handles.h"

#include <pthread.h>

struct handle *_Atomic recent_handles[HANDLE_SLOTS];

/* Delete callbacks take this lock while the host holds its own, so no MPI call is made under it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct map live;
static struct handle *unused;
static int type_keyval, comm_keyval, win_keyval;

static struct handle *find(uint64_t key)
{
    const struct map_slot *slot = map_find(&live, key);
    return slot ? slot->pointer : NULL;
}

void *handle_search(uint64_t key)
{
    pthread_mutex_lock(&lock);
    struct handle *entry = find(key);
    if (entry)
        recent_handles[hash_key(key) % HANDLE_SLOTS] = entry;
    pthread_mutex_unlock(&lock);
    return entry ? entry->facts : NULL;
}

static bool insert(uint64_t key, void *facts, void (*release)(void *))
{
    if (!unused)
        unused = noted(calloc(1, sizeof *unused));
    struct map_slot *slot = unused ? map_enter(&live, key) : NULL;
    if (!slot)
        return false;
    struct handle *entry = slot->pointer = unused;
    unused = entry->next_unused;
    entry->facts = facts;
    entry->release = release;
    entry->key = key;
    return true;
}

/* Returns whether these facts are the ones kept. If so, the caller sets the attribute. */
static bool keep(uint64_t key, void *facts, void (*release)(void *))
{
    pthread_mutex_lock(&lock);
    bool kept = !find(key) && insert(key, facts, release);
    pthread_mutex_unlock(&lock);
    if (!kept)
        release(facts);
    return kept;
}

static void retire(struct handle *entry)
{
    entry->key = 0;
    entry->release(entry->facts);
    entry->next_unused = unused;
    unused = entry;
}

static int forget(uint64_t key)
{
    pthread_mutex_lock(&lock);
    struct handle *entry = map_take(&live, key);
    if (entry)
        retire(entry);
    pthread_mutex_unlock(&lock);
    return MPI_SUCCESS;
}

static int forget_type(MPI_Datatype type, UNUSED int keyval, UNUSED void *value, UNUSED void *state)
{
    return forget(TYPE_KEY(type));
}

static int forget_comm(MPI_Comm comm, UNUSED int keyval, UNUSED void *value, UNUSED void *state)
{
    return forget(COMM_KEY(comm));
}

static int forget_win(MPI_Win win, UNUSED int keyval, UNUSED void *value, UNUSED void *state)
{
    return forget(WIN_KEY(win));
}

void *handle_keep_type(MPI_Datatype type, bool predefined, void *facts)
{
    if (keep(TYPE_KEY(type), facts, free) && !predefined)
        PMPI_Type_set_attr(type, type_keyval, NULL);
    return handle_search(TYPE_KEY(type));
}

void *handle_keep_comm(MPI_Comm comm, void *facts, void (*release)(void *))
{
    if (keep(COMM_KEY(comm), facts, release))
        PMPI_Comm_set_attr(comm, comm_keyval, NULL);
    return handle_search(COMM_KEY(comm));
}

void *handle_keep_win(MPI_Win win, void *facts, void (*release)(void *))
{
    if (keep(WIN_KEY(win), facts, release))
        PMPI_Win_set_attr(win, win_keyval, NULL);
    return handle_search(WIN_KEY(win));
}

void handles_open(void)
{
    PMPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, forget_type, &type_keyval, NULL);
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget_comm, &comm_keyval, NULL);
    PMPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, forget_win, &win_keyval, NULL);
}

void handles_close(void)
{
    PMPI_Type_free_keyval(&type_keyval);
    PMPI_Comm_free_keyval(&comm_keyval);
    PMPI_Win_free_keyval(&win_keyval);
    pthread_mutex_lock(&lock);
    for (int slot = 0; slot < HANDLE_SLOTS; slot++)
        recent_handles[slot] = NULL;
    MAP_EACH (&live, slot)
        retire(slot->pointer);
    map_clear(&live);
    while (unused) {
        struct handle *entry = unused;
        unused = entry->next_unused;
        free(entry);
    }
    pthread_mutex_unlock(&lock);
}
