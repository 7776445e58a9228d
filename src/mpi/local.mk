if HAVE_MPI
include_HEADERS += include/dataloop_mpi.h

# The drop-in has a private copy of the import and its cache, so that it can inline the look-up.
noinst_LTLIBRARIES += libmpiimport.la
libmpiimport_la_SOURCES = src/mpi/cache.c src/mpi/cache.h src/mpi/decode.c src/mpi/host.h \
	src/mpi/import.c src/mpi/memo.c src/mpi/memo.h src/mpi/mismatch.c src/mpi/predefined.c
libmpiimport_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libmpiimport_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-semantic-interposition -fno-plt

lib_LTLIBRARIES += libdataloop-mpi.la
libdataloop_mpi_la_SOURCES = src/mpi/create.c src/mpi/export.c src/mpi/fields.c
libdataloop_mpi_la_CPPFLAGS = $(libmpiimport_la_CPPFLAGS)
libdataloop_mpi_la_CFLAGS = $(libmpiimport_la_CFLAGS)
libdataloop_mpi_la_LDFLAGS = -version-info 0:0:0 -no-undefined
libdataloop_mpi_la_LIBADD = libmpiimport.la libdataloop.la $(MPI_LIBS) -lpthread

lib_LTLIBRARIES += libdataloop-pack.la
libdataloop_pack_la_SOURCES = src/mpi/dropin/admit.c src/mpi/dropin/admit.h \
	src/mpi/dropin/callbacks.c src/mpi/dropin/calls.c src/mpi/dropin/dropin.h src/mpi/dropin/gpu.c
libdataloop_pack_la_CPPFLAGS = $(libmpiimport_la_CPPFLAGS)
libdataloop_pack_la_CFLAGS = $(libmpiimport_la_CFLAGS)
libdataloop_pack_la_LDFLAGS = -shared -version-info 0:0:0 -no-undefined -export-symbols-regex '^MPI_'
libdataloop_pack_la_LIBADD = $(libdataloop_mpi_la_LIBADD)
endif

EXTRA_DIST += docs/bridge.md docs/drop-in.md scripts/demo
