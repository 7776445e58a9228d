/* Ranks in order of load, from which pairs are read off at both ends. */
#ifndef SIZING_PAIR_H
#define SIZING_PAIR_H

#include <stdint.h>

struct load {
    int64_t bytes;
    int rank;
};

/* Heaviest first. Ties go to the lower rank. */
void sort_loads(struct load loads[], int ranks);

#endif
