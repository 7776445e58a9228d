#!/bin/sh
# Valgrind finds no lost block that our libraries allocated. The MPIs lose some of their own.
set -eu
command -v valgrind >/dev/null || exit 77
nm -D .libs/libdataloop.so | grep -q '__[at]san' && exit 77
for program in import cache; do
    log=tests/mpi/$program.valgrind
    UNDER_VALGRIND=1 ./libtool execute valgrind --leak-check=full --num-callers=4 \
        --fullpath-after= --undef-value-errors=no --log-file="$log" "tests/mpi/$program"
    grep -q 'HEAP SUMMARY' "$log"
    # The frame after the allocator's is the one that asked for the block.
    if grep -A2 -E 'lost in loss record|Invalid ' "$log" | grep -E '/src/(mpi|dataloop|compiler|segment)/.*\.[ch]:|libdataloop'; then
        exit 1
    fi
    rm "$log"
done
