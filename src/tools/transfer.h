/* Streams a type's data between an array file and a packed file, natively or in external32. */
#ifndef TOOLS_TRANSFER_H
#define TOOLS_TRANSFER_H

#include "sieve.h"

struct transfer {
    const char *label; /* of the progress bar */
    enum way way;
    bool external32;
    const dloop_type *type;
    const struct file *array, *packed; /* packed is read or written in sequence */
    int64_t origin;                    /* where the type's offset 0 is in array */
    int64_t bytes;                     /* of the type's data, to move; all of them in external32 */
    int64_t reached;                   /* is set: the bytes beyond these were not touched */
};

/* False after a complaint. */
bool run_transfer(struct transfer *transfer);

#endif
