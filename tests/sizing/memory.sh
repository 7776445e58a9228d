#!/bin/bash
# Leaks, races and a message over 2 GiB. These are slow, so ./dev test-sizing runs them.
# shellcheck source=tests/sizing/common.sh
. "$(dirname "$0")/common.sh"

# under_valgrind RANKS PROGRAM [ARGUMENT...]: the MPIs have findings of their own. One is ours if our
# code is the first frame, or the first after the allocator's or another of the C library's.
under_valgrind() {
    launch "$1" valgrind --leak-check=full --show-leak-kinds=all --num-callers=2 --fullpath-after= \
        --log-file=valgrind.%p "$build/tests/sizing/$2" "${@:3}"
    grep -q 'HEAP SUMMARY' valgrind.*
    # shellcheck disable=SC2016 # the $0 is awk's
    silent awk '/ at 0x/ { helper = /vgpreload|vg_replace/ }
        /src\/sizing\// && (/ at 0x/ || helper) { print FILENAME, $0 }' valgrind.*
}

test_valgrind_on_every_row() { under_valgrind 4 rows; }
test_valgrind_on_threads() { under_valgrind 1 scenes-linked threads; }
test_valgrind_on_endless_types() { under_valgrind 1 scenes-linked churn; }

# The MPI is not instrumented, so what it does inside says nothing. UCX's memory hooks clash with the
# sanitizer's.
test_thread_sanitizer() {
    # shellcheck disable=SC2046 # a list of flags
    cc -std=gnu11 -g -fsanitize=thread -o scenes -I"$here/../../include" -I"$here/../support" \
        "$here"/../../src/sizing/*.c "$here"/scene*.c "$here/../support/random.c" \
        -L"$build/.libs" -Wl,-rpath,"$build/.libs" -ldataloop-mpi -ldataloop \
        $(sed -nE 's/^MPI_(CPPFLAGS|LIBS) = //p' "$build/Makefile")
    UCX_MEM_EVENTS=no TSAN_OPTIONS="ignore_noninstrumented_modules=1 detect_deadlocks=0" \
        launch 1 ./scenes threads
    obeys_laws true
}

test_message_over_2_gib() {
    scene 2 huge
    obeys_laws true
    holds '.functions.MPI_Recv | .bytes_in == 2049 * 1048576 and .sizes_in == [[2147483648, 1]]'
}

run_tests "$@"
