#include "rules.h"

void rule_isendrecv_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source)
{
    rule_receive(t, count, type, source);
    if (!HOST_STALE_ISENDRECV)
        return;
    t->is_message = false; /* the cancelled flag is as stale as the count */
    if (t->sources[SIDE_IN] == FROM_STATUS) {
        t->sources[SIDE_IN] = FROM_ARGUMENTS;
        t->upper_bound = true;
    }
}

void rule_one_sided(struct transfer *t, enum side side, int64_t count, MPI_Datatype type,
                    MPI_Datatype other, int rank, MPI_Win win)
{
    if (rank == MPI_PROC_NULL)
        return;
    transfer_set(t, side, count, type);
    transfer_route(t, LAYER_ONE_SIDED, side, peers_of_win(win), rank);
    int64_t bytes = t->flows[side].bytes;
    if (bytes && other != type)
        transfer_add_share(t, (struct flow){bytes, 0, flow_of(t->workspace, 1, other).type});
}

void rule_atomic(struct transfer *t, int operands, MPI_Datatype type, int rank, MPI_Win win)
{
    if (operands)
        rule_one_sided(t, SIDE_OUT, operands, type, type, rank, win);
    rule_one_sided(t, SIDE_IN, 1, type, type, rank, win);
}

void rule_collective_read(struct transfer *t, int64_t count, MPI_Datatype type)
{
    transfer_await(t, SIDE_IN, count, type);
    t->upper_bound = HOST_OVERSTATES_READ_ALL && transfer_has(t, FROM_STATUS);
}

void rule_packing(struct transfer *t, enum side side, int64_t advance, MPI_Datatype type)
{
    t->is_packing = true;
    transfer_set(t, side, advance ? 1 : 0, type);
    t->flows[side].bytes = advance;
}
