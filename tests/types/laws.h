/* Checks of the type layer that the tests and the fuzzers share. Each returns the first fault that
 * it finds, or NULL. */
#ifndef TESTS_LAWS_H
#define TESTS_LAWS_H

#include "reference.h"

/* What holds of any type, however large: it survives both formats, and its answers agree with each
 * other and with its dataloop. The allocator may refuse. */
const char *broken_law(const dloop_type *type, const dloop_allocator *allocator);

/* Every query, on count items, against the type map. */
const char *unlike_type_map(const ref_type *description, int64_t count, ref_random *random);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return #condition;                                                                     \
    } while (0)

#endif
