# One non-recursive build. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/include
AM_CFLAGS = -std=gnu11 -Wall -Wextra

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
include_HEADERS = include/dataloop.h
dist_man_MANS =
TESTS =
CLEANFILES =
EXTRA_DIST = COPYRIGHT

lib_LTLIBRARIES += libdataloop.la
libdataloop_la_SOURCES =
libdataloop_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/src
libdataloop_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-semantic-interposition
libdataloop_la_LDFLAGS = -version-info 0:0:0 -no-undefined

include src/dataloop/local.mk
include src/compiler/local.mk
include src/segment/local.mk
include src/mpi/local.mk
include src/mpich/local.mk
include src/sizing/local.mk
include src/tools/local.mk
include src/tools/conform/local.mk
include packaging/local.mk
include tests/local.mk
include examples/local.mk
include bench/local.mk
