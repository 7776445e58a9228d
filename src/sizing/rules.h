/* The rules of point-to-point, one-sided and file calls: see docs/call-sizes.md. */
#ifndef SIZING_RULES_H
#define SIZING_RULES_H

#include "transfer.h"

void rule_send(struct transfer *t, int64_t count, MPI_Datatype type, int dest, MPI_Comm comm);
void rule_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source);
void rule_isendrecv_receive(struct transfer *t, int64_t count, MPI_Datatype type, int source);

/* count and type give the bytes. other is the datatype at the other end. */
void rule_put(struct transfer *t, int64_t count, MPI_Datatype type, MPI_Datatype other, int rank,
              MPI_Win win);
void rule_get(struct transfer *t, int64_t count, MPI_Datatype type, MPI_Datatype other, int rank,
              MPI_Win win);

/* Sends some operands, and fetches one value. */
void rule_atomic(struct transfer *t, int operands, MPI_Datatype type, int rank, MPI_Win win);

void rule_collective_read(struct transfer *t, int64_t count, MPI_Datatype type);

#endif
