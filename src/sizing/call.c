#include "call.h"

#include <pthread.h>
#include <time.h>

#include "lifecycle.h"

atomic_bool figures_lost;

atomic_uint call_mode = MODE_STOPPED;
static const dloop_size_hooks *_Atomic current_hooks;

/* A thread that ends leaves its struct call, figures and all, to the next one that begins. */
_Thread_local struct call *this_thread __attribute__((tls_model("initial-exec")));
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct call *all, *idle;
static pthread_key_t thread_end;

static void set_mode(unsigned flag, bool on)
{
    if (on)
        call_mode |= flag;
    else
        call_mode &= ~flag;
}

void calls_set_running(bool running)
{
    set_mode(MODE_STOPPED, !running);
}

void dloop_size_set_timing(bool on)
{
    set_mode(MODE_TIMED, on);
}

void dloop_size_set_hooks(const dloop_size_hooks *hooks)
{
    pthread_mutex_lock(&lock);
    current_hooks = hooks;
    set_mode(MODE_HOOKED, hooks);
    pthread_mutex_unlock(&lock);
}

EXPORT int MPI_Pcontrol(const int level, ...)
{
    if (level == 0 || level == 1)
        set_mode(MODE_PAUSED, level == 0);
    return PMPI_Pcontrol(level);
}

static void leave_to_next_thread(void *ended)
{
    struct call *call = ended;
    this_thread = NULL;
    call->busy = false;
    pthread_mutex_lock(&lock);
    call->next_idle = idle;
    idle = call;
    pthread_mutex_unlock(&lock);
}

static struct call *take_for_this_thread(void)
{
    pthread_mutex_lock(&lock);
    struct call *call = idle ? idle : noted(calloc(1, sizeof *call));
    if (idle) {
        idle = call->next_idle;
    } else if (call) {
        call->workspace.usages = &call->ledger.usages;
        call->next = all;
        all = call;
    }
    pthread_mutex_unlock(&lock);
    pthread_setspecific(thread_end, call);
    return call;
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

struct call *call_enter_slowly(enum function function)
{
    if (call_mode & MODE_STOPPED && !lifecycle_notice_world())
        return NULL;
    if (!this_thread)
        this_thread = take_for_this_thread();
    struct call *call = this_thread;
    if (!call || call->busy)
        return NULL;
    unsigned mode = call_mode;
    call->busy = call->special = true;
    call->function = function;
    call->hooks = current_hooks;
    call->counted = !(mode & MODE_PAUSED);
    call->ledger.tallies[function].calls += call->counted;
    if (call->counted && call->hooks && call->hooks->enter)
        call->hooks->enter(call->hooks->context, function_names[function]);
    call->began = call->counted && mode & MODE_TIMED ? now() : 0;
    return call;
}

void call_leave_slowly(struct call *call, int result)
{
    int64_t elapsed = call->began ? now() - call->began : 0;
    call->ledger.tallies[call->function].nanoseconds += elapsed;
    if (call->counted && call->hooks && call->hooks->leave)
        call->hooks->leave(call->hooks->context, function_names[call->function], result, elapsed);
    call->counted = true;
    call->special = false;
    call->raised = MPI_SUCCESS;
    call->began = 0;
    call->hooks = NULL;
}

void calls_sum(struct ledger *sum)
{
    pthread_mutex_lock(&lock);
    for (const struct call *call = all; call; call = call->next)
        ledger_merge(sum, &call->ledger);
    pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void load(void)
{
    const char *timing = getenv("DATALOOP_TIMING");
    dloop_size_set_timing(timing && strcmp(timing, "1") == 0);
    pthread_key_create(&thread_end, leave_to_next_thread);
}

/* Ledgers outlast a report, since MPI can begin again with a new session. While MPI still runs,
 * other threads may be using them. */
__attribute__((destructor)) static void unload(void)
{
    if (!(call_mode & MODE_STOPPED))
        return;
    pthread_key_delete(thread_end);
    this_thread = idle = NULL;
    while (all) {
        struct call *call = all;
        all = call->next;
        ledger_clear(&call->ledger);
        free(call->workspace.shares);
        free(call->watch.entries);
        free(call->watch.statuses);
        while (call->spare_count)
            free(call->spares[--call->spare_count]);
        free(call);
    }
}
