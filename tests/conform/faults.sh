#!/usr/bin/env bash
# dataloop-conform catches, shrinks and survives faults planted in the MPI, and invents none.
# shellcheck source=tests/conform/common.sh
source "${srcdir:?}/tests/conform/common.sh"
faulty=$PWD/tests/conform/.libs/libfaulty.so
victim='vector(9,2,5,struct([1,1],[0,8],[double,double]))'
smallest='vector(3,1,1,char)'

conform 0 'subarray([4,8],[2,4],[1,4],c,double)'
says '0 faults, 0 accepted, 0 advisory'
launcher="$MPIEXEC -n 2" conform 0 --tap 'indexed([2,1],[3,0],double)'
says 'ok 14 - accumulate'
! grep -E '^not ok|(send|put|get|accumulate) # SKIP' "$report" || fail "a check failed or did not run"

preload=$faulty
FAULT=wrong conform 1 --reproducers "$work" "$victim"
says 'pack-wrong-plain (3 cases)'
says "type   $smallest"
says '1 fault,'
compile pack-wrong-plain
exits 0 "$work/reproducer"
exits 1 env FAULT=wrong LD_PRELOAD="$faulty" "$work/reproducer"
says 'after MPI_Pack, byte 0 of element 2'

FAULT=crash conform 1 'vector(4,1,1,int)'
says 'Segmentation fault'
says "type   $smallest"
FAULT=hang conform 1 --timeout 1 "$smallest"
says pack-hang-plain
FAULT=error conform 1 --ids "$victim"
says pack-error-plain

# The ids make a gate, also when saved with a byte-order mark, capitals and CR LF.
{ printf '\xef\xbb\xbf' && tr '[:lower:]' '[:upper:]' <"$report" | sed 's/$/\r/'; } >"$work/accepted"
FAULT=error conform 0 --accept "$work/accepted" --tap "$victim"
says 'pack-error-plain # TODO accepted'
FAULT=wrong conform 1 --accept "$work/accepted" "$victim"

# In a job, a crash of one rank's own checks is survived too.
launcher="$MPIEXEC -n 2"
FAULT=crash conform 1 "$smallest"
says pack-crash-plain
FAULT=put conform 1 --reproducers "$work" 'vector(4,1,2,int)'
says "type   $smallest"
compile put-wrong-plain
# shellcheck disable=SC2086
exits 1 $launcher env FAULT=put LD_PRELOAD="$faulty" "$work/reproducer"
says 'after MPI_Put'

preload='' launcher=''
conform 2 'vector(1,2'
conform 2 --cases -1
conform 2 --seed 1 int
conform 2 --accept "$work/missing"
echo 'no id' >"$work/accepted"
conform 2 --accept "$work/accepted"
says 'line 1'
finish
