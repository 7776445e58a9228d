/* The arguments of each constructor, for all that reads or writes constructor calls. */
#ifndef DLOOP_COMBINER_H
#define DLOOP_COMBINER_H

#include "dataloop/type.h"

enum { COMBINER_COUNT = DLOOP_COMBINER_DUP + 1 };

/* A form spells a constructor's arguments in order, with one of these letters for each. */
enum argument {
    ARGUMENT_COUNT = '#', /* the length of every list, which the notation leaves out */
    ARGUMENT_NUMBER = 'n',
    ARGUMENT_ORDER = 'o',
    ARGUMENT_TYPE = 't',
    ARGUMENT_NUMBERS = 'N',
    ARGUMENT_DISTRIBUTIONS = 'D',
    ARGUMENT_DARGS = 'A',
    ARGUMENT_TYPES = 'T'
};

static inline bool is_list(char argument)
{
    return argument >= 'A' && argument <= 'Z';
}

static inline bool is_type(char argument)
{
    return argument == ARGUMENT_TYPE || argument == ARGUMENT_TYPES;
}

struct combiner_info {
    const char *name, *form;
    const char *usage; /* the arguments, as an error message shows them */
};

const struct combiner_info *dloopi_combiner_info(dloop_combiner combiner);

/* A word that the notation has for a value of some kind of argument. */
struct keyword {
    char argument;
    const char *word;
    int64_t value;
};

/* The i-th keyword, or NULL past the last. The first for a value is the one printed. */
const struct keyword *dloopi_keyword(size_t i);

#endif
