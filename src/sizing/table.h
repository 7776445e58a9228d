/* The table of wrapped calls. A row gives the names of a call's forms, the rule for its bytes, and
 * its parameters. forms.h defines the kinds of row, and reads this file once more for the
 * large-count forms, in which COUNT and DISPL are wider. */

// clang-format off

/* ---- Point-to-point ---- */

#define TO   (int, dest), (int, sendtag)
#define FROM (int, source), (int, recvtag)

#define SEND(blocking, nonblocking) \
    BLOCKING(blocking, SEND_RULE, DATA(const), TO, COMM) \
    NONBLOCKING(nonblocking, SEND_RULE, DATA(const), TO, COMM) \
    PERSISTENT(MPI_##blocking##_init, SEND_RULE, DATA(const), TO, COMM)
#define SEND_RULE rule_send(t, count, type, dest, comm)
SEND(Send, Isend)
SEND(Bsend, Ibsend)
SEND(Ssend, Issend)
SEND(Rsend, Irsend)

#define RECV rule_receive(t, count, type, source), DATA(), FROM, COMM
WITH_STATUS(Recv, RECV)
NONBLOCKING(Irecv, RECV)
PERSISTENT(MPI_Recv_init, RECV)

/* The call overwrites *message, so it is read first. */
#define PEEK \
    int source = message && *message == MPI_MESSAGE_NO_PROC ? MPI_PROC_NULL : MPI_ANY_SOURCE
#define MRECV rule_receive(t, count, type, source), DATA(), (MPI_Message *, message)
WITH_STATUS_AFTER(Mrecv, PEEK, MRECV)
NONBLOCKING_AFTER(Imrecv, PEEK, MRECV)

#define SENDRECV(receive) \
    (rule_send(t, sendcount, sendtype, dest, comm), receive(t, recvcount, recvtype, source)), \
    SEND_ONE, TO, RECV_ONE, FROM, COMM
#define REPLACE(receive) (SEND_RULE, receive(t, count, type, source)), DATA(), TO, FROM, COMM
WITH_STATUS(Sendrecv, SENDRECV(rule_receive))
WITH_STATUS(Sendrecv_replace, REPLACE(rule_receive))
#if HOST_MPI4_CALLS
NONBLOCKING(Isendrecv, SENDRECV(rule_isendrecv_receive))
NONBLOCKING(Isendrecv_replace, REPLACE(rule_isendrecv_receive))
#endif

/* ---- Collectives ---- */

#define ROOT    (int, root)
#define OP      (MPI_Op, op)
#define BUFFERS (const void *, sendbuf), (void *, recvbuf)
#define ITEMS   (COUNT, count), (MPI_Datatype, type)
#define SENT     BLOCKS(sendbuf, sendcount, sendtype)
#define RECEIVED BLOCKS(recvbuf, recvcount, recvtype)
#define OPERAND  BLOCKS(NULL, count, type)

COLLECTIVE(Bcast, Ibcast, rule_bcast(t, OPERAND, root, comm), DATA(), ROOT, COMM)

#define GATHER rule_rooted(t, SIDE_IN, RECEIVED, SENT, root, comm)
COLLECTIVE(Gather, Igather, GATHER, SEND_ONE, RECV_ONE, ROOT, COMM)
COLLECTIVE(Gatherv, Igatherv, GATHER, SEND_ONE, RECV_V, ROOT, COMM)

#define SCATTER rule_rooted(t, SIDE_OUT, SENT, RECEIVED, root, comm)
COLLECTIVE(Scatter, Iscatter, SCATTER, SEND_ONE, RECV_ONE, ROOT, COMM)
COLLECTIVE(Scatterv, Iscatterv, SCATTER, SEND_V, RECV_ONE, ROOT, COMM)

#define ALLGATHER(partners) rule_allgather(t, SENT, RECEIVED, comm, partners)
COLLECTIVE(Allgather, Iallgather, ALLGATHER(EVERYONE), SEND_ONE, RECV_ONE, COMM)
COLLECTIVE(Allgatherv, Iallgatherv, ALLGATHER(EVERYONE), SEND_ONE, RECV_V, COMM)
COLLECTIVE(Neighbor_allgather, Ineighbor_allgather, ALLGATHER(NEIGHBOURS), SEND_ONE, RECV_ONE, COMM)
COLLECTIVE(Neighbor_allgatherv, Ineighbor_allgatherv, ALLGATHER(NEIGHBOURS), SEND_ONE, RECV_V, COMM)

#define ALLTOALL(partners) rule_alltoall(t, SENT, RECEIVED, comm, partners)
COLLECTIVE(Alltoall, Ialltoall, ALLTOALL(EVERYONE), SEND_ONE, RECV_ONE, COMM)
COLLECTIVE(Alltoallv, Ialltoallv, ALLTOALL(EVERYONE), SEND_V, RECV_V, COMM)
COLLECTIVE(Alltoallw, Ialltoallw, ALLTOALL(EVERYONE), SEND_W(DISPL), RECV_W(DISPL), COMM)
COLLECTIVE(Neighbor_alltoall, Ineighbor_alltoall, ALLTOALL(NEIGHBOURS), SEND_ONE, RECV_ONE, COMM)
COLLECTIVE(Neighbor_alltoallv, Ineighbor_alltoallv, ALLTOALL(NEIGHBOURS), SEND_V, RECV_V, COMM)
COLLECTIVE(Neighbor_alltoallw, Ineighbor_alltoallw, ALLTOALL(NEIGHBOURS),
           SEND_W(MPI_Aint), RECV_W(MPI_Aint), COMM)

COLLECTIVE(Reduce, Ireduce, rule_reduce(t, OPERAND, root, comm), BUFFERS, ITEMS, OP, ROOT, COMM)
COLLECTIVE(Allreduce, Iallreduce, rule_allreduce(t, OPERAND), BUFFERS, ITEMS, OP, COMM)
COLLECTIVE(Scan, Iscan, rule_allreduce(t, OPERAND), BUFFERS, ITEMS, OP, COMM)
COLLECTIVE(Exscan, Iexscan, rule_exscan(t, OPERAND, comm), BUFFERS, ITEMS, OP, COMM)
COLLECTIVE(Reduce_scatter, Ireduce_scatter, rule_reduce_scatter(t, OPERAND, comm),
           BUFFERS, (const COUNT *, count), (MPI_Datatype, type), OP, COMM)
COLLECTIVE(Reduce_scatter_block, Ireduce_scatter_block, rule_reduce_scatter(t, OPERAND, comm),
           BUFFERS, ITEMS, OP, COMM)
NO_BYTES(Reduce_local, BUFFERS, ITEMS, OP)

/* ---- One-sided ---- */

#define WIN    (MPI_Win, win)
#define WHERE  (int, rank), (MPI_Aint, displacement)
#define TARGET WHERE, (COUNT, target_count), (MPI_Datatype, target_type)
#define PUT    rule_one_sided(t, SIDE_OUT, count, type, target_type, rank, win)
#define GET(origin_type) \
    rule_one_sided(t, SIDE_IN, target_count, target_type, origin_type, rank, win)
#define ONE_SIDED(blocking, with_request, ...) \
    BLOCKING(blocking, __VA_ARGS__) NONBLOCKING(with_request, __VA_ARGS__)

ONE_SIDED(Put, Rput, PUT, DATA(const), TARGET, WIN)
ONE_SIDED(Accumulate, Raccumulate, PUT, DATA(const), TARGET, OP, WIN)
ONE_SIDED(Get, Rget, GET(type), DATA(), TARGET, WIN)
ONE_SIDED(Get_accumulate, Rget_accumulate, (op == MPI_NO_OP ? (void)0 : PUT, GET(recvtype)),
          DATA(const), RECV_ONE, TARGET, OP, WIN)

/* ---- Files ---- */

#define HANDLE (MPI_File, file)
#define AT     HANDLE, (MPI_Offset, offset)
#define WRITE(...)    transfer_await(t, SIDE_OUT, count, type), __VA_ARGS__, DATA(const)
#define READ(...)     transfer_await(t, SIDE_IN, count, type), __VA_ARGS__, DATA()
#define READ_ALL(...) rule_collective_read(t, count, type), __VA_ARGS__, DATA()
#define ACCESS(verb, ...) \
    WITH_STATUS(File_##verb, __VA_ARGS__) NONBLOCKING(File_i##verb, __VA_ARGS__)

ACCESS(write, WRITE(HANDLE))
ACCESS(write_at, WRITE(AT))
ACCESS(write_all, WRITE(HANDLE))
ACCESS(write_at_all, WRITE(AT))
ACCESS(write_shared, WRITE(HANDLE))
WITH_STATUS(File_write_ordered, WRITE(HANDLE))
SPLIT(File_write_all, const, WRITE(HANDLE))
SPLIT(File_write_at_all, const, WRITE(AT))
SPLIT(File_write_ordered, const, WRITE(HANDLE))

ACCESS(read, READ(HANDLE))
ACCESS(read_at, READ(AT))
ACCESS(read_all, READ_ALL(HANDLE))
ACCESS(read_at_all, READ_ALL(AT))
ACCESS(read_shared, READ(HANDLE))
WITH_STATUS(File_read_ordered, READ_ALL(HANDLE))
SPLIT(File_read_all, , READ_ALL(HANDLE))
SPLIT(File_read_at_all, , READ_ALL(AT))
SPLIT(File_read_ordered, , READ_ALL(HANDLE))

/* ---- Packing ---- */

#define PACKED(qualifier, size) (qualifier void *, packed), (size, room), (size *, position)
PACKING(Pack, SIDE_OUT, DATA(const), PACKED(, COUNT), COMM)
PACKING(Unpack, SIDE_IN, PACKED(const, COUNT), DATA(), COMM)
PACKING(Pack_external, SIDE_OUT, (const char *, datarep), DATA(const), PACKED(, EXTERNAL_SIZE))
PACKING(Unpack_external, SIDE_IN, (const char *, datarep),
        PACKED(const, EXTERNAL_SIZE), DATA())

NO_BYTES(Buffer_attach, (void *, buffer), (COUNT, size))
NO_BYTES(Buffer_detach, (void *, buffer), (COUNT *, size))

#if !LARGE /* ---- The rest have no large-count form ---- */

#define FLAG     (int *, flag)
#define ASSERTED (int, assertion)

#if HOST_MPI4_CALLS
#define PARTS(qualifier) \
    (qualifier void *, buffer), (int, partitions), (MPI_Count, count), (MPI_Datatype, type)
PERSISTENT(MPI_Psend_init, rule_send(t, partitions * count, type, dest, comm),
           PARTS(const), TO, COMM, INFO)
PERSISTENT(MPI_Precv_init, rule_receive(t, partitions * count, type, source),
           PARTS(), FROM, COMM, INFO)
NO_BYTES(Pready, (int, partition), (MPI_Request, request))
NO_BYTES(Pready_range, (int, low), (int, high), (MPI_Request, request))
NO_BYTES(Pready_list, (int, length), (int *, partitions), (MPI_Request, request))
NO_BYTES(Parrived, (MPI_Request, request), (int, partition), FLAG)
#endif

BLOCKING(Fetch_and_op, rule_atomic(t, op == MPI_NO_OP ? 0 : 1, type, rank, win),
         BUFFERS, (MPI_Datatype, type), WHERE, OP, WIN)
BLOCKING(Compare_and_swap, rule_atomic(t, 2, type, rank, win), (const void *, value),
         (const void *, compare), (void *, old), (MPI_Datatype, type), WHERE, WIN)

#define REQUESTS (int, count), (MPI_Request *, requests)
#define SOME     (int *, done), (int *, indices)
WATCHING(Start, 1, request, watch_started(call, result), REQUEST)
WATCHING(Startall, count, requests, watch_started(call, result), REQUESTS)
WATCHING(Request_free, 1, request, watch_freed(call, result), REQUEST)
COMPLETING_ONE(Wait, 1, request, NULL, NULL, REQUEST)
COMPLETING_ONE(Test, 1, request, flag, NULL, REQUEST, FLAG)
COMPLETING_ONE(Waitany, count, requests, NULL, index, REQUESTS, (int *, index))
COMPLETING_ONE(Testany, count, requests, flag, index, REQUESTS, (int *, index), FLAG)
COMPLETING_MANY(Waitall, NULL, &count, NULL, REQUESTS)
COMPLETING_MANY(Testall, flag, &count, NULL, REQUESTS, FLAG)
COMPLETING_MANY(Waitsome, NULL, done, indices, REQUESTS, SOME)
COMPLETING_MANY(Testsome, NULL, done, indices, REQUESTS, SOME)
ROW(MPI_Cancel, PROFILED, ever_cancelled = true, , REQUEST)

/* These move nothing, but a program waits in them, so they are counted, timed and hooked. */
COLLECTIVE(Barrier, Ibarrier, (void)t, COMM)
NO_BYTES(Probe, FROM, COMM, STATUS)
NO_BYTES(Iprobe, FROM, COMM, FLAG, STATUS)
NO_BYTES(Mprobe, FROM, COMM, (MPI_Message *, message), STATUS)
NO_BYTES(Improbe, FROM, COMM, FLAG, (MPI_Message *, message), STATUS)
NO_BYTES(Request_get_status, (MPI_Request, request), FLAG, STATUS)
NO_BYTES(Win_fence, ASSERTED, WIN)
NO_BYTES(Win_post, (MPI_Group, group), ASSERTED, WIN)
NO_BYTES(Win_start, (MPI_Group, group), ASSERTED, WIN)
NO_BYTES(Win_complete, WIN)
NO_BYTES(Win_wait, WIN)
NO_BYTES(Win_test, WIN, FLAG)
NO_BYTES(Win_lock, (int, kind), (int, rank), ASSERTED, WIN)
NO_BYTES(Win_unlock, (int, rank), WIN)
NO_BYTES(Win_lock_all, ASSERTED, WIN)
NO_BYTES(Win_unlock_all, WIN)
NO_BYTES(Win_flush, (int, rank), WIN)
NO_BYTES(Win_flush_local, (int, rank), WIN)
NO_BYTES(Win_flush_all, WIN)
NO_BYTES(Win_flush_local_all, WIN)
NO_BYTES(Win_sync, WIN)
NO_BYTES(File_open, COMM, (const char *, name), (int, mode), INFO, (MPI_File *, file))
NO_BYTES(File_close, (MPI_File *, file))
NO_BYTES(File_sync, HANDLE)
NO_BYTES(File_set_view, AT, (MPI_Datatype, element), (MPI_Datatype, filetype),
         (const char *, datarep), INFO)

#endif
