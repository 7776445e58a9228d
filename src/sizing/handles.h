/* What we know about each live datatype, communicator and window, found by its handle. MPI reuses
 * handles, so each carries an attribute whose deletion drops the knowledge. */
#ifndef SIZING_HANDLES_H
#define SIZING_HANDLES_H

#include "host.h"
#include "map.h"

/* A handle of any kind as a number that is never 0. */
#define HANDLE_KEY(handle, kind) ((uint64_t)(uintptr_t)(handle) << 3 | (kind))
#define TYPE_KEY(type) HANDLE_KEY(type, 1)
#define COMM_KEY(comm) HANDLE_KEY(comm, 2)
#define WIN_KEY(win) HANDLE_KEY(win, 3)
#define FILE_KEY(file) HANDLE_KEY(file, 4)
#define REQUEST_KEY(request) HANDLE_KEY(request, 5)

/* Entries are recycled and not freed, so that a reader may follow an old pointer to one. */
struct handle {
    _Atomic uint64_t key; /* 0 while the entry is unused */
    void *facts;
    void (*release)(void *facts);
    struct handle *next_unused;
};

enum { HANDLE_SLOTS = 4096 };
extern struct handle *_Atomic recent_handles[HANDLE_SLOTS];

void *handle_search(uint64_t key);

/* The facts about a live handle, or NULL. One that was used recently takes no lock and no write. */
static inline void *handle_facts(uint64_t key)
{
    const struct handle *recent =
        atomic_load_explicit(&recent_handles[hash_key(key) % HANDLE_SLOTS], memory_order_acquire);
    if (USUALLY(recent && atomic_load_explicit(&recent->key, memory_order_acquire) == key))
        return recent->facts;
    return handle_search(key);
}

/* Each takes over facts and returns the ones now kept: another thread's if it came first, or NULL
 * if memory ran out. Predefined types are never freed, and get no attribute. */
void *handle_keep_type(MPI_Datatype type, bool predefined, void *facts);
void *handle_keep_comm(MPI_Comm comm, void *facts, void (*release)(void *facts));
void *handle_keep_win(MPI_Win win, void *facts, void (*release)(void *facts));

void handles_open(void);

/* Drops everything. No other thread may be inside a wrapper. */
void handles_close(void);

#endif
