# Every test gets the launcher, and the environment in which it runs anywhere.
export MPICC MPIEXEC
$(foreach setting,$(MPI_ENVIRONMENT),$(eval export $(setting)))
