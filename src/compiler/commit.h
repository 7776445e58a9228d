/* Getting a type's dataloop, which is compiled once and then shared by all threads. */
#ifndef DLOOP_COMMIT_H
#define DLOOP_COMMIT_H

#include "compiler/program.h"

/* The dataloop, or NULL if it has not been compiled. */
INLINE struct program *compiled(const dloop_type *type, enum flavour flavour)
{
    return atomic_load_explicit(&((dloop_type *)type)->programs[flavour], memory_order_acquire);
}

/* Sets *program to the dataloop for count items, or to NULL if they hold no data.
 * Errors: DLOOP_ERR_ARG, _COUNT, _OVERFLOW, _NOMEM, and _OP for a long double of unknown format. */
int dloopi_compile_for(const dloop_type *type, int64_t count, enum flavour flavour, bool may_draft,
                       const struct program **program);

/* The dataloop, if it is there and surely takes count items, which is all that most calls need. */
INLINE const struct program *ready_for(const dloop_type *type, int64_t count, enum flavour flavour)
{
    const struct program *program = type ? compiled(type, flavour) : NULL;
    return program && (uint64_t)count - 1 < (uint64_t)program->safe_count ? program : NULL;
}

#endif
