/* Starts, asks and replaces workers. Under mpiexec there are two on rank 0: one in the job, for the
 * checks that need a partner, and one outside it, which may crash without ending the job. */
#include "worker.h"
#include "types.h"

#include <err.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { START_SECONDS = 120, TICK_MILLISECONDS = 50 };

struct worker {
    pid_t pid; /* 0 if there is none */
    int socket;
};

static struct worker alone, in_job;
static bool launched;
static double patience;

extern char **environ;

/* Takes away the variables by which launchers tell MPI_Init which job to join. */
static void leave_the_job(void)
{
    static const char *const prefixes[] = {
        "PMI_",          "PMIX_",     "OMPI_COMM_", "OMPI_MCA_ess", "OMPI_MCA_orte",
        "OMPI_MCA_pmix", "MPI_LOCAL", "SLURM_",     "PALS_",        "FLUX_"};
    char **kept = environ;
    for (char **entry = environ; *entry; entry++) {
        bool keep = true;
        for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
            keep &= strncmp(*entry, prefixes[i], strlen(prefixes[i])) != 0;
        if (keep)
            *kept++ = *entry;
    }
    *kept = NULL;
}

/* Counts in ticks, so that the time for which the whole tool was suspended is no hang. */
static bool answers_within(const struct worker *worker, double seconds)
{
    for (long ticks = (long)(seconds * 1000 / TICK_MILLISECONDS); ticks >= 0; ticks--)
        if (poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, TICK_MILLISECONDS) > 0)
            return true;
    return false;
}

static bool receive(const struct worker *worker, void *bytes, ssize_t count)
{
    return recv(worker->socket, bytes, count, MSG_WAITALL) == count;
}

/* Returns the wait status. */
static int reap(struct worker *worker)
{
    int status = 0;
    waitpid(worker->pid, &status, 0);
    close(worker->socket);
    worker->pid = 0;
    return status;
}

static struct greeting start(struct worker *worker, bool may_join)
{
    int sockets[2];
    struct greeting greeting;
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) || (worker->pid = fork()) < 0)
        err(2, "cannot start a process");
    if (worker->pid == 0) {
        close(sockets[0]);
        if (!may_join)
            leave_the_job();
        setenv("OMPI_MCA_ess_singleton_isolated", "1", 0); /* no daemon to outlive a crash */
        serve(sockets[1]);
    }
    close(sockets[1]);
    worker->socket = sockets[0];
    if (!answers_within(worker, START_SECONDS) || !receive(worker, &greeting, sizeof greeting)) {
        kill(worker->pid, SIGKILL);
        errx(2, "MPI_Init failed or hung%s", may_join ? "" : " outside the job");
    }
    return greeting;
}

struct greeting start_workers(double timeout)
{
    struct worker first;
    struct greeting greeting = start(&first, true);
    patience = timeout;
    launched = greeting.ranks > 1;
    *(launched ? &in_job : &alone) = first;
    if (greeting.rank == 0)
        return greeting;
    if (reap(&in_job) == 0)
        exit(0);
    sleep((unsigned)timeout + 5); /* rank 0 reports before the launcher ends the job */
    exit(1);
}

static void stop(struct worker *worker)
{
    if (!worker->pid)
        return;
    shutdown(worker->socket, SHUT_WR);
    if (!answers_within(worker, patience))
        kill(worker->pid, SIGKILL);
    reap(worker);
}

void refresh_worker(void)
{
    stop(&alone);
}

void stop_workers(void)
{
    stop(&alone);
    stop(&in_job);
}

bool job_is_lost(void)
{
    return launched && !in_job.pid;
}

static struct verdict await_verdict(struct worker *worker)
{
    struct verdict verdict;
    bool answered = answers_within(worker, patience);
    if (answered && receive(worker, &verdict, sizeof verdict))
        return verdict;
    kill(worker->pid, SIGKILL);
    int status = reap(worker);
    verdict.outcome = answered ? CRASHED : HUNG;
    if (!answered)
        snprintf(verdict.detail, sizeof verdict.detail, "no answer in %g s%s", patience,
                 worker == &in_job ? ": a rank hangs, or rank 1 died" : "");
    else if (WIFSIGNALED(status))
        snprintf(verdict.detail, sizeof verdict.detail, "the process dies: %s",
                 strsignal(WTERMSIG(status)));
    else
        snprintf(verdict.detail, sizeof verdict.detail, "the MPI ends the process with status %d",
                 WEXITSTATUS(status));
    return verdict;
}

struct verdict ask(enum check_id check, const dloop_type *type, int count, const char *path)
{
    struct worker *worker = checks[check].needs & NEEDS_PARTNER && !path ? &in_job : &alone;
    if (!checks[check].run || (worker == &in_job && !in_job.pid))
        return (struct verdict){.outcome = SKIPPED};
    if (!worker->pid)
        start(worker, false);
    char *text = type_text(type);
    struct request request = {check, count, (int)strlen(text), ""};
    snprintf(request.reproducer, sizeof request.reproducer, "%s", path ? path : "");
    send(worker->socket, &request, sizeof request, MSG_NOSIGNAL);
    send(worker->socket, text, request.length, MSG_NOSIGNAL);
    free(text);
    return await_verdict(worker);
}
