# The checks that take minutes are in scripts/test-package.
TESTS += tests/package/docs.sh tests/package/symbols.sh
export ENGINE_OBJECTS = $(libdataloop_la_OBJECTS)
export EXAMPLE_CC = $(CC) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS)
export EXAMPLE_MPI_FLAGS = $(strip $(MPI_CPPFLAGS) $(MPI_LIBS))

EXTRA_DIST += \
    scripts/test-package \
    tests/package/CMakeLists.txt \
    tests/package/docs.sh \
    tests/package/engine_user.c \
    tests/package/installed.sh \
    tests/package/mpi_user.c \
    tests/package/symbols.sh \
    tests/package/two_copies.c
