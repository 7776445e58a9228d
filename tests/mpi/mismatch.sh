#!/bin/sh
# Under the other MPI the libraries name the cause, and under one that they do not know say nothing.
set -eux
VERSION=other tests/mpi/mismatch 2>&1 | grep 'dataloop: built for .*, but this program uses'
test -z "$(VERSION='Intel(R) MPI Library' tests/mpi/mismatch 2>&1)"
