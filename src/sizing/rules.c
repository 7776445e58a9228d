#include "rules.h"

void rule_send(struct transfer *t, int64_t count, MPI_Datatype type, int dest, MPI_Comm comm)
{
    if (dest == MPI_PROC_NULL)
        return;
    t->is_message = true;
    int64_t bytes = transfer_add_items(t, SIDE_OUT, count, type);
    transfer_add_cell(t, LAYER_POINT_TO_POINT, SIDE_OUT, peers_of_comm(comm), dest, bytes);
}

void rule_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source)
{
    if (source == MPI_PROC_NULL)
        return;
    t->is_message = true;
    transfer_await_status(t, SIDE_IN, count, type);
}

void rule_isendrecv_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source)
{
    if (!HOST_STALE_ISENDRECV) {
        rule_receive(t, count, type, source);
        return;
    }
    t->is_message = false; /* the cancelled flag is as stale as the count */
    if (source != MPI_PROC_NULL)
        t->upper_bound = transfer_add_items(t, SIDE_IN, count, type) > 0;
}

static void one_sided(struct transfer *t, enum side side, int64_t count, MPI_Datatype type,
                      MPI_Datatype other, int rank, MPI_Win win)
{
    if (rank == MPI_PROC_NULL)
        return;
    int64_t bytes = transfer_add_items(t, side, count, type);
    transfer_add_cell(t, LAYER_ONE_SIDED, side, peers_of_win(win), rank, bytes);
    if (bytes && other != type)
        transfer_credit(t, side, bytes, datatype_of(other));
}

void rule_put(struct transfer *t, int64_t count, MPI_Datatype type, MPI_Datatype other, int rank,
              MPI_Win win)
{
    one_sided(t, SIDE_OUT, count, type, other, rank, win);
}

void rule_get(struct transfer *t, int64_t count, MPI_Datatype type, MPI_Datatype other, int rank,
              MPI_Win win)
{
    one_sided(t, SIDE_IN, count, type, other, rank, win);
}

void rule_atomic(struct transfer *t, int operands, MPI_Datatype type, int rank, MPI_Win win)
{
    if (operands)
        rule_put(t, operands, type, type, rank, win);
    rule_get(t, 1, type, type, rank, win);
}

void rule_collective_read(struct transfer *t, int64_t count, MPI_Datatype type)
{
    transfer_await_status(t, SIDE_IN, count, type);
    t->upper_bound = HOST_OVERSTATES_READ_ALL && t->needs_status;
}
