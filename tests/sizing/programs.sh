#!/bin/bash
# Real programs, unchanged, under the library: they pass their own checks, and their reports obey the
# laws. It needs Debian's scalapack-mpi-test, hpcc and gfortran, so ./dev test-sizing runs it, and
# make check does not.
# shellcheck source=tests/sizing/common.sh
. "$(dirname "$0")/common.sh"

case $(ldd "$size") in
*libmpich.so*) mpi=mpich ;;
*) mpi=openmpi ;;
esac

# Puts the report's totals on descriptor 3, to be seen even when the test passes.
summarise() {
    jq -r '"\(.program): \([.functions[].calls] | add) calls of \(.functions | length) functions, "
        + "\([.per_rank[].bytes_out] | add) bytes out, \([.per_rank[].bytes_in] | add) in"' \
        dataloop-report.json >&3
}

# scalapack TESTER INPUT: on the grids 1 x 2 and 2 x 1.
scalapack() {
    local testers
    testers=$(echo /usr/lib/*/scalapack/$mpi-tests)
    sed -E -e '/process(or)? grids/s/^[0-9]+/2/' -e 's/.*values of P\s*$/1 2/' \
        -e 's/.*values of Q\s*$/2 1/' "$testers/$2" >"$2"
    DATALOOP_REPORT=dataloop-report.json sized 2 "$testers/$1" >output
    grep -E '^ *[1-9][0-9]* tests completed and passed' output
    grep -E '^ *0 tests completed and failed' output
    obeys_laws false
    holds '.datatypes[0].bytes > 0 and .matrix.point_to_point != []'
    summarise
}

test_scalapack_lu() { scalapack xdlu LU.dat; }
test_scalapack_cholesky() { scalapack xzllt LLT.dat; }
test_scalapack_qr() { scalapack xsqr QR.dat; }
test_scalapack_inverse() { scalapack xcinv INV.dat; }

test_hpc_challenge() {
    [ $mpi = openmpi ] || skip "Debian builds hpcc with Open MPI"
    sed -E 's/^1000( +Ns)/300\1/' /usr/share/doc/hpcc/examples/_hpccinf.txt >hpccinf.txt
    sized 4 hpcc
    grep -x Success=1 hpccoutf.txt
    obeys_laws false
    holds '.functions | .MPI_Isend.bytes_out > 0 and .MPI_Alltoall.bytes_in > 0'
    summarise
}

# fortran OPTION...
fortran() {
    "mpif90.$mpi" "$@" "$here/ring.F90" -o ring
    DATALOOP_REPORT=dataloop-report.json sized 3 ./ring
}

test_fortran() {
    [ $mpi = mpich ] || skip "Open MPI's Fortran bindings bypass C wrappers"
    fortran
    obeys_laws true
    holds '.functions | .MPI_Send.bytes_out == 480 and .MPI_Irecv.bytes_in == 480 and .MPI_Allreduce.bytes_in == 24'
    holds '.datatypes[0] | .expression == "vector(10,3,8,real8)" and .mean_run == 24'
    summarise
}

test_fortran_2008() {
    [ $mpi = mpich ] || skip "Open MPI's Fortran bindings bypass C wrappers"
    fortran -DF08
    holds '.functions | .MPI_Sendrecv.bytes_in == 480 and .MPI_Irecv.unknown == 3 and .MPI_Allreduce.bytes_in == 24'
}

test_fortran_rank_without_calls_joins_the_report() {
    for binding in -DF90 -DF08; do
        fortran $binding -DIDLE
        holds '.ranks == 3'
        rm dataloop-report.json
    done
}

run_tests "$@" 3>&1
