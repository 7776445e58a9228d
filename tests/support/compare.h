/* Holds the engine against the reference, on count items of one description. */
#ifndef REF_COMPARE_H
#define REF_COMPARE_H

#include "buffer.h"

enum ref_topic {
    REF_PLAIN = 1,      /* pack and unpack: whole, refused, and in fragments in any order */
    REF_EXTERNAL32 = 2, /* the same, and values out of range */
    REF_OPS = 4,        /* which operations are allowed, and the same for one of them */
    REF_RUNS = 8,       /* iov, each_run, count_runs and seek_run */
    REF_COPY = 16,      /* to and from other types */
    REF_ALL_TOPICS = 31,
    REF_EVERY_OP = 32 /* as REF_OPS, for all that are allowed */
};

/* Both return the first difference, or NULL. A stray access may also raise SIGSEGV. They draw one
 * seed from random, and take time and memory in proportion to the type map. They wrap the type in
 * one more level. */
const char *ref_compare(const ref_type *description, int64_t count, ref_random *random);
const char *ref_compare_topics(const ref_type *description, int64_t count, unsigned topics,
                               ref_placement placement, ref_random *random);

#endif
