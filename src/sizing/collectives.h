/* The rules of collectives: see docs/call-sizes.md. */
#ifndef SIZING_COLLECTIVES_H
#define SIZING_COLLECTIVES_H

#include "transfer.h"

/* A buffer's arguments, whether they give one count and one type or arrays of them. Only the
 * blocks that a rule asks for are read: the rest may be garbage. */
struct blocks {
    bool in_place;
    const int *counts;
    const MPI_Count *large_counts;
    const MPI_Datatype *types;
    int64_t count;
    MPI_Datatype type;
};

#define IF_TYPED(value, type, otherwise) _Generic(value, type : (value), default : (otherwise))
#define BLOCKS(buffer, count, type)                                                                \
    (&(struct blocks){(buffer) == MPI_IN_PLACE, IF_TYPED(count, const int *, NULL),                \
                      IF_TYPED(count, const MPI_Count *, NULL),                                    \
                      IF_TYPED(type, const MPI_Datatype *, NULL),                                  \
                      IF_TYPED(count, int, IF_TYPED(count, MPI_Count, 0)),                         \
                      IF_TYPED(type, MPI_Datatype, MPI_DATATYPE_NULL)})

enum partners { EVERYONE, NEIGHBOURS };

void rule_bcast(struct transfer *t, const struct blocks *data, int root, MPI_Comm comm);

/* Gather or Scatter: the root has a block for everyone on root_side, and each leaf has its own. */
void rule_rooted(struct transfer *t, enum side root_side, const struct blocks *all,
                 const struct blocks *own, int root, MPI_Comm comm);

void rule_allgather(struct transfer *t, const struct blocks *sent, const struct blocks *received,
                    MPI_Comm comm, enum partners partners);
void rule_alltoall(struct transfer *t, const struct blocks *sent, const struct blocks *received,
                   MPI_Comm comm, enum partners partners);

void rule_reduce(struct transfer *t, const struct blocks *data, int root, MPI_Comm comm);
void rule_allreduce(struct transfer *t, const struct blocks *data);
void rule_exscan(struct transfer *t, const struct blocks *data, MPI_Comm comm);
void rule_reduce_scatter(struct transfer *t, const struct blocks *data, MPI_Comm comm);

#endif
