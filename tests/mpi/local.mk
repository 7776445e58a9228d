# Every test gets the launcher, and the environment in which it runs anywhere.
export MPICC MPIEXEC
$(foreach setting,$(MPI_ENVIRONMENT),$(eval export $(setting)))
export CC CXX MPI_CPPFLAGS MPI_LIBS CHECK_LIBS

if HAVE_MPI
bridge_test_cppflags = $(SUPPORT_CPPFLAGS) $(MPI_CPPFLAGS) $(CHECK_CFLAGS)
bridge_test_libs = libdataloop-pack.la libdataloop-mpi.la libdataloop.la $(MPI_LIBS)

check_PROGRAMS += tests/mpi/gpu tests/mpi/macros tests/mpi/macros_cxx tests/mpi/mismatch \
	tests/mpi/sessions
TESTS += tests/mpi/gpu.sh tests/mpi/macros tests/mpi/macros_cxx tests/mpi/mismatch.sh \
	tests/mpi/refused.sh tests/mpi/sessions.sh tests/mpi/symbols.sh
tests_mpi_gpu_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_gpu_LDADD = $(bridge_test_libs)
tests_mpi_macros_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_macros_LDADD = $(bridge_test_libs)
tests_mpi_macros_cxx_SOURCES = tests/mpi/macros_cxx.cc
tests_mpi_macros_cxx_CPPFLAGS = $(bridge_test_cppflags) -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX
tests_mpi_macros_cxx_LDADD = $(bridge_test_libs)
tests_mpi_mismatch_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_mismatch_LDADD = $(bridge_test_libs)
tests_mpi_sessions_SOURCES = tests/mpi/sessions.c tests/mpi/strided.h
tests_mpi_sessions_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_sessions_LDADD = $(bridge_test_libs)

if HAVE_CHECK
check_LTLIBRARIES += tests/mpi/libharness.la
tests_mpi_libharness_la_SOURCES = tests/mpi/harness.c tests/mpi/harness.h
tests_mpi_libharness_la_CPPFLAGS = $(bridge_test_cppflags)
bridge_check_libs = tests/mpi/libharness.la tests/support/libsupport.la $(bridge_test_libs) $(CHECK_LIBS)

check_PROGRAMS += tests/mpi/cache tests/mpi/dropin tests/mpi/import
TESTS += tests/mpi/cache tests/mpi/dropin tests/mpi/import tests/mpi/leaks.sh tests/mpi/races.sh
tests_mpi_cache_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_cache_LDADD = $(bridge_check_libs)
tests_mpi_dropin_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_dropin_LDADD = $(bridge_check_libs)
tests_mpi_import_CPPFLAGS = $(bridge_test_cppflags)
tests_mpi_import_LDADD = $(bridge_check_libs)
endif
endif

EXTRA_DIST += tests/mpi/gpu.sh tests/mpi/leaks.sh tests/mpi/mismatch.sh tests/mpi/races.sh \
	tests/mpi/refused.sh tests/mpi/sessions.sh tests/mpi/symbols.sh
