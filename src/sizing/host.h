/* What the host MPI offers, and where its statuses cannot be trusted. */
#ifndef SIZING_HOST_H
#define SIZING_HOST_H

/* Hosts differ on whether this one's array is const. Hide their declaration from our definition. */
#define MPI_Pready_list host_MPI_Pready_list
#include <mpi.h>
#undef MPI_Pready_list

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#define HOST_LARGE_COUNTS (MPI_VERSION >= 4)

/* Sessions, partitions and Isendrecv. Open MPI 5 has them, though it calls itself MPI 3.1. */
#define HOST_MPI4_CALLS (MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5)

#if HOST_MPI4_CALLS
#define HOST_PERSISTENT_COLLECTIVE(stem) MPI_##stem##_init
#elif defined(OMPI_HAVE_MPI_EXT_PCOLLREQ)
#define HOST_PERSISTENT_COLLECTIVE(stem) MPIX_##stem##_init
#endif

/* MPICH leaves a stale count in the status of Isendrecv, and its collective reads report the bytes
 * asked for even past the end of the file. */
#ifdef MPICH_VERSION
enum { HOST_STALE_ISENDRECV = 1, HOST_OVERSTATES_READ_ALL = 1 };
#else
enum { HOST_STALE_ISENDRECV = 0, HOST_OVERSTATES_READ_ALL = 0 };
#endif

/* Given statuses, Open MPI's Waitall and Testall can return success for a persistent request that
 * failed, and put the error in its status alone. */
#ifdef OPEN_MPI
enum { HOST_HIDES_PERSISTENT_ERRORS = 1 };
#else
enum { HOST_HIDES_PERSISTENT_ERRORS = 0 };
#endif

/* See errors.c. MPICH 4.0 is known to be sound. */
#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION >= 40100000
#define HOST_FORGETS_HANDLED_ERRORS 1
#else
#define HOST_FORGETS_HANDLED_ERRORS 0
#endif

#define EXPORT __attribute__((visibility("default")))
#define UNUSED __attribute__((unused))

#endif
