/* The processes that a communicator or a window addresses, and their ranks in the world. */
#ifndef SIZING_PEERS_H
#define SIZING_PEERS_H

#include "handles.h"

enum { OUTSIDE = -1 };

/* The partners of a collective, by slot: ranks[slot], or the slot itself if ranks is NULL. */
struct slots {
    int count;
    int *ranks;
};

struct peers {
    MPI_Comm comm;
    MPI_Win win;
    bool is_world, is_inter;
    int rank, local_size;
    struct slots everyone;              /* the remote group of an intercommunicator */
    struct slots sources, destinations; /* of a topology; some may be MPI_PROC_NULL */
    atomic_int outsiders;               /* see peers_reach_outside() */
    atomic_int *_Atomic pages[];        /* of world ranks, made and filled as peers are used */
};

struct peers *peers_study_comm(MPI_Comm comm);
struct peers *peers_study_win(MPI_Win win);
int peers_translate(struct peers *peers, int rank);

/* Both are valid until the handle is freed, and NULL if memory ran out. */
static inline struct peers *peers_of_comm(MPI_Comm comm)
{
    struct peers *known = handle_facts(COMM_KEY(comm));
    return known ? known : peers_study_comm(comm);
}

static inline struct peers *peers_of_win(MPI_Win win)
{
    struct peers *known = handle_facts(WIN_KEY(win));
    return known ? known : peers_study_win(win);
}

/* The peer's rank in the world, or OUTSIDE. */
static inline int peers_world_rank(struct peers *peers, int rank)
{
    return peers->is_world ? rank : peers_translate(peers, rank);
}

/* Whether any peer is OUTSIDE. */
bool peers_reach_outside(struct peers *peers);

#endif
