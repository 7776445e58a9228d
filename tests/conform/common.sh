# What the tests of dataloop-conform share. They run in the build folder.
# shellcheck shell=bash
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
report=$work/report
passed=0

fail() {
    echo "FAIL: $*"
    cat "$report"
    exit 1
}

# exits STATUS COMMAND...: keeps the output in $report.
exits() {
    local status=0
    "${@:2}" >"$report" 2>&1 </dev/null || status=$?
    ((status == $1)) || fail "status $status from ${*:2}"
    passed=$((passed + 1))
}

says() {
    grep -qF -- "$1" "$report" || fail "no '$1'"
}

# conform STATUS ARGUMENT...: under $launcher, and with $preload, if those are set.
conform() {
    # shellcheck disable=SC2086 # the launcher is a list of words
    exits "$1" ./libtool execute ${launcher:-} env LD_PRELOAD="${preload:-}" ./dataloop-conform \
        --timeout 60 "${@:2}"
}

# compile ID: builds that reproducer as $work/reproducer.
compile() {
    # shellcheck disable=SC2086 # so are the compiler and its flags
    exits 0 $CC -std=c11 -Wall -Wextra -Werror $MPI_CPPFLAGS "$work/$1.c" -o "$work/reproducer" $MPI_LIBS
}

finish() {
    echo "$passed passed, 0 failed"
}
