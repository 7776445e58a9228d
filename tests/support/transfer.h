/* One pack or unpack whose result is known, to be made in every way that the engine offers. */
#ifndef REF_TRANSFER_H
#define REF_TRANSFER_H

#include "subject.h"

struct transfer {
    struct subject *subject;
    bool unpacking, external32;
    dloop_op op;
    int64_t size;                     /* of the stream */
    unsigned char *user, *stream;     /* what each side holds before, in packed order */
    unsigned char *want;              /* what the receiving side holds after */
    bool *padding;                    /* optional: bytes of want that may hold anything */
    bool *joined;                     /* optional: stream positions inside a whole element */
    int64_t misfit_begin, misfit_end; /* if not empty, the stream bytes of a value out of range */
};

/* Begins with noise on both sides and zeros in want. */
struct transfer transfer_new(struct subject *s, bool unpacking, bool external32, dloop_op op);
void transfer_compare(const struct transfer *t);
void transfer_free(struct transfer *t);

#endif
