#!/bin/bash
# The figures: every row of docs/call-sizes.md, its laws, and the ways a program can run.
# shellcheck source=tests/sizing/common.sh
. "$(dirname "$0")/common.sh"

wrapped_functions() {
    nm -D --defined-only "$size" | grep -oE '\bMPIX?_\w+' |
        grep -vE '^MPI_(Init|Init_thread|Finalize|Pcontrol|Session_\w+|\w+_create_errhandler)$' | sort
}

test_every_row_in_every_form() {
    local programs=(rows)
    [[ $(wrapped_functions) != *MPI_Send_c* ]] || programs+=(rows-large)
    for program in "${programs[@]}"; do
        DATALOOP_REPORT=$program.json launch 4 "$build/tests/sizing/$program"
        silent jq -r --slurpfile expected <(cat expected.?) -f "$here/expected.jq" "$program.json"
    done
    diff <(wrapped_functions) <(jq -r '.functions | keys[]' ./*.json | sort -u)
}

test_random_traffic_obeys_the_laws() {
    scene 3 random "${SEED:-1}"
    obeys_laws true
    holds '[.functions[] | select(.bytes_in > 0)] | length == 12'
}

test_thousands_of_requests() {
    scene 1 flood
    obeys_laws true
    holds '.functions.MPI_Irecv.sizes_in == [[0, 400], [1, 400], [2, 800], [4, 1200]]'
}

test_threads() {
    scene 1 threads
    obeys_laws true
    holds '.functions | .MPI_Irecv.calls == 1608 and .MPI_Irecv.bytes_in == 12832'
    holds '[.datatypes[] | [.name, .bytes, .mean_run]] | sort == [["own", 12800, 4], ["shared", 12800, 8]]'
}

test_endless_types_keep_the_heaviest() {
    scene 2 churn
    obeys_laws true
    holds '.datatypes_exact == false and (.datatypes | length) == 20'
    holds '.datatypes[:2] == [
        {name: "heavy", expression: "vector(100,2,3,int)", size: 800, bytes: 6400, mean_run: 8},
        {name: "deep", expression: "", size: 20, bytes: 80, mean_run: 0}]'
}

test_sessions() {
    for with_world in "" yes; do
        DATALOOP_REPORT=report$with_world.json scene 2 sessions $with_world >output
        ! grep -q unsupported output || skip "this MPI has no sessions"
        holds '.matrix.collective == [[1, 0, 8]] and .datatypes[0].bytes == 16' report$with_world.json
    done
}

test_spawned_job_is_outside() {
    # Open MPI's shared memory does not reach between jobs.
    export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo
    DATALOOP_REPORT=job.json launch 1 "$build/tests/sizing/scenes-linked" spawn >output
    ! grep -q unsupported output || skip "this MPI cannot spawn"
    holds '.matrix | .point_to_point == [[0, -1, 4]] and .collective == [[0, -1, 8]]' job.json
    holds '.functions.MPI_Recv.bytes_in == 4 and .matrix.collective == [[-1, 0, 8]]' job-2.json
}

test_bypassed_init_wait_and_finalize() {
    scene 2 bypass 2>errors
    holds '.functions | .MPI_Send.bytes_out == 12 and .MPI_Irecv.bytes_in == 0 and .MPI_Irecv.unknown == 3'
    grep 'never seen: 3' errors
}

run_tests "$@"
