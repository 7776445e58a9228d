/* The serialised form of a type: see docs/formats.md. */
#ifndef DLOOP_FORMAT_H
#define DLOOP_FORMAT_H

#include "dataloop/combiner.h"

#define FORMAT_MAGIC                                                                               \
    "\x89"                                                                                         \
    "DLT"

/* A record's tag is its combiner or one of these, which leave room for more combiners. */
enum { FORMAT_VERSION = 1, TAG_BOUNDS = 62, TAG_END = 63 };

static inline const char *form_of(int64_t tag)
{
    return dloopi_combiner_info(tag == TAG_BOUNDS ? DLOOP_COMBINER_RESIZED : (dloop_combiner)tag)
        ->form;
}

#endif
