#include "lifecycle.h"

#include <pthread.h>

#include "call.h"
#include "output.h"
#include "pending.h"
#include "report.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool running;
static _Atomic enum { WORLD_NOT_BEGUN, WORLD_LIVE, WORLD_ENDED } world;

static void start(bool threaded)
{
    if (threaded)
        pending_threaded = true;
    if (running)
        return;
    running = true;
    output_note_directory();
    handles_open();
    calls_set_running(true);
}

/* comm is a private one over the whole job, or MPI_COMM_NULL if the host could not make it. */
static void stop(MPI_Comm comm, bool spawned)
{
    running = false;
    calls_set_running(false);
    report_run(comm, spawned);
    if (comm != MPI_COMM_NULL)
        PMPI_Comm_free(&comm);
    handles_close();
}

/* Not a duplicate, which would run the program's attribute copy functions. */
static MPI_Comm private_world(void)
{
    MPI_Errhandler handler;
    MPI_Group group = lifecycle_world_group();
    MPI_Comm comm;
    PMPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    if (PMPI_Comm_create(MPI_COMM_WORLD, group, &comm) != MPI_SUCCESS)
        comm = MPI_COMM_NULL;
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    PMPI_Errhandler_free(&handler);
    PMPI_Group_free(&group);
    return comm;
}

/* MPI_Finalize deletes MPI_COMM_SELF's attributes first, and ours, the oldest, last of them. So the
 * report includes what libraries send from their own callbacks. The value is set if we were
 * spawned. */
static int end_world(UNUSED MPI_Comm self, UNUSED int keyval, void *spawned, UNUSED void *state)
{
    MPI_Comm comm = private_world();
    world = WORLD_ENDED;
    stop(comm, spawned != NULL);
    return MPI_SUCCESS;
}

static void begin_world(void)
{
    int level, keyval;
    MPI_Comm parent;
    PMPI_Query_thread(&level);
    PMPI_Comm_get_parent(&parent);
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, end_world, &keyval, NULL);
    PMPI_Comm_set_attr(MPI_COMM_SELF, keyval, (void *)(intptr_t)(parent != MPI_COMM_NULL));
    PMPI_Comm_free_keyval(&keyval);
    world = WORLD_LIVE;
    start(level == MPI_THREAD_MULTIPLE);
}

bool lifecycle_notice_world(void)
{
    int initialized = 0, finalized = 0;
    if (world == WORLD_ENDED)
        return false;
    PMPI_Initialized(&initialized);
    PMPI_Finalized(&finalized);
    pthread_mutex_lock(&lock);
    if (world == WORLD_NOT_BEGUN && initialized && !finalized)
        begin_world();
    bool counting = running;
    pthread_mutex_unlock(&lock);
    return counting;
}

EXPORT int MPI_Init(int *argc, char ***argv)
{
    int result = PMPI_Init(argc, argv);
    lifecycle_notice_world();
    return result;
}

EXPORT int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    int result = PMPI_Init_thread(argc, argv, required, provided);
    lifecycle_notice_world();
    return result;
}

/* A rank that made no wrapped call must join the report too, or the others would wait for ever. */
static int finalize(void)
{
    lifecycle_notice_world();
    return PMPI_Finalize();
}

EXPORT int MPI_Finalize(void)
{
    return finalize();
}

/* The same for the Fortran bindings that bypass MPI_Finalize. In mpi_f08, error is optional. */
EXPORT void mpi_finalize_f08_(MPI_Fint *error)
{
    int result = finalize();
    if (error)
        *error = result;
}

EXPORT void mpi_finalize_(MPI_Fint *error) __attribute__((alias("mpi_finalize_f08_")));

#if HOST_MPI4_CALLS

/* While the program has any session, we have one too, to name the job's processes. */
static int program_sessions;
static MPI_Session own_session;

EXPORT int MPI_Session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session)
{
    int result = PMPI_Session_init(info, handler, session);
    if (result != MPI_SUCCESS)
        return result;
    pthread_mutex_lock(&lock);
    if (world != WORLD_ENDED && program_sessions == 0)
        program_sessions = PMPI_Session_init(info, MPI_ERRORS_RETURN, &own_session) == MPI_SUCCESS;
    else if (program_sessions > 0)
        program_sessions++;
    if (world != WORLD_ENDED && program_sessions > 0)
        start(true);
    pthread_mutex_unlock(&lock);
    return result;
}

static void end_sessions(void)
{
    if (world == WORLD_NOT_BEGUN) {
        MPI_Group group = lifecycle_world_group();
        MPI_Comm comm;
        if (PMPI_Comm_create_from_group(group, "dataloop.size.report", MPI_INFO_NULL,
                                        MPI_ERRORS_RETURN, &comm) != MPI_SUCCESS)
            comm = MPI_COMM_NULL;
        PMPI_Group_free(&group);
        stop(comm, false);
    }
    PMPI_Session_finalize(&own_session);
}

EXPORT int MPI_Session_finalize(MPI_Session *session)
{
    int result = PMPI_Session_finalize(session);
    pthread_mutex_lock(&lock);
    if (result == MPI_SUCCESS && program_sessions > 0 && --program_sessions == 0)
        end_sessions();
    pthread_mutex_unlock(&lock);
    return result;
}

#endif

MPI_Group lifecycle_world_group(void)
{
    MPI_Group group;
#if HOST_MPI4_CALLS
    if (world != WORLD_LIVE) {
        PMPI_Group_from_session_pset(own_session, "mpi://WORLD", &group);
        return group;
    }
#endif
    PMPI_Comm_group(MPI_COMM_WORLD, &group);
    return group;
}
