# Functions for ./dev and its scripts, which run in the top folder.
# shellcheck shell=bash

step() {
    echo "== $*" >&2
}

# quietly LOG COMMAND...: shows the output only if the command fails.
quietly() {
    mkdir -p "$(dirname "$1")"
    "${@:2}" >"$1" 2>&1 || {
        cat "$1" >&2
        return 1
    }
}

# configure_build NAME OPTION...: sets up build/NAME, unless that is done.
configure_build() {
    [[ -f build/$1/Makefile ]] && return
    step "Configuring build/$1"
    quietly "build/$1/configure.log" env -C "build/$1" ../../configure "${@:2}"
}

# make_in NAME ARGUMENT...
make_in() {
    make -s --no-print-directory -j"$(nproc)" -C "build/$1" LIBTOOLFLAGS=--silent "${@:2}"
}

# build_engine NAME OPTION...: the engine and its tests, static and without MPI.
build_engine() {
    configure_build "$1" MPICC=no --disable-shared "${@:2}" && make_in "$1" engine-tests >/dev/null
}

passed=0 failed=0 skipped=0

# count NAME LOG STATUS: adds a test program to the totals. Its log may hold Check's summaries or
# lines of "N passed, N failed"; without any, it counts as one test.
count() {
    local good bad
    read -r good bad < <(awk -F '[ ,]+' '
        /^[0-9]+%: Checks: / { good += $3 - $5 - $7; bad += $5 + $7 }
        /^[0-9]+ passed, [0-9]+ failed/ { good += $1; bad += $3 }
        END { print good + 0, bad + 0 }' "$2")
    case $3 in
    0) ((good + bad)) || good=1 ;;
    77) skipped=$((skipped + 1)) ;;
    *) ((bad)) || bad=1 ;;
    esac
    passed=$((passed + good)) failed=$((failed + bad))
    if ((bad)); then
        echo "FAIL $1: $bad of $((good + bad)), see $2"
        tail -n 40 "$2" | cut -c 1-2000
    elif (($3 == 77)); then
        echo "skip $1: $(head -n 1 "$2")"
    else
        echo "ok   $1: $good"
    fi
}

# run_counted NAME COMMAND...: keeps the output in build/NAME.log.
run_counted() {
    local status=0
    "${@:2}" >"build/$1.log" 2>&1 || status=$?
    count "$1" "build/$1.log" "$status"
}

# Prints the last line, and fails unless some tests ran and all of them passed.
report() {
    ((skipped == 0)) || echo "$skipped test programs were skipped"
    echo "$passed passed, $failed failed"
    ((passed > 0 && failed == 0))
}
