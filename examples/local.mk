# The engine's examples. Each checks its own result.
check_PROGRAMS += examples/fragments examples/writev
TESTS += examples/fragments examples/writev
examples_fragments_LDADD = libdataloop.la
examples_writev_LDADD = libdataloop.la
if HAVE_OPENMP
check_PROGRAMS += examples/threads
TESTS += examples/threads
examples_threads_LDADD = libdataloop.la
examples_threads_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
endif

if HAVE_MPI
# -rpath makes libtool build a shared library, which a test preloads.
check_LTLIBRARIES += examples/liblargest_message.la
examples_liblargest_message_la_SOURCES = examples/largest_message.c
examples_liblargest_message_la_LDFLAGS = -shared -avoid-version -rpath $(abs_builddir)
examples_liblargest_message_la_LIBADD = libdataloop-size.la
endif

if HAVE_MPI
noinst_PROGRAMS += examples/demo
examples_demo_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
examples_demo_LDADD = libdataloop-mpi.la libdataloop.la $(MPI_LIBS)

.PHONY: demo
demo: examples/demo$(EXEEXT)
	$(MPIEXEC) -n 2 examples/demo
endif
