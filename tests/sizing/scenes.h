/* Plain MPI programs, which know nothing of the library that is preloaded into them. */
#ifndef SCENES_H
#define SCENES_H

#include <mpi.h>

extern int me, ranks;

/* MPI_STATUSES_IGNORE, which as a constant draws a false warning from GCC with MPICH. */
extern MPI_Status *no_statuses;

/* MPI_Init_thread, which sets me and ranks. */
void begin(int thread_level);

MPI_Datatype named(MPI_Datatype type, const char *name);

/* Each is the whole of a program. argument may be NULL. */
void scene_random(const char *seed);
void scene_threads(const char *argument);
void scene_results(const char *argument);

#endif
