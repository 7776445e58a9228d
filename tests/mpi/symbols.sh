#!/usr/bin/env bash
# A profiler sees the user's calls alone, and no call pays for a lookup of thread-local storage.
set -euo pipefail
[[ -e .libs/libdataloop-mpi.so ]] || exit 77
for library in mpi pack; do
    imports=$(nm -D --undefined-only ".libs/libdataloop-$library.so")
    grep -q ' PMPI_' <<<"$imports"
    if grep -E ' (MPI_|__tls_get_addr)' <<<"$imports"; then
        exit 1
    fi
done
