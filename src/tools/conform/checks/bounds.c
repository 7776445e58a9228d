#include "trial.h"

void check_bounds(struct trial *t)
{
    MPI_Count lb = 0, extent = 0;
    CALL(MPI_Type_get_extent_x(t->type, &lb, &extent));
    expect_number(t, "lb", lb, t->lb);
    expect_number(t, "the extent", extent, t->extent);
}

void check_true_bounds(struct trial *t)
{
    MPI_Count lb = 0, extent = 0;
    CALL(MPI_Type_get_true_extent_x(t->type, &lb, &extent));
    expect_number(t, "the true lb", lb, t->true_lb);
    expect_number(t, "the true extent", extent, t->true_extent);
}
