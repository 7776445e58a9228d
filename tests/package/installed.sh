#!/usr/bin/env bash
# Uses an installed dataloop as the manual says, with no help from the environment.
# Usage: installed.sh PREFIX with-mpi|without-mpi    (in an empty folder)
# shellcheck disable=SC2046 # pkg-config prints lists of words
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
set -E
prefix=$1 here=$(cd "$(dirname "$0")" && pwd)
unset LD_LIBRARY_PATH
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
strict=(-Wall -Wextra -Wpedantic -Werror)

# Takes a source file and the packages that it needs.
run_as_c_and_cxx() {
    cc -std=c11 "${strict[@]}" "$here/$1" $(pkg-config --cflags --libs "${@:2}") -o user-c
    c++ -std=c++11 "${strict[@]}" -x c++ "$here/$1" $(pkg-config --cflags --libs "${@:2}") -o user-cxx
    ./user-c
    ./user-cxx
}

has_versioned_soname() {
    [[ $(readelf -d "$prefix/lib/$1.so") =~ soname:\ \[$1\.so\.[0-9]+\] ]]
}

has_manual() {
    [[ $(man --warnings -M "$prefix/share/man" "$1" 2>warnings) == *SYNOPSIS* && ! -s warnings ]]
}

check_engine() {
    run_as_c_and_cxx engine_user.c dataloop
    [[ $(ldd user-c) == *"$prefix/lib/libdataloop.so"* ]]
    [[ $(readelf -d "$prefix/lib/libdataloop.so" | grep NEEDED) =~ ^[^[]*\[libc\.so[.0-9]*\]$ ]]
    has_versioned_soname libdataloop
    cc -static "$here/engine_user.c" $(pkg-config --static --cflags --libs dataloop) -o user-static
    ./user-static
    [[ $("$prefix/bin/dataloop" runs 'vector(2,1,2,int)') == $'0 4\n8 4' ]]
    has_manual dataloop
    cmake -S "$here" -B cmake -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build cmake
    cmake/engine_user
}

# Takes a program that must leave a size report.
is_counted() {
    rm -f report.json
    DATALOOP_REPORT=report.json "$@"
    [[ $("$prefix/bin/dataloop" report report.json) == *"MPI_Pack packed 25 bytes"* ]]
}

check_mpi_parts() {
    run_as_c_and_cxx mpi_user.c dataloop-mpi
    for part in mpi pack size; do
        has_versioned_soname "libdataloop-$part"
    done
    is_counted env LD_PRELOAD="$prefix/lib/libdataloop-size.so $prefix/lib/libdataloop-pack.so" ./user-c
    cc "$here/mpi_user.c" $(pkg-config --cflags --libs dataloop-size dataloop-mpi) -o user-counted
    is_counted ./user-counted
    is_counted cmake/mpi_user
    cc "$here/mpi_user.c" $(pkg-config --cflags --libs dataloop-pack dataloop-mpi) -o user-drop-in
    [[ $(LD_DEBUG=bindings ./user-drop-in 2>&1) =~ libdataloop-pack[^$'\n']*.MPI_Pack\' ]]
    "$prefix/bin/dataloop-conform" 'vector(2,1,2,int)'
    has_manual dataloop-conform
}

check_engine
if [[ $2 == with-mpi ]]; then
    check_mpi_parts
else
    [[ ! -e $prefix/include/dataloop_mpi.h && ! -e cmake/mpi_user ]]
fi
