/* A message between the trial's type and the flat layout, in either direction. */
#ifndef TRANSFER_H
#define TRANSFER_H

#include "buffer.h"

struct side {
    struct buffer buffer;
    int count;
    MPI_Datatype type;
};

struct transfer {
    struct side from, to;
    MPI_Datatype flat;
    int rank;
};

/* The source holds n values, which must be all of them if it is typed. */
static inline struct transfer begin_transfer(struct trial *t, enum layout source, int n)
{
    struct transfer x = {.flat = flat_type(t, n)};
    struct side typed = {holding(t, TYPED, source == TYPED ? n : 0), t->count, t->type};
    struct side flat = {holding(t, FLAT, source == FLAT ? n : 0), 1, x.flat};
    x.from = source == TYPED ? typed : flat;
    x.to = source == TYPED ? flat : typed;
    MPI_Comm_rank(MPI_COMM_WORLD, &x.rank);
    return x;
}

static inline void end_transfer(struct transfer x)
{
    MPI_Type_free(&x.flat);
    free(x.from.buffer.start);
    free(x.to.buffer.start);
}

#endif
