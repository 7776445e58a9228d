AC_INIT([dataloop], [0.1.0])
AC_CONFIG_SRCDIR([include/dataloop.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
m4_ifndef([LT_INIT], [m4_fatal([libtool is missing: install the package libtool])])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg.m4 is missing: install the package pkg-config])])

AS_CASE(["$prefix"], [*\ *], [AC_MSG_ERROR([libtool cannot install to a path with a space in it])])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11], [have_jansson=yes], [have_jansson=no])
AM_CONDITIONAL([HAVE_JANSSON], [test "$have_jansson" = yes])
AC_OPENMP
AM_CONDITIONAL([HAVE_OPENMP], [test -n "$OPENMP_CFLAGS"])
AC_CHECK_PROG([have_python], [python3], [yes], [no])
AM_CONDITIONAL([HAVE_PYTHON], [test "$have_python" = yes])

DLOOP_MPI_PREREQUISITES
DLOOP_MPI
DLOOP_MPI_USABLE

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
DLOOP_SUMMARY
