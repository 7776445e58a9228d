#include "transfer.h"

static void send_across(struct trial *t, enum layout source)
{
    struct transfer x = begin_transfer(t, source, t->element_count);
    if (x.rank == 0) {
        CALL(MPI_Send(x.from.buffer.origin, x.from.count, x.from.type, 1, 0, MPI_COMM_WORLD));
    } else if (x.rank == 1) {
        CALL(MPI_Recv(x.to.buffer.origin, x.to.count, x.to.type, 0, 0, MPI_COMM_WORLD,
                      MPI_STATUS_IGNORE));
        expect_values(t, x.to.buffer, t->element_count,
                      source == TYPED ? "MPI_Send from the type" : "MPI_Recv into the type");
    }
    end_transfer(x);
}

void check_send(struct trial *t)
{
    send_across(t, TYPED);
    if (!t->overlaps)
        send_across(t, FLAT);
}
