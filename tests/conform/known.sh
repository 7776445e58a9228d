#!/usr/bin/env bash
# From random types alone, dataloop-conform finds the known faults of Debian 12's MPIs, and none in
# the calls that the drop-in serves.
# shellcheck source=tests/conform/common.sh
source "${srcdir:?}/tests/conform/common.sh"

# reproduces ID: the program for that finding must fail or crash.
reproduces() {
    says "$1"
    cp "$report" "$work/findings"
    compile "$1"
    ! "$work/reproducer" >"$report" 2>&1 || fail "$1 does not show the fault"
    cp "$work/findings" "$report"
}

conform 0 int
case $(head -n 1 "$report") in
'Open MPI v4.1.4,'*)
    conform 1 --cases 1000 --reproducers "$work"
    says 'type   vector(2,1,-1,char)'
    reproduces pack-wrong-backwards
    ;;
'MPICH Version: 4.0.2,'*)
    conform 1 --cases 60 --reproducers "$work"
    reproduces external32-crash-mixed
    reproduces bounds-wrong-markers
    ;;
esac

preload=$PWD/.libs/libdataloop-pack.so
for type in 'vector(4,1,-1,char)' 'struct([1,1,1],[0,8,16],[wchar,long,long_double])'; do
    ./libtool execute env LD_PRELOAD="$preload" ./dataloop-conform --tap "$type" >"$report" || true
    (($(grep -cE '^ok [0-9]+ - (pack|unpack|external32)$' "$report") == 3)) || fail "$type"
done
finish
