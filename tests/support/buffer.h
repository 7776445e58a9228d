/* A buffer that catches stray accesses. Only pages that hold bytes of its runs are mapped, and
 * all other bytes of those pages are canaries. */
#ifndef REF_BUFFER_H
#define REF_BUFFER_H

#include "reference.h"

/* Which end touches an unmapped page. Neither means a random alignment. */
typedef enum ref_placement { REF_FLUSH_LOW, REF_FLUSH_HIGH, REF_FLUSH_NEITHER } ref_placement;

typedef struct ref_buffer {
    unsigned char *origin; /* what the runs' offsets count from */
    ref_run *runs;
    int64_t run_count, size;
    unsigned char *mapping, *mapped; /* the second has a flag for each page of the first */
    int64_t pages;
    unsigned char *canaries; /* those that the runs cover, in packed order */
} ref_buffer;

ref_buffer ref_buffer_of_map(const ref_map *map, ref_placement placement, ref_random *random);
ref_buffer ref_buffer_of_bytes(int64_t size, ref_placement placement, ref_random *random);
void ref_buffer_free(ref_buffer *buffer);

/* These move the bytes of the runs, in packed order. */
void ref_buffer_write(const ref_buffer *buffer, const unsigned char *bytes);
void ref_buffer_read(const ref_buffer *buffer, unsigned char *bytes);

/* Fills the runs with noise, and returns what they then hold. The caller frees that. */
unsigned char *ref_buffer_scramble(const ref_buffer *buffer, ref_random *random);

/* Compares the runs with want, and the rest with the canaries. Returns what is wrong, or NULL.
 * A byte that is covered twice may hold either value, and one flagged in ignored (optional) any.
 * Afterwards the runs hold canaries too. */
const char *ref_buffer_check(const ref_buffer *buffer, const unsigned char *want,
                             const bool *ignored);

#endif
