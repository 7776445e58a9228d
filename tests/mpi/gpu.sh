#!/bin/sh
# With GPU support active the host serves the calls, unless the user promises host memory.
set -eux
test "$(tests/mpi/gpu)" = host
test "$(DATALOOP_HOST_MEMORY=0 tests/mpi/gpu)" = host
test "$(DATALOOP_HOST_MEMORY=1 tests/mpi/gpu)" = engine
