/* The list of checks. Their code, in checks/, needs nothing but MPI, because each reproducer is a
 * copy of it with one trial written out. */
#ifndef CONFORM_CHECKS_H
#define CONFORM_CHECKS_H

#include "checks/trial.h"

enum check_id {
    CHECK_SIZE,
    CHECK_BOUNDS,
    CHECK_TRUE_BOUNDS,
    CHECK_CONTENTS,
    CHECK_PACK,
    CHECK_UNPACK,
    CHECK_EXTERNAL32,
    CHECK_SENDRECV,
    CHECK_ELEMENTS,
    CHECK_LARGE,
    CHECK_SEND,
    CHECK_PUT,
    CHECK_GET,
    CHECK_ACCUMULATE,
    CHECK_SHORT_BUFFER,
    CHECK_OVERFLOW,
    CHECK_COUNT
};

/* What a check needs, or else it is skipped. */
enum {
    NEEDS_DATA = 1,    /* a type map that is not empty */
    NEEDS_BOUNDS = 2,  /* data or markers */
    NEEDS_INTS = 4,    /* arguments that fit the plain constructors */
    NEEDS_MAP = 8,     /* a type map small enough to write out */
    NEEDS_APART = 16,  /* no overlap, so that it may be received into */
    NEEDS_OP = 32,     /* one predefined type, aligned */
    NEEDS_PARTNER = 64 /* a second rank */
};

/* In the order of the report. */
enum severity { WRONG_BYTES, CRASH, REFUSAL, WRONG_ANSWER, WRONG_BOUNDS, ADVISORY, SEVERITIES };

struct check {
    const char *name;
    void (*run)(struct trial *trial); /* NULL if this MPI lacks the calls */
    const char *function, *file;
    enum check_id after; /* must have passed, so that one fault is not reported by many checks */
    unsigned needs;
    enum severity severity; /* of a wrong result */
    const char *rule;
};

extern const struct check checks[CHECK_COUNT];

#endif
