EXTRA_DIST += docs/call-sizes.md docs/report-format.md docs/sizing.md \
	src/sizing/.clang-format src/sizing/.clang-tidy

if HAVE_MPI
include_HEADERS += include/dataloop_size.h
lib_LTLIBRARIES += libdataloop-size.la
libdataloop_size_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libdataloop_size_la_CFLAGS = $(AM_CFLAGS) -pthread -fvisibility=hidden -fno-plt
libdataloop_size_la_LDFLAGS = -shared -version-info 0:0:0 -no-undefined
libdataloop_size_la_LIBADD = libdataloop-mpi.la libdataloop.la $(MPI_LIBS) -ldl
libdataloop_size_la_SOURCES = \
	src/sizing/call.c \
	src/sizing/call.h \
	src/sizing/collectives.c \
	src/sizing/collectives.h \
	src/sizing/datatype.c \
	src/sizing/datatype.h \
	src/sizing/errors.c \
	src/sizing/forms.h \
	src/sizing/functions.h \
	src/sizing/gather.c \
	src/sizing/gather.h \
	src/sizing/handles.c \
	src/sizing/handles.h \
	src/sizing/host.h \
	src/sizing/json.c \
	src/sizing/json.h \
	src/sizing/ledger.c \
	src/sizing/ledger.h \
	src/sizing/lifecycle.c \
	src/sizing/lifecycle.h \
	src/sizing/map.c \
	src/sizing/map.h \
	src/sizing/memory.h \
	src/sizing/operation.c \
	src/sizing/operation.h \
	src/sizing/output.c \
	src/sizing/output.h \
	src/sizing/pair.c \
	src/sizing/pair.h \
	src/sizing/peers.c \
	src/sizing/peers.h \
	src/sizing/pending.h \
	src/sizing/report.c \
	src/sizing/report.h \
	src/sizing/rules.c \
	src/sizing/rules.h \
	src/sizing/table.h \
	src/sizing/transfer.c \
	src/sizing/transfer.h \
	src/sizing/usage.c \
	src/sizing/usage.h \
	src/sizing/watch.c \
	src/sizing/watch.h \
	src/sizing/wrappers.c
endif
