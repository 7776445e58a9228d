#include "transfer.h"

static MPI_Status send_to_self(struct trial *t, enum layout source, int n)
{
    MPI_Status status;
    struct transfer x = begin_transfer(t, source, n);
    CALL(MPI_Sendrecv(x.from.buffer.origin, x.from.count, x.from.type, 0, 0, x.to.buffer.origin,
                      x.to.count, x.to.type, 0, 0, MPI_COMM_SELF, &status));
    expect_values(t, x.to.buffer, n,
                  source == TYPED ? "MPI_Sendrecv from the type" : "MPI_Sendrecv into the type");
    end_transfer(x);
    return status;
}

/* Two thirds of a message, which often end inside an item. */
static int most_elements(const struct trial *t)
{
    return t->element_count - t->element_count / 3;
}

void check_sendrecv(struct trial *t)
{
    send_to_self(t, TYPED, t->element_count);
    if (!t->overlaps) {
        send_to_self(t, FLAT, t->element_count);
        send_to_self(t, FLAT, most_elements(t));
    }
}

void check_elements(struct trial *t)
{
    int sent = most_elements(t), per_item = t->element_count / t->count, elements = 0, items = 0;
    MPI_Count wide = 0;
    MPI_Status status = send_to_self(t, FLAT, sent);
    CALL(MPI_Get_elements(&status, t->type, &elements));
    CALL(MPI_Get_elements_x(&status, t->type, &wide));
    CALL(MPI_Get_count(&status, t->type, &items));
    expect_number(t, "MPI_Get_elements", elements, sent);
    expect_number(t, "MPI_Get_elements_x", wide, sent);
    expect_number(t, "MPI_Get_count", items, sent % per_item ? MPI_UNDEFINED : sent / per_item);
}
