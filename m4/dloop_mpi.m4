# DLOOP_MPI: asks the wrapper MPICC for its flags, so that one compiler builds everything and the
# engine is never linked with an MPI. Sets MPI_CPPFLAGS, MPI_LIBS, have_mpi and HAVE_MPI, and for
# the tests MPIEXEC and MPI_ENVIRONMENT.
AC_DEFUN([DLOOP_MPI], [
AC_ARG_VAR([MPICC], [MPI C compiler wrapper; "no" builds without MPI])
AC_ARG_VAR([MPIEXEC], [launcher for the tests; by default the one beside MPICC])
AC_CHECK_PROGS([MPICC], [mpicc], [no])
have_mpi=no
AS_IF([test "$MPICC" != no], [
  _DLOOP_MPI_FLAGS
  _DLOOP_MPI_LAUNCHER
  have_mpi=yes])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])
])

# Some wrappers set no run path. Without one, the loader would take the system's libmpi.
AC_DEFUN([_DLOOP_MPI_FLAGS], [
mpi_command=`$MPICC -show` || AC_MSG_ERROR([cannot run "$MPICC -show"])
for word in $mpi_command; do
  folder=${word@%:@-?}
  AS_CASE([$word],
    [-I*], [MPI_CPPFLAGS="$MPI_CPPFLAGS -isystem $folder"],
    [-L/usr/lib/*-linux-*|-L/usr/lib|-L/usr/lib64], [MPI_LIBS="$MPI_LIBS $word"],
    [-L*], [MPI_LIBS="$MPI_LIBS $word -Wl,-rpath,$folder"],
    [-l*|-Wl,*|-pthread], [MPI_LIBS="$MPI_LIBS $word"])
done
AC_SUBST([MPI_CPPFLAGS])
AC_SUBST([MPI_LIBS])
])

# DIR/mpicc.SUFFIX goes with DIR/mpiexec.SUFFIX. An MPICH built without a launcher takes any Hydra.
AC_DEFUN([_DLOOP_MPI_LAUNCHER], [
mpi_wrapper=`command -v ${MPICC%% *}`
mpi_launcher=`basename "$mpi_wrapper" | sed 's/mpi.*cc/mpiexec/'`
AC_PATH_PROGS([MPIEXEC], [$mpi_launcher], [], [${mpi_wrapper%/*}])
AS_IF([test -z "$MPIEXEC"], [
  AS_UNSET([ac_cv_path_MPIEXEC])
  AC_PATH_PROGS([MPIEXEC], [mpiexec.hydra mpiexec], [mpiexec])])

# Lets Open MPI 4 and 5 run more ranks than cores, in shared memory, as any user. MPICH ignores it.
AC_SUBST([MPI_ENVIRONMENT], ["m4_normalize([
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader])"])
])
