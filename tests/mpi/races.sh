#!/bin/sh
# Runs the cache's tests with the bridge and the drop-in compiled under ThreadSanitizer.
# shellcheck disable=SC2086 # the compiler and flags are lists of words
set -eu
program=tests/mpi/cache-tsan
trap 'rm -f $program' EXIT
test -e .libs/libdataloop.so || exit 77
nm -D .libs/libdataloop.so | grep -q __asan && exit 77
$CC -std=gnu11 -g -fsanitize=thread -o $program -I"${srcdir:?}/include" -I"$srcdir/tests/support" \
    $MPI_CPPFLAGS "$srcdir"/src/mpi/*.c "$srcdir"/src/mpi/dropin/*.c "$srcdir/tests/mpi/cache.c" \
    "$srcdir/tests/mpi/harness.c" tests/support/.libs/libsupport.a \
    -L.libs -Wl,-rpath,"$PWD/.libs" -ldataloop $MPI_LIBS $CHECK_LIBS
# The MPI is not instrumented, so what it does inside says nothing. The memory hooks of UCX and of
# Open MPI clash with the sanitizer's.
UCX_MEM_EVENTS=no OMPI_MCA_memory=^patcher \
    TSAN_OPTIONS="ignore_noninstrumented_modules=1 detect_deadlocks=0" $program
