/* Moves a type's bytes between a file and memory, in few system calls and bounded memory.
 *
 * It lists a batch of runs, sorts them by page, and serves runs that lie close together with one
 * read (and one write) of the window around them. */
#ifndef TOOLS_SIEVE_H
#define TOOLS_SIEVE_H

#include "dataloop.h"
#include "files.h"

enum way {
    GATHER,  /* from the file */
    SCATTER, /* to the file */
    RESTORE  /* to the file, but no further than bytes differ, since a write beyond has failed */
};

enum { SIEVE_MAX_BYTES = 1 << 23 };

struct sieve;

/* The type's offset 0 is at origin in the file. NULL after a complaint. */
struct sieve *sieve_open(const struct file *file, int64_t origin, const dloop_type *type,
                         enum way way);

/* Moves the next bytes of the packed stream, at most SIEVE_MAX_BYTES. */
bool sieve_move(struct sieve *sieve, char *data, int64_t bytes);

/* Returns the position in the stream beyond which nothing was touched. */
int64_t sieve_close(struct sieve *sieve);

#endif
