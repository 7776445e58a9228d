# DLOOP_MPI: asks the wrapper MPICC for its flags, so that one compiler builds everything and the
# engine is never linked with an MPI. Sets MPI_CPPFLAGS, MPI_LIBS, have_mpi and HAVE_MPI.
AC_DEFUN([DLOOP_MPI], [
AC_ARG_VAR([MPICC], [MPI C compiler wrapper; "no" builds without MPI])
AC_CHECK_PROGS([MPICC], [mpicc], [no])
have_mpi=no
AS_IF([test "$MPICC" != no], [
  mpi_command=`$MPICC -show` || AC_MSG_ERROR([cannot run "$MPICC -show"])
  for word in $mpi_command; do
    AS_CASE([$word],
      [-I*], [MPI_CPPFLAGS="$MPI_CPPFLAGS -isystem ${word#-I}"],
      [-L*|-l*|-Wl,*|-pthread], [MPI_LIBS="$MPI_LIBS $word"])
  done
  have_mpi=yes])
AC_SUBST([MPI_CPPFLAGS])
AC_SUBST([MPI_LIBS])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])
])
