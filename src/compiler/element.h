/* What a contig loop is made of: as much of a basic type as its dataloop must remember. */
#ifndef DLOOP_ELEMENT_H
#define DLOOP_ELEMENT_H

#include "dataloop/type.h"

#include <float.h>
#include <string.h>

enum conversion {
    CONVERT_NONE,
    CONVERT_UNSIGNED, /* an integer of another width */
    CONVERT_SIGNED,
    CONVERT_X87 /* 80-bit floating point to binary128 */
};

/* A complex number is two elements. Runs of equal elements may fuse. */
struct element {
    uint8_t stream, user; /* its bytes in the packed stream and in memory */
    uint8_t swap;         /* the bytes that change order: all of them, or 1 for none */
    uint8_t conversion;
};

#define BYTE_ELEMENT ((struct element){1, 1, 1, CONVERT_NONE})

/* Whether long double is one of the two formats that we can turn into binary128. */
#define LONG_DOUBLE_CONVERTS (LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113)

/* The element of a predefined type in FLAVOUR_EXTERNAL. */
struct element dloopi_external_element(const dloop_type *type);

static inline bool same_element(struct element a, struct element b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline bool may_not_fit(struct element element, bool packing)
{
    if (element.conversion == CONVERT_X87)
        return !packing;
    return element.conversion && packing == (element.stream < element.user);
}

/* The memory that some bytes of the stream stand for. They are whole elements. */
static inline int64_t user_bytes(struct element element, int64_t bytes)
{
    return element.stream == element.user ? bytes : bytes / element.stream * element.user;
}

#endif
