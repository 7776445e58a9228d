/* When counting starts and when the report is made, with MPI_Init or with sessions. */
#ifndef SIZING_LIFECYCLE_H
#define SIZING_LIFECYCLE_H

#include <stdbool.h>

#include "host.h"

/* Starts counting if the world has begun, since Fortran bindings may bypass our MPI_Init. Returns
 * whether counting runs. */
bool lifecycle_notice_world(void);

/* All the processes of the job. The caller frees the group. */
MPI_Group lifecycle_world_group(void);

#endif
