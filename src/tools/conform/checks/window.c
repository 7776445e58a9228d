#include "transfer.h"

enum access { PUT, GET, ACCUMULATE };

/* Arranges that source op target is the value: 0 + value, or GAP ^ (value ^ GAP). */
static void split_values(const struct trial *t, struct transfer x)
{
    for (int i = 0; i < t->element_count; i++) {
        for (int byte = 0; byte < t->elements[i].size; byte++) {
            if (t->op == MPI_BXOR)
                place(t, x.from.buffer, i)[byte] ^= GAP;
            if (t->op == MPI_SUM)
                place(t, x.to.buffer, i)[byte] = 0;
        }
    }
}

/* Rank 0 accesses the window of rank 1. */
static void access_window(struct trial *t, enum access access, enum layout source)
{
    static const char *const names[] = {"MPI_Put", "MPI_Get", "MPI_Accumulate"};
    struct transfer x = begin_transfer(t, source, t->element_count);
    struct side here = access == GET ? x.to : x.from, there = access == GET ? x.from : x.to;
    MPI_Aint at = -there.buffer.low;
    MPI_Win window;
    void *memory;
    if (access == ACCUMULATE)
        split_values(t, x);
    /* Whole pages, as MPICH 4.0 misplaces windows of odd sizes, which is no fault of datatypes. */
    MPI_Aint bytes = (there.buffer.bytes + 4095) / 4096 * 4096;
    if (MPI_Win_allocate(bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &memory, &window)) {
        expect_success(t, MPI_ERR_WIN, "MPI_Win_allocate");
        end_transfer(x);
        return;
    }
    MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
    memcpy(memory, there.buffer.start, there.buffer.bytes);
    CALL(MPI_Win_fence(0, window));
    if (x.rank == 0 && access == PUT)
        CALL(MPI_Put(here.buffer.origin, here.count, here.type, 1, at, there.count, there.type,
                     window));
    if (x.rank == 0 && access == GET)
        CALL(MPI_Get(here.buffer.origin, here.count, here.type, 1, at, there.count, there.type,
                     window));
    if (x.rank == 0 && access == ACCUMULATE)
        CALL(MPI_Accumulate(here.buffer.origin, here.count, here.type, 1, at, there.count,
                            there.type, t->op, window));
    CALL(MPI_Win_fence(0, window));
    memcpy(there.buffer.start, memory, there.buffer.bytes);
    if (x.rank == (access == GET ? 0 : 1))
        expect_values(t, x.to.buffer, t->element_count, names[access]);
    CALL(MPI_Win_free(&window));
    end_transfer(x);
}

void check_put(struct trial *t)
{
    access_window(t, PUT, FLAT);
    access_window(t, PUT, TYPED);
}

void check_get(struct trial *t)
{
    access_window(t, GET, FLAT);
    access_window(t, GET, TYPED);
}

void check_accumulate(struct trial *t)
{
    access_window(t, ACCUMULATE, FLAT);
    access_window(t, ACCUMULATE, TYPED);
}
