/* The end of a run: the table on standard error, and the file. */
#ifndef SIZING_REPORT_H
#define SIZING_REPORT_H

#include <stdbool.h>

#include "host.h"

/* Collective over comm, which is private. With MPI_COMM_NULL it says that there is no report. */
void report_run(MPI_Comm comm, bool spawned);

#endif
