#ifndef CONFORM_REPRODUCER_H
#define CONFORM_REPRODUCER_H

#include "checks.h"
#include "dataloop.h"

/* Writes a program that needs only MPI, runs one check on count items of the type, and exits with
 * 1 if that fails. MPI must be initialised. */
void write_reproducer(FILE *out, enum check_id check, const dloop_type *type, int count);

#endif
