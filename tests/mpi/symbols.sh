#!/bin/sh
# A profiler sees the user's calls alone, and the libraries export only their interfaces.
set -eu
test -e .libs/libdataloop-mpi.so || exit 77
status=0
complain() {
    if grep "$@"; then status=1; fi
}
for library in mpi pack; do
    nm -D --undefined-only ".libs/libdataloop-$library.so" >"tests/mpi/symbols.out"
    grep -q ' PMPI_' tests/mpi/symbols.out
    complain -E ' (MPI_|__tls_get_addr)' tests/mpi/symbols.out
done
nm -D --defined-only .libs/libdataloop-mpi.so >tests/mpi/symbols.out
complain -vE ' dloop_(mpi_|type_fields)' tests/mpi/symbols.out
nm -D --defined-only .libs/libdataloop-pack.so >tests/mpi/symbols.out
complain -vE ' MPI_(Pack|Unpack|Type_create_keyval)' tests/mpi/symbols.out
rm tests/mpi/symbols.out
exit $status
