#!/bin/bash
# The report: what it holds, where it goes, and what happens when it cannot go there.
# shellcheck source=tests/sizing/common.sh
. "$(dirname "$0")/common.sh"

is_small_report() {
    holds '.functions.MPI_Sendrecv | .calls == 2 and .bytes_out == 12' "$1"
}

test_halo_gives_the_stored_sample() {
    local comparable='del(.mpi) | .matrix[] |= sort'
    scene 4 halo 2>table
    obeys_laws true
    diff <(jq "$comparable" dataloop-report.json) <(jq "$comparable" "$here/../data/report-v1.json")
    iconv -f UTF-8 -t UTF-16 dataloop-report.json >/dev/null
    holds '.datatypes == [
        {name: "column", expression: "vector(128,1,16,double)", size: 1024, bytes: 204800, mean_run: 8.04},
        {name: "<b>\"caf\u00e9\"\\ \u001b[31m\u009b\n\ufffd \ufffd\ufffd\ufffd \ud83d\ude42 \ufffd\ufffd",
         expression: .datatypes[1].expression, size: 1200, bytes: 0, bytes_packed: 4800, mean_run: 12},
        {name: "", expression: "contiguous(3,double)", size: 24, bytes: 2880, mean_run: 1440}]'
    holds '.datatypes[1].expression | startswith("indexed_block(3,[0,5,12,") and endswith("...")'
    holds '.functions.MPI_Isend == {calls: 40, bytes_out: 102400, bytes_in: 0,
                                    sizes_out: [[1024, 10], [2048, 20], [4096, 10]]}'
    grep -E '^dataloop: MPI_Isend +40 +102400 +0$' table
    [ "$(grep -c 'all functions' table)" = 1 ]
}

test_default_name_overwrites_nothing() {
    echo precious >dataloop-report.json
    ln -s nowhere dataloop-report-2.json
    DATALOOP_REPORT='' scene 1 small 2>errors
    [ "$(cat dataloop-report.json)" = precious ]
    is_small_report dataloop-report-3.json
    grep "dataloop report .*/dataloop-report-3.json" errors
    [ "$(echo ./*)" = "./dataloop-report-2.json ./dataloop-report-3.json ./dataloop-report.json ./errors" ]
}

test_named_file_is_replaced_through_its_link_from_the_first_directory() {
    mkdir elsewhere
    echo old >"real one.json"
    ln -s "real one.json" link.json
    DATALOOP_TIMING=1 DATALOOP_REPORT=link.json scene 1 small wander
    [ -L link.json ]
    is_small_report "real one.json"
    holds '.functions.MPI_Sendrecv.nanoseconds > 0' link.json
}

test_report_to_standard_output() {
    DATALOOP_REPORT=/dev/stdout scene 1 small | grep -v finished >report.json
    is_small_report report.json
}

test_unwritable_report_leaves_the_program_unharmed() {
    mkfifo pipe
    for place in missing/report.json pipe; do
        DATALOOP_REPORT=$place scene 2 small >output 2>errors
        grep "cannot write the report to $place" errors
        [ "$(grep -c finished output)" = 2 ]
    done
    [ -p pipe ]
}

test_failed_write_keeps_the_old_file() {
    echo old >report.json
    DATALOOP_REPORT=report.json scene 1 small quota 2>&1 | cat >output
    grep 'cannot write the report.*too large' output
    grep finished output
    [ "$(cat report.json*)" = old ]
}

run_tests "$@"
