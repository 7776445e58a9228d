/* The rules of point-to-point, one-sided, file and packing calls: see docs/call-sizes.md. */
#ifndef SIZING_RULES_H
#define SIZING_RULES_H

#include "transfer.h"

static inline void rule_send(struct transfer *t, int64_t count, MPI_Datatype type, int dest,
                             MPI_Comm comm)
{
    if (dest == MPI_PROC_NULL)
        return;
    t->is_message = true;
    transfer_set(t, SIDE_OUT, count, type);
    transfer_route(t, LAYER_POINT_TO_POINT, SIDE_OUT, peers_of_comm(comm), dest);
}

static inline void rule_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source)
{
    if (source == MPI_PROC_NULL)
        return;
    t->is_message = true;
    transfer_await(t, SIDE_IN, count, type);
}

void rule_isendrecv_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source);

/* count and type give the bytes. other is the datatype at the other end. */
void rule_one_sided(struct transfer *t, enum side side, int64_t count, MPI_Datatype type,
                    MPI_Datatype other, int rank, MPI_Win win);

/* Sends some operands, and fetches one value. */
void rule_atomic(struct transfer *t, int operands, MPI_Datatype type, int rank, MPI_Win win);

void rule_collective_read(struct transfer *t, int64_t count, MPI_Datatype type);

/* advance is that of the position. */
void rule_packing(struct transfer *t, enum side side, int64_t advance, MPI_Datatype type);

#endif
