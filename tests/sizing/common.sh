# shellcheck shell=bash
# For the sizing tests, which start in the build directory. Each test is a function, run in an empty
# directory of its own, that fails with its first failing command.
command -v jq >/dev/null || { echo "these tests need jq"; exit 77; }

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$PWD
size=$build/.libs/libdataloop-size.so
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset DATALOOP_REPORT DATALOOP_TIMING
# A sanitised library is preloaded before its runtime.
export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}verify_asan_link_order=0

# launch RANKS COMMAND...
launch() {
    # shellcheck disable=SC2086 # MPIEXEC may hold options
    timeout 600 $MPIEXEC -n "$@" </dev/null
}

# sized RANKS COMMAND...: the same under the library, or under $preload.
sized() {
    launch "$1" env LD_PRELOAD="${preload:-$size}" "${@:2}"
}

# scene RANKS NAME [ARGUMENT]
scene() {
    sized "$1" "$build/tests/sizing/scenes" "${@:2}"
}

# holds FILTER [REPORT]
holds() {
    local report=${2:-dataloop-report.json}
    [ "$(jq "$1" "$report")" = true ] || { echo "false: $1"; cat "$report"; false; }
}

# Shows the command's output, and fails if there is any.
silent() {
    local output
    output=$("$@")
    [ -z "$output" ] || { echo "$output"; false; }
}

# obeys_laws WHOLE_WORLD
obeys_laws() {
    silent jq -r --argjson whole_world "$1" -f "$here/laws.jq" dataloop-report.json
}

skip() {
    echo "$1"
    exit 77
}

# Runs the functions named test_*, or those given.
run_tests() {
    local passed=0 failed=0 name names=("$@")
    [ $# -gt 0 ] || mapfile -t names < <(compgen -A function test_)
    for name in "${names[@]}"; do
        mkdir "$scratch/$name"
        (
            set -eEo pipefail
            trap 'echo "line $LINENO: $BASH_COMMAND"' ERR
            cd "$scratch/$name"
            "$name"
        ) >"$scratch/log" 2>&1
        case $? in
        0) passed=$((passed + 1)) ;;
        77) echo "SKIP $name: $(tail -n 1 "$scratch/log")" ;;
        *) failed=$((failed + 1)) && echo "FAIL $name" && cat "$scratch/log" ;;
        esac
    done
    echo "$passed passed, $failed failed"
    [ "$failed" -eq 0 ]
}
