/* Builds a type on the MPI, and asks the engine what to expect of it. */
#ifndef CONFORM_EXPECT_H
#define CONFORM_EXPECT_H

#include "checks.h"
#include "dataloop.h"

/* Beyond these, only the checks that move no data are run. */
enum { MAX_ELEMENTS = 1 << 16, MAX_SPAN = 1 << 26 };

/* Fills in what the standard says without asking the MPI: sizes, bounds and arguments. */
void expect_queries(struct trial *trial, const dloop_type *type);

/* That too, and all else that the check needs. Returns false if the check does not apply. If the
 * MPI refuses to build the type, trial->fault says so. */
bool begin_trial(struct trial *trial, enum check_id check, const dloop_type *type, int count);

/* Releases a trial that was zeroed and then given to either of them. */
void end_trial(struct trial *trial);

/* Fills in the type map of trial->count items, with values. Returns false if it is too large. */
bool expect_map(struct trial *trial, const dloop_type *type);

#endif
