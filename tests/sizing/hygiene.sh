#!/bin/bash
# The library among others: what it imports, what programs and profilers see, and the order of loading.
# shellcheck source=tests/sizing/common.sh
. "$(dirname "$0")/common.sh"

pack=$build/.libs/libdataloop-pack.so

test_no_library_imports_an_mpi_function() {
    readelf -rW "$build"/.libs/libdataloop{,-mpi,-pack,-size}.so >relocations
    grep ' PMPI_Send ' relocations
    silent sed -nE '/ (MPI_[A-Z][a-z]|MPIX_\w+_init)/p' relocations
}

test_only_public_names_are_exported() {
    nm -D --defined-only "$size" >names
    diff <(grep -vE ' (MPIX?_\w+|mpi_finalize(_f08)?_|_\w+)$' names | cut -d ' ' -f 3) \
        <(printf '%s\n' dloop_size_{pair,set_hooks,set_timing})
}

test_profilers_see_no_messages_of_ours() {
    preload="$size $pack" sized 3 "$build/tests/sizing/counters" >counts
    [ "$(tr -d '\n' <counts)" = 000 ]
    holds '.functions.MPI_Alltoall.bytes_in == 72'
}

test_results_statuses_and_errors_are_unchanged() {
    launch 1 "$build/tests/sizing/scenes" results >bare
    scene 1 results >wrapped 2>table
    grep Finalize bare
    diff -w bare wrapped # Open MPI 5 sometimes drops the spaces that a forwarded line begins with
    holds '.functions.MPI_Send.bytes_out == 0 and .functions.MPI_Allgather.bytes_in == 0'
}

# The loader's own trace shows whose MPI_Pack our wrapper found.
test_in_front_of_the_drop_in() {
    preload="$size $pack" sized 1 env LD_DEBUG=bindings LD_DEBUG_OUTPUT=trace "$build/tests/sizing/scenes" pack
    holds '.functions.MPI_Pack.bytes_packed == 1200'
    grep -E 'libdataloop-size.* to .*libdataloop-pack.*MPI_Pack\W' trace.*
}

test_behind_the_drop_in_packing_is_not_seen() {
    preload="$pack $size" scene 1 pack
    holds '.functions == {}'
}

test_example_tool() {
    preload="$size $build/examples/.libs/liblargest_message.so" scene 1 small >output
    grep -E '^2 calls took [1-9][0-9]* ns; the largest message was 8 bytes, in MPI_Sendrecv$' output
}

run_tests "$@"
