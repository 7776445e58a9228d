if HAVE_CHECK
check_PROGRAMS += tests/mpich/test_yaksa
TESTS += tests/mpich/test_yaksa
tests_mpich_test_yaksa_CPPFLAGS = $(SUPPORT_CPPFLAGS) -I$(srcdir)/src/mpich $(CHECK_CFLAGS)
tests_mpich_test_yaksa_LDADD = libyaksa.la $(SUPPORT_LIBS) $(CHECK_LIBS) -lpthread
endif

# scripts/test-mpich runs these, since they need MPICH built on the engine.
if HAVE_MPI
check_PROGRAMS += tests/mpich/bounds tests/mpich/cures tests/mpich/exchange
tests_mpich_bounds_SOURCES = tests/mpich/bounds.c tests/mpich/host.h
tests_mpich_bounds_CPPFLAGS = $(SUPPORT_CPPFLAGS) $(MPI_CPPFLAGS)
tests_mpich_bounds_LDADD = libdataloop-mpi.la $(SUPPORT_LIBS) $(MPI_LIBS)
tests_mpich_cures_CPPFLAGS = $(MPI_CPPFLAGS)
tests_mpich_cures_LDADD = $(MPI_LIBS)
tests_mpich_exchange_CPPFLAGS = $(tests_mpich_bounds_CPPFLAGS)
tests_mpich_exchange_LDADD = $(tests_mpich_bounds_LDADD)
endif

EXTRA_DIST += scripts/test-mpich tests/mpich/suites.py tests/mpich/yield.c
