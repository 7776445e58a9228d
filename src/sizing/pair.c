#include "pair.h"

#include <stdlib.h>

#include <dataloop_size.h>

static int heaviest_first(const void *first, const void *second)
{
    const struct load *a = first, *b = second;
    if (a->bytes != b->bytes)
        return a->bytes > b->bytes ? -1 : 1;
    return a->rank - b->rank;
}

void sort_loads(struct load loads[], int ranks)
{
    qsort(loads, ranks, sizeof *loads, heaviest_first);
}

int dloop_size_pair(int ranks, const int64_t sizes[], int partners[])
{
    if (ranks <= 0)
        return ranks < 0 ? DLOOP_ERR_COUNT : DLOOP_OK;
    if (!sizes || !partners)
        return DLOOP_ERR_ARG;
    struct load *loads = calloc(ranks, sizeof *loads);
    if (!loads)
        return DLOOP_ERR_NOMEM;
    for (int rank = 0; rank < ranks; rank++)
        loads[rank] = (struct load){sizes[rank], rank};
    sort_loads(loads, ranks);
    for (int place = 0; place < ranks; place++)
        partners[loads[place].rank] = loads[ranks - 1 - place].rank;
    free(loads);
    return DLOOP_OK;
}
