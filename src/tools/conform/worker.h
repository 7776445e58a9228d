/* The MPI runs in child processes, so that its crashes and hangs are findings like any other. */
#ifndef CONFORM_WORKER_H
#define CONFORM_WORKER_H

#include "checks.h"
#include "dataloop.h"

#include <limits.h>

enum outcome { PASSED, SKIPPED, WRONG, REFUSED, CRASHED, HUNG };

struct verdict {
    enum outcome outcome;
    char detail[sizeof((struct trial *)0)->fault];
};

/* What a worker says once MPI has started. */
struct greeting {
    int rank, ranks;
    char version[80];
};

/* The type's expression follows it on the socket. */
struct request {
    enum check_id check;
    int count, length;
    char reproducer[PATH_MAX]; /* if not empty, write this file in place of running the check */
};

/* The whole life of a worker. Ranks other than 0 take their requests from rank 0. */
_Noreturn void serve(int socket);

/* ---- In the parent, which never starts MPI ---- */

/* Returns only on rank 0. A check that takes longer than timeout seconds has hung. */
struct greeting start_workers(double timeout);
void stop_workers(void);

/* Makes the next check that needs no partner the first of its process. */
void refresh_worker(void);

/* Runs one check, or with a path writes its reproducer. */
struct verdict ask(enum check_id check, const dloop_type *type, int count, const char *path);

/* Whether a crash or hang has broken the job that mpiexec started, which cannot be restarted. */
bool job_is_lost(void);

#endif
