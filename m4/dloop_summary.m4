# What configure tells the user: which parts will be built, and which package each other one needs.

# Before DLOOP_MPI. An MPI that was asked for must be built; one merely found may be left out.
AC_DEFUN([DLOOP_MPI_PREREQUISITES], [
AC_CHECK_HEADER([uthash.h])
mpi_lacks="install libmpich-dev or libopenmpi-dev, or set MPICC"
AS_IF([test "$MPICC" = no], [mpi_lacks="MPICC=no"],
  [test "$ac_cv_header_uthash_h" = no], [
  AS_IF([test -n "$MPICC"], [AC_MSG_ERROR([the MPI parts need uthash.h: install uthash-dev])])
  mpi_lacks="install uthash-dev, and libmpich-dev or libopenmpi-dev"
  MPICC=no],
  [test -n "$MPICC" && ! command -v ${MPICC%% *} >/dev/null],
  [AC_MSG_ERROR([there is no $MPICC: install libmpich-dev or libopenmpi-dev, or set MPICC=no])])
])

# After DLOOP_MPI. Distributions ship the wrapper apart from the header and the library.
AC_DEFUN([DLOOP_MPI_USABLE], [
AS_IF([test "$have_mpi" = yes], [
  saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
  CPPFLAGS="$CPPFLAGS $MPI_CPPFLAGS" LIBS="$MPI_LIBS $LIBS"
  AC_MSG_CHECKING([whether an MPI program links])
  AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <mpi.h>], [return MPI_Init(0, 0);])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([cannot link with $MPICC: install libmpich-dev or libopenmpi-dev, or set MPICC=no])])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS])
])

AC_DEFUN([DLOOP_SUMMARY], [
# Takes a part's name, yes or no, what to say for yes, and what to do about no.
summarise() {
  AS_IF([test "$[2]" = yes], [verdict="yes$[3]"], [verdict="no ($[4])"])
  printf '  %-22s %s\n' "$[1]" "$verdict"
}
AS_IF([test -z "$PKG_CONFIG"], [finder=" and pkg-config"], [finder=])
printf '\n%s will be installed in %s\n\n' "$PACKAGE_STRING" "$prefix"
summarise "libdataloop, shared" "$enable_shared" "" --disable-shared
summarise "libdataloop, static" "$enable_static" "" --disable-static
summarise "dataloop command" "$have_jansson" "" "install libjansson-dev$finder"
summarise "MPI parts" "$have_mpi" ", with $MPICC" "$mpi_lacks"
summarise "tests of the libraries" "$have_check" "" "install check$finder"
summarise "tests of the commands" "$have_python" "" "install python3"
printf '\n%s\n' "The MPI parts are libdataloop-mpi, -pack and -size, and dataloop-conform."
])
