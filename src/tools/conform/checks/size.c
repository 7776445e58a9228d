#include "trial.h"

#include <limits.h>

void check_size(struct trial *t)
{
    MPI_Count size = 0;
    int small = 0;
    CALL(MPI_Type_size_x(t->type, &size));
    CALL(MPI_Type_size(t->type, &small));
    expect_number(t, "the size", size, t->size);
    expect_number(t, "the size as an int", small, t->size > INT_MAX ? MPI_UNDEFINED : t->size);
}
