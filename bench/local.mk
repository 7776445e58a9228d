EXTRA_DIST += bench/chart.py bench/fresh.py bench/layouts.tsv bench/measure.py bench/programs.py \
	bench/report.py bench/results.py bench/run.py bench/sections.py bench/workers.py \
	scripts/bench docs/performance.md docs/performance.svg docs/performance.tsv

# ./dev bench builds its own worker for each installed MPI. This one keeps the sources compiling.
if HAVE_MPI
check_PROGRAMS += bench/worker/worker
bench_worker_worker_SOURCES = bench/timing.c bench/timing.h bench/worker/engine.c \
	bench/worker/floor.c bench/worker/hand.c bench/worker/hand_sum.c bench/worker/host.c \
	bench/worker/main.c bench/worker/recipe.c bench/worker/recipe.h bench/worker/worker.h
bench_worker_worker_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
bench_worker_worker_LDADD = libdataloop.la $(MPI_LIBS)
endif

if HAVE_MPI
EXTRA_PROGRAMS += bench/sizing
CLEANFILES += bench/sizing$(EXEEXT)
bench_sizing_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
bench_sizing_LDADD = libdataloop-size.la $(MPI_LIBS)
endif

EXTRA_DIST += bench/pingpong.py
if HAVE_MPI
check_PROGRAMS += bench/pingpong
bench_pingpong_SOURCES = bench/pingpong.c bench/timing.c bench/timing.h
bench_pingpong_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
bench_pingpong_LDADD = libdataloop-mpi.la libdataloop.la $(MPI_LIBS)
endif

check_PROGRAMS += bench/growth
bench_growth_LDADD = libdataloop.la
