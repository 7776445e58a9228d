#!/usr/bin/env bash
# Compiles and runs each fenced block marked "c" in README.md and docs/.
set -euo pipefail
shopt -s nullglob
: "${srcdir:?}" "${EXAMPLE_CC:?}"
work=$(mktemp -d "$PWD/docs-test.XXXXXX")
trap 'rm -rf "$work"' EXIT

awk -v work="$work" '
    { sub(/[ \r]+$/, "") }
    /^ *```$/ { close(file); file = "" }
    file { print > file }
    /^ *```c$/ {
        n = split(FILENAME, parts, "/")
        file = work "/" parts[n] "-" FNR ".c"
        printf "#line %d \"%s\"\n", FNR + 1, FILENAME > file
    }' "$srcdir"/README.m[d] "$srcdir"/docs/*.md

includes() {
    grep -qE "^ *#include [<\"]($1)\.h" "$source"
}

# shellcheck disable=SC2206 # the variables hold lists of words
try() {
    local flags=(libdataloop.la -lm) launcher=()
    if includes 'mpi|dataloop_mpi|dataloop_size'; then
        flags=(libdataloop-mpi.la "${flags[@]}" $EXAMPLE_MPI_FLAGS)
        launcher=($MPIEXEC -n 2)
    fi
    if includes dataloop_size; then
        flags=(libdataloop-size.la "${flags[@]}")
    fi
    local compiler=($EXAMPLE_CC)
    ./libtool --quiet --tag=CC --mode=link "${compiler[@]}" -no-install "$source" "${flags[@]}" \
        -o "${source%.c}" && (cd "$work" && timeout 300 "${launcher[@]}" "${source%.c}")
}

passed=0 failed=0
for source in "$work"/*.c; do
    if [[ -z $EXAMPLE_MPI_FLAGS ]] && includes 'mpi|dataloop_mpi|dataloop_size'; then
        echo "skipped, without MPI: ${source##*/}"
    elif try; then
        passed=$((passed + 1))
    else
        echo "FAILED: ${source##*/}"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
