#include "peers.h"

#include "lifecycle.h"

/* A page holds world rank + BIAS, so that 0 means "not translated yet". */
enum { PAGE_RANKS = 256, BIAS = 2 };
enum { OUTSIDERS_UNKNOWN, OUTSIDERS_NONE, OUTSIDERS_SOME };

static int page_count(int size)
{
    return size / PAGE_RANKS + 1;
}

static struct peers *create(int size, MPI_Comm comm, MPI_Win win)
{
    struct peers *peers = noted(calloc(1, sizeof *peers + page_count(size) * sizeof *peers->pages));
    if (peers) {
        peers->everyone.count = size;
        peers->comm = comm;
        peers->win = win;
    }
    return peers;
}

static void release(void *facts)
{
    struct peers *peers = facts;
    for (int page = 0; page < page_count(peers->everyone.count); page++)
        free(peers->pages[page]);
    free(peers->sources.ranks);
    free(peers);
}

/* One array holds the sources, the destinations, and room for the weights that MPI may write. */
static bool allocate_neighbours(struct peers *peers, int sources, int destinations)
{
    int *ranks = noted(calloc(2 * ((size_t)sources + destinations) + 1, sizeof *ranks));
    if (!ranks)
        return false;
    peers->sources = (struct slots){sources, ranks};
    peers->destinations = (struct slots){destinations, ranks + sources};
    return true;
}

static void list_cartesian(struct peers *peers)
{
    int dimensions;
    PMPI_Cartdim_get(peers->comm, &dimensions);
    if (!allocate_neighbours(peers, 2 * dimensions, 0))
        return;
    int *pair = peers->sources.ranks;
    for (int d = 0; d < dimensions; d++, pair += 2)
        PMPI_Cart_shift(peers->comm, d, 1, &pair[0], &pair[1]);
    peers->destinations = peers->sources;
}

static void list_graph(struct peers *peers)
{
    int degree;
    PMPI_Graph_neighbors_count(peers->comm, peers->rank, &degree);
    if (!allocate_neighbours(peers, degree, 0))
        return;
    PMPI_Graph_neighbors(peers->comm, peers->rank, degree, peers->sources.ranks);
    peers->destinations = peers->sources;
}

static void list_distributed_graph(struct peers *peers)
{
    int in, out, weighted;
    PMPI_Dist_graph_neighbors_count(peers->comm, &in, &out, &weighted);
    if (!allocate_neighbours(peers, in, out))
        return;
    int *weights = peers->destinations.ranks + out;
    PMPI_Dist_graph_neighbors(peers->comm, in, peers->sources.ranks, weights, out,
                              peers->destinations.ranks, weights + in);
}

static void list_neighbours(struct peers *peers)
{
    int topology;
    PMPI_Topo_test(peers->comm, &topology);
    if (topology == MPI_CART)
        list_cartesian(peers);
    else if (topology == MPI_GRAPH)
        list_graph(peers);
    else if (topology == MPI_DIST_GRAPH)
        list_distributed_graph(peers);
}

struct peers *peers_study_comm(MPI_Comm comm)
{
    int is_inter, size;
    PMPI_Comm_test_inter(comm, &is_inter);
    (is_inter ? PMPI_Comm_remote_size : PMPI_Comm_size)(comm, &size);
    struct peers *peers = create(size, comm, MPI_WIN_NULL);
    if (!peers)
        return NULL;
    peers->is_world = comm == MPI_COMM_WORLD;
    peers->is_inter = is_inter;
    PMPI_Comm_rank(comm, &peers->rank);
    PMPI_Comm_size(comm, &peers->local_size);
    if (!is_inter)
        list_neighbours(peers);
    return handle_keep_comm(comm, peers, release);
}

struct peers *peers_study_win(MPI_Win win)
{
    MPI_Group group;
    int size;
    PMPI_Win_get_group(win, &group);
    PMPI_Group_size(group, &size);
    PMPI_Group_free(&group);
    struct peers *peers = create(size, MPI_COMM_NULL, win);
    return peers ? handle_keep_win(win, peers, release) : NULL;
}

static int ask_world_rank(const struct peers *peers, int rank)
{
    MPI_Group group, world = lifecycle_world_group();
    int translated;
    if (peers->win != MPI_WIN_NULL)
        PMPI_Win_get_group(peers->win, &group);
    else
        (peers->is_inter ? PMPI_Comm_remote_group : PMPI_Comm_group)(peers->comm, &group);
    PMPI_Group_translate_ranks(group, 1, &rank, world, &translated);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    return translated == MPI_UNDEFINED ? OUTSIDE : translated;
}

static atomic_int *page_of(struct peers *peers, int rank)
{
    atomic_int *_Atomic *place = &peers->pages[rank / PAGE_RANKS];
    atomic_int *page = atomic_load_explicit(place, memory_order_acquire);
    if (page)
        return page;
    atomic_int *fresh = calloc(PAGE_RANKS, sizeof *fresh);
    if (atomic_compare_exchange_strong(place, &page, fresh))
        return fresh;
    free(fresh);
    return page;
}

int peers_translate(struct peers *peers, int rank)
{
    atomic_int *page = page_of(peers, rank);
    int biased = page ? atomic_load_explicit(&page[rank % PAGE_RANKS], memory_order_relaxed) : 0;
    if (!biased) {
        biased = ask_world_rank(peers, rank) + BIAS;
        if (page)
            page[rank % PAGE_RANKS] = biased;
    }
    return biased - BIAS;
}

static bool find_outsider(const struct peers *peers)
{
    for (int rank = 0; rank < peers->everyone.count; rank++)
        if (ask_world_rank(peers, rank) == OUTSIDE)
            return true;
    return false;
}

bool peers_reach_outside(struct peers *peers)
{
    if (peers->outsiders == OUTSIDERS_UNKNOWN)
        peers->outsiders =
            !peers->is_world && find_outsider(peers) ? OUTSIDERS_SOME : OUTSIDERS_NONE;
    return peers->outsiders == OUTSIDERS_SOME;
}
