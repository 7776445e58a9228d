conform_checks = \
	src/tools/conform/checks/bounds.c \
	src/tools/conform/checks/buffer.h \
	src/tools/conform/checks/contents.c \
	src/tools/conform/checks/external.c \
	src/tools/conform/checks/large.c \
	src/tools/conform/checks/pack.c \
	src/tools/conform/checks/self.c \
	src/tools/conform/checks/send.c \
	src/tools/conform/checks/size.c \
	src/tools/conform/checks/transfer.h \
	src/tools/conform/checks/trial.h \
	src/tools/conform/checks/unsafe.c \
	src/tools/conform/checks/window.c

if HAVE_MPI
bin_PROGRAMS += dataloop-conform
dist_man_MANS += src/tools/conform/dataloop-conform.1
endif
dataloop_conform_SOURCES = $(conform_checks) \
	src/tools/conform/accepted.c \
	src/tools/conform/arguments.c \
	src/tools/conform/arguments.h \
	src/tools/conform/checks.c \
	src/tools/conform/checks.h \
	src/tools/conform/embedded.c \
	src/tools/conform/embedded.h \
	src/tools/conform/expect.c \
	src/tools/conform/expect.h \
	src/tools/conform/findings.c \
	src/tools/conform/findings.h \
	src/tools/conform/generate.c \
	src/tools/conform/main.c \
	src/tools/conform/map.c \
	src/tools/conform/report.c \
	src/tools/conform/report.h \
	src/tools/conform/reproducer.c \
	src/tools/conform/reproducer.h \
	src/tools/conform/serve.c \
	src/tools/conform/shrink.c \
	src/tools/conform/traits.c \
	src/tools/conform/types.h \
	src/tools/conform/worker.c \
	src/tools/conform/worker.h
dataloop_conform_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS) -DSRCDIR='"$(abs_srcdir)"'
dataloop_conform_LDADD = libdataloop-mpi.la libdataloop.la $(MPI_LIBS)

# The assembler reads these, unseen by the compiler's dependency tracking.
conform_embedding = src/tools/conform/dataloop_conform-embedded.$(OBJEXT)
$(conform_embedding): $(conform_checks) tests/data/cases.tsv

EXTRA_DIST += docs/conformance.md tests/data/cases.tsv
