/* Inside a worker: starts MPI and runs the checks that the parent asks for. */
#include "expect.h"
#include "reproducer.h"
#include "worker.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

/* Crashes are expected, and their backtraces and core files only cost time. */
static void crash_quietly(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        signal(signals[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

static struct greeting start_mpi(void)
{
    static char version[MPI_MAX_LIBRARY_VERSION_STRING];
    struct greeting greeting = {0};
    int length;
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Comm_rank(MPI_COMM_WORLD, &greeting.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &greeting.ranks);
    MPI_Get_library_version(version, &length);
    length = 0;
    for (const char *c = version; !strchr(",\n", *c) && length < (int)sizeof greeting.version - 1;
         c++)
        if (isgraph(*c) || isgraph(c[1]))
            greeting.version[length++] = isgraph(*c) ? *c : ' ';
    return greeting;
}

static struct verdict run_check(const struct request *request, const dloop_type *type)
{
    struct trial trial = {0};
    struct verdict verdict = {.outcome = SKIPPED};
    if (begin_trial(&trial, request->check, type, request->count)) {
        if (!trial.fault[0])
            checks[request->check].run(&trial);
        verdict.outcome = !trial.fault[0] ? PASSED : trial.refused ? REFUSED : WRONG;
        memcpy(verdict.detail, trial.fault, sizeof trial.fault);
    }
    end_trial(&trial);
    return verdict;
}

static struct verdict save_reproducer(const struct request *request, const dloop_type *type)
{
    struct verdict verdict = {.outcome = PASSED};
    FILE *out = fopen(request->reproducer, "w");
    if (out)
        write_reproducer(out, request->check, type, request->count);
    if (!out || ferror(out) | fclose(out)) {
        verdict.outcome = REFUSED;
        snprintf(verdict.detail, sizeof verdict.detail, "%s", strerror(errno));
    }
    return verdict;
}

/* Gives rank 0 the gravest verdict of all. */
static struct verdict gravest(struct verdict own, struct greeting job)
{
    struct verdict *all = zeroed(job.ranks, sizeof own);
    MPI_Gather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, 0, MPI_COMM_WORLD);
    for (int i = 0; i < job.ranks; i++)
        if (all[i].outcome > own.outcome)
            own = all[i];
    free(all);
    return own;
}

/* Leaves zeros once the parent has closed the socket. */
static void receive(int socket, struct greeting job, void *bytes, int count)
{
    if (job.rank == 0 && recv(socket, bytes, count, MSG_WAITALL) != count)
        memset(bytes, 0, count);
    if (job.ranks > 1)
        MPI_Bcast(bytes, count, MPI_BYTE, 0, MPI_COMM_WORLD);
}

_Noreturn void serve(int socket)
{
    struct greeting job = start_mpi();
    struct request request = {0};
    crash_quietly();
    send(socket, &job, sizeof job, MSG_NOSIGNAL);
    for (receive(socket, job, &request, sizeof request); request.length;
         receive(socket, job, &request, sizeof request)) {
        char *text = zeroed(request.length, 1);
        dloop_type *type = NULL;
        struct verdict verdict = {.outcome = SKIPPED};
        receive(socket, job, text, request.length);
        if (dloop_type_parse(text, request.length, NULL, &type, NULL) == DLOOP_OK)
            verdict =
                request.reproducer[0] ? save_reproducer(&request, type) : run_check(&request, type);
        if (job.ranks > 1)
            verdict = gravest(verdict, job);
        if (job.rank == 0)
            send(socket, &verdict, sizeof verdict, MSG_NOSIGNAL);
        dloop_type_free(type);
        free(text);
    }
    MPI_Finalize();
    exit(0); /* not _exit(): MPICH 5 takes leave of its launcher in an exit handler */
}
