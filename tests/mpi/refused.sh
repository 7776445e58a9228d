#!/bin/sh
# The type macros refuse pointers and structs, in both languages.
# shellcheck disable=SC2086 # the compilers and flags are lists of words
set -eu
compiles() {
    $1 -fsyntax-only -I"${srcdir:?}/include" $MPI_CPPFLAGS -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX \
        -DREFUSED="$2" "$srcdir/tests/mpi/macros.c"
}
for compiler in "$CC -std=c11" "$CXX -x c++ -std=c++11"; do
    compiles "$compiler -Wall -Wextra -pedantic -Werror" 0
    for case in 1 2 3; do
        if compiles "$compiler" $case 2>/dev/null; then
            echo "$compiler accepts case $case"
            exit 1
        fi
    done
done
