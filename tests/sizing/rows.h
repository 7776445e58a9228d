/* The rows of docs/call-sizes.md on four ranks. Each test plans an operation's figures as literals
 * or from the sender's side, makes the call in each of its forms, and expects the plan: at once
 * through the hooks, and at the end in the report. Built twice, the second time with LARGE. */
#ifndef ROWS_H
#define ROWS_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#define HAS_MPI4_CALLS (MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5)

#if defined(LARGE) && MPI_VERSION >= 4
#define FORM(name) name##_c
#define FORM_NAME(name) #name "_c"
typedef MPI_Count count_t;
typedef MPI_Aint displ_t;
typedef MPI_Count external_t;
#else
#define FORM(name) name
#define FORM_NAME(name) #name
typedef int count_t;
typedef int displ_t;
typedef MPI_Aint external_t;
#endif

enum { RANKS = 4, BUFFER_INTS = 4096, GARBAGE = -12345 };
enum layer { POINT_TO_POINT, COLLECTIVE, ONE_SIDED };

extern int me, next, previous;

/* MPI_STATUSES_IGNORE, which as a constant draws a false warning from GCC with MPICH. */
extern MPI_Status *no_statuses;

extern int sent[BUFFER_INTS], received[BUFFER_INTS];

/* Two ints with a gap: size 8, extent 16. */
extern MPI_Datatype gapped;

/* Starts a plan with this rank's figures. Some rank adds each of its cells, in world ranks. */
void plan(int64_t out, int64_t in);
void plan_cell(enum layer layer, int source, int destination, int64_t bytes);

/* The function has booked the plan once more, and nothing unexpected has been booked. */
#define EXPECT(function) expect_at(__FILE__, __LINE__, function)
void expect_at(const char *file, int line, const char *function);

/* The report will show this much more in another member of the function. */
void expect_member(const char *function, const char *member, int64_t amount);

#define REQUIRE(condition) require_at(__FILE__, __LINE__, condition, #condition)
void require_at(const char *file, int line, bool holds, const char *condition);

#define BLOCKING(name, ...)                                                                        \
    do {                                                                                           \
        FORM(name)(__VA_ARGS__);                                                                   \
        EXPECT(FORM_NAME(name));                                                                   \
    } while (0)

#define NONBLOCKING(name, ...)                                                                     \
    do {                                                                                           \
        MPI_Request request_;                                                                      \
        FORM(name)(__VA_ARGS__, &request_);                                                        \
        MPI_Wait(&request_, MPI_STATUS_IGNORE);                                                    \
        EXPECT(FORM_NAME(name));                                                                   \
    } while (0)

#define PERSISTENT(name, ...) STARTED(2, name, __VA_ARGS__)
#define STARTED(starts, name, ...)                                                                 \
    do {                                                                                           \
        MPI_Request request_;                                                                      \
        FORM(name)(__VA_ARGS__, &request_);                                                        \
        run_at(__FILE__, __LINE__, FORM_NAME(name), &request_, starts);                            \
    } while (0)
void run_at(const char *file, int line, const char *function, MPI_Request *request, int starts);

#if !HAS_MPI4_CALLS
#define PERSISTENT_COLLECTIVE(stem, ...) PERSISTENT(MPIX_##stem##_init, __VA_ARGS__, MPI_INFO_NULL)
#elif defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 40100000 /* it crashes at the second start   \
                                                                */
#define PERSISTENT_COLLECTIVE(stem, ...) STARTED(1, MPI_##stem##_init, __VA_ARGS__, MPI_INFO_NULL)
#else
#define PERSISTENT_COLLECTIVE(stem, ...) PERSISTENT(MPI_##stem##_init, __VA_ARGS__, MPI_INFO_NULL)
#endif

#define COLLECTIVE_FORMS(stem, nonblocking, ...)                                                   \
    do {                                                                                           \
        BLOCKING(MPI_##stem, __VA_ARGS__);                                                         \
        NONBLOCKING(MPI_##nonblocking, __VA_ARGS__);                                               \
        PERSISTENT_COLLECTIVE(stem, __VA_ARGS__);                                                  \
    } while (0)

/* The world in reverse, so that ranks need translating: its rank r is world rank 3 - r. */
extern MPI_Comm reversed;

void test_point_to_point(void);
void test_requests(void);
void test_collectives(void);
void test_intercommunicators(void);
void test_neighbourhoods(void);
void test_one_sided(void);
void test_files(void);
void test_packing(void);

#endif
