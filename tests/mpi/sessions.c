/* The drop-in without MPI_Init, over sessions that follow each other and leave types behind. */
#include "strided.h"

#include <stdio.h>

#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5

/* MPICH 4.0 crashes when a session begins after the last one has ended. */
#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 40200000
enum { SESSIONS = 1 };
#else
enum { SESSIONS = 3 };
#endif

static bool session_packs(int number)
{
    MPI_Session session;
    MPI_Group group;
    MPI_Comm comm;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session);
    MPI_Group_from_session_pset(session, "mpi://SELF", &group);
    MPI_Comm_create_from_group(group, "dataloop", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);

    bool right = packs_as_strided(strided(number), number, comm);
    for (int i = 0; i < 5; i++) {
        MPI_Datatype datatype = strided(i);
        right &= packs_as_strided(datatype, i, comm);
        MPI_Type_free(&datatype);
    }
    int user = 0, packed, at = 0;
    right &= MPI_Pack(&user, 1, MPI_INT, &packed, 1, &at, comm) == MPI_ERR_TRUNCATE;

    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    MPI_Session_finalize(&session);
    return right;
}

int main(void)
{
    for (int i = 0; i < SESSIONS; i++) {
        if (!session_packs(i)) {
            printf("session %d packed wrong bytes\n", i);
            return 1;
        }
    }
    return 0;
}

#else

int main(void)
{
    puts("this MPI has no sessions");
    return 77;
}

#endif
