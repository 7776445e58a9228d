! Rank r passes r + 1 rows of a matrix around a ring, by both kinds of receive. With IDLE, rank 1
! makes no call that the library sees.
program ring
#ifdef F08
    use mpi_f08
    implicit none
    type(MPI_Datatype) :: rows
    type(MPI_Request) :: request
#else
    use mpi
    implicit none
    integer :: rows, request
#endif
    double precision, asynchronous :: matrix(8, 10), received(80)
    double precision :: total
    integer :: me, ranks, next, previous, error

    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, me, error)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
#ifdef IDLE
    total = 1
    if (me == 0) call MPI_Bcast(total, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_SELF, error)
#else
    next = mod(me + 1, ranks)
    previous = mod(me + ranks - 1, ranks)
    matrix = me
    call MPI_Type_vector(10, me + 1, 8, MPI_DOUBLE_PRECISION, rows, error)
    call MPI_Type_commit(rows, error)
    call MPI_Sendrecv(matrix, 1, rows, next, 0, received, 80, MPI_DOUBLE_PRECISION, previous, 0, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
    call MPI_Irecv(received, 80, MPI_DOUBLE_PRECISION, previous, 0, MPI_COMM_WORLD, request, error)
    call MPI_Send(matrix, 1, rows, next, 0, MPI_COMM_WORLD, error)
    call MPI_Wait(request, MPI_STATUS_IGNORE, error)
    call MPI_Type_free(rows, error)
    total = received(1)
    call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error)
    if (nint(total) /= ranks * (ranks - 1) / 2) error stop 'wrong sum'
#endif
    call MPI_Finalize(error)
    if (error /= MPI_SUCCESS) error stop 'MPI_Finalize failed'
end program
