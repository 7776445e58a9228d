if HAVE_MPI
# -rpath makes libtool build a shared library, which the tests preload.
check_LTLIBRARIES += tests/conform/libfaulty.la
tests_conform_libfaulty_la_SOURCES = tests/conform/faulty.c
tests_conform_libfaulty_la_CPPFLAGS = $(MPI_CPPFLAGS)
tests_conform_libfaulty_la_LDFLAGS = -shared -avoid-version -rpath $(abs_builddir)
tests_conform_libfaulty_la_LIBADD = $(MPI_LIBS)
TESTS += tests/conform/faults.sh tests/conform/known.sh
endif
EXTRA_DIST += tests/conform/common.sh tests/conform/faults.sh tests/conform/known.sh
