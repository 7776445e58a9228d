/* What the parts of libdataloop-pack.so ask of each other. */
#ifndef DLOOP_MPI_DROPIN_H
#define DLOOP_MPI_DROPIN_H

#include "dataloop_mpi.h"

#define EXPORTED __attribute__((visibility("default")))

/* Whether the program may pass buffers that only the host can reach. */
bool dloopi_may_be_device_memory(void);

/* Whether this thread is in one of the program's attribute delete callbacks. */
bool dloopi_in_delete_callback(void);

#endif
