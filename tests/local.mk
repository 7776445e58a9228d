include tests/types/local.mk
include tests/engine/local.mk
include tests/mpi/local.mk
include tests/mpich/local.mk
include tests/sizing/local.mk
include tests/tool/local.mk
include tests/conform/local.mk
include tests/package/local.mk
