/* Expands table.h into one WRAP(name, via, before, after, parameters...) for each MPI function.
 * The includer defines WRAP. via(name) is the function to pass the call on to; before and after
 * are statements around it, which see call, result and the parameters, each written (type, name).
 * A rule also sees t, the transfer that it fills. It runs only once the host has accepted the
 * arguments, so a bad one gets the host's own error. */

// clang-format off

#include "host.h"

#define DATA(qualifier) (qualifier void *, buffer), (COUNT, count), (MPI_Datatype, type)
#define SEND_ONE (const void *, sendbuf), (COUNT, sendcount), (MPI_Datatype, sendtype)
#define RECV_ONE (void *, recvbuf), (COUNT, recvcount), (MPI_Datatype, recvtype)
#define SEND_EACH(displ) \
    (const void *, sendbuf), (const COUNT *, sendcount), (const displ *, sdispls)
#define RECV_EACH(displ) \
    (void *, recvbuf), (const COUNT *, recvcount), (const displ *, rdispls)
#define SEND_V SEND_EACH(DISPL), (MPI_Datatype, sendtype)
#define RECV_V RECV_EACH(DISPL), (MPI_Datatype, recvtype)
#define SEND_W(displ) SEND_EACH(displ), (const MPI_Datatype *, sendtype)
#define RECV_W(displ) RECV_EACH(displ), (const MPI_Datatype *, recvtype)
#define COMM    (MPI_Comm, comm)
#define INFO    (MPI_Info, info)
#define REQUEST (MPI_Request *, request)
#define STATUS  (MPI_Status *, status)

/* The steps between let names and lists of parameters expand before they are pasted or split. */
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define PASTE(a, b) PASTE_NOW(a, b)
#define PASTE_NOW(a, b) a##b
#define ROW(name, ...) APPLY(WRAP, PASTE(name, SUFFIX), __VA_ARGS__)

#define IF_ACCEPTED(wanted, rule, then) \
    if (USUALLY(result == MPI_SUCCESS && (wanted))) { \
        struct transfer t[] = {call_transfer(call)}; rule; then; }

#define NO_BYTES(stem, ...) ROW(MPI_##stem, PROFILED, , , __VA_ARGS__)

#define BLOCKING(stem, rule, ...) \
    ROW(MPI_##stem, PROFILED, , IF_ACCEPTED(call->counted, rule, operation_done(call, t, NULL)), \
        __VA_ARGS__)

#define WITH_STATUS(stem, ...) WITH_STATUS_AFTER(stem, , __VA_ARGS__)
#define WITH_STATUS_AFTER(...) WITH_STATUS_ROW(__VA_ARGS__)
#define WITH_STATUS_ROW(stem, before, rule, ...) \
    ROW(MPI_##stem, PROFILED, status = call_status(call, status); before, \
        IF_ACCEPTED(call->counted, rule, operation_done(call, t, status)), __VA_ARGS__, STATUS)

#define NONBLOCKING(stem, ...) NONBLOCKING_AFTER(stem, , __VA_ARGS__)
#define NONBLOCKING_AFTER(...) NONBLOCKING_ROW(__VA_ARGS__)
#define NONBLOCKING_ROW(stem, before, rule, ...) \
    ROW(MPI_##stem, PROFILED, before, \
        IF_ACCEPTED(call->counted, rule, operation_begun(call, t, REQUEST_KEY(*request))), \
        __VA_ARGS__, REQUEST)

/* Noted even during a pause, since it may be started after it. */
#define PERSISTENT(...) PERSISTENT_ROW(__VA_ARGS__)
#define PERSISTENT_ROW(name, rule, ...) \
    ROW(name, PROFILED, , \
        IF_ACCEPTED(true, rule, operation_prepared(call, t, REQUEST_KEY(*request), comm)), \
        __VA_ARGS__, REQUEST)

#ifdef HOST_PERSISTENT_COLLECTIVE
#define PERSISTENT_COLLECTIVE(stem, ...) \
    PERSISTENT(HOST_PERSISTENT_COLLECTIVE(stem), __VA_ARGS__, INFO)
#else
#define PERSISTENT_COLLECTIVE(...)
#endif
#define COLLECTIVE(stem, nonblocking, ...) \
    BLOCKING(stem, __VA_ARGS__) NONBLOCKING(nonblocking, __VA_ARGS__) \
    PERSISTENT_COLLECTIVE(stem, __VA_ARGS__)

/* A file has one split collective at a time, so its handle serves as the request. */
#define SPLIT(...) SPLIT_ROWS(__VA_ARGS__)
#define SPLIT_ROWS(stem, qualifier, rule, ...) \
    ROW(MPI_##stem##_begin, PROFILED, , \
        IF_ACCEPTED(call->counted, rule, operation_begun(call, t, FILE_KEY(file))), __VA_ARGS__) \
    UNLESS_LARGE(ROW(MPI_##stem##_end, PROFILED, status = call_status(call, status), \
        operation_split_ended(call, FILE_KEY(file), result, status), \
        (MPI_File, file), (qualifier void *, buffer), STATUS))

/* Passed to the next definition, which may be the pack drop-in. */
#define PACKING(stem, side, ...) \
    ROW(MPI_##stem, NEXT, int64_t from = position ? *position : 0, \
        IF_ACCEPTED(call->counted, rule_packing(t, side, *position - from, type), \
                    operation_done(call, t, NULL)), __VA_ARGS__)

#define WATCHING(stem, count, requests, after, ...) \
    ROW(MPI_##stem, PROFILED, watch_requests(call, count, requests), after, __VA_ARGS__)
#define COMPLETING_ONE(stem, count, requests, flag, index, ...) \
    ROW(MPI_##stem, PROFILED, \
        watch_requests(call, count, requests); status = call_status(call, status), \
        watch_completed_one(call, result, flag, index, status), __VA_ARGS__, STATUS)
#define COMPLETING_MANY(stem, flag, done, indices, ...) \
    ROW(MPI_##stem, PROFILED, \
        watch_requests(call, count, requests); status = watch_statuses(call, status), \
        result = watch_completed_many(call, result, flag, done, indices, status), \
        __VA_ARGS__, STATUS)

#define LARGE 0
#define SUFFIX
#define UNLESS_LARGE(...) __VA_ARGS__
#define COUNT int
#define DISPL int
#define EXTERNAL_SIZE MPI_Aint
#include "table.h"
#undef LARGE
#undef SUFFIX
#undef UNLESS_LARGE
#undef COUNT
#undef DISPL
#undef EXTERNAL_SIZE

#if HOST_LARGE_COUNTS
#define LARGE 1
#define SUFFIX _c
#define UNLESS_LARGE(...)
#define COUNT MPI_Count
#define DISPL MPI_Aint
#define EXTERNAL_SIZE MPI_Count
#include "table.h"
#undef LARGE
#undef SUFFIX
#undef UNLESS_LARGE
#undef COUNT
#undef DISPL
#undef EXTERNAL_SIZE
#endif

#undef WRAP
