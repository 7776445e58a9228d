/* Preloaded into ranks that outnumber the cores. MPICH spins in UCX while it waits, so without
 * this each message would cost a time slice. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>

static unsigned (*progress)(void *worker);

__attribute__((constructor)) static void find_progress(void)
{
    progress = dlsym(RTLD_NEXT, "ucp_worker_progress");
}

unsigned ucp_worker_progress(void *worker)
{
    const unsigned events = progress(worker);
    if (events == 0)
        sched_yield();
    return events;
}
