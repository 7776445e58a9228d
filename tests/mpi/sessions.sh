#!/bin/sh
# Open MPI makes a session's communicators only under its launcher.
# shellcheck disable=SC2086 # which is a list of words
exec $MPIEXEC -n 1 tests/mpi/sessions
