EXTRA_DIST += docs/testing.md tests/cross/check.h tests/data/cases.tsv tests/engine/levels
EXTRA_DIST += apt-packages.txt dev scripts/build scripts/common.sh scripts/cross scripts/leaks \
	scripts/lint scripts/test scripts/test-engine

if HAVE_CHECK
check_PROGRAMS += tests/engine/engine tests/engine/exchange tests/engine/large
# large takes 9 GiB, so make check leaves it to ./dev test.
TESTS += tests/engine/levels

tests_engine_engine_CPPFLAGS = $(SUPPORT_CPPFLAGS) $(CHECK_CFLAGS) \
	-DCASES_TSV='"$(srcdir)/tests/data/cases.tsv"'
tests_engine_engine_LDADD = $(SUPPORT_LIBS) $(CHECK_LIBS) -lpthread
tests_engine_engine_SOURCES = \
	tests/engine/allocation.c \
	tests/engine/cases.c \
	tests/engine/engine.h \
	tests/engine/errors.c \
	tests/engine/external32.c \
	tests/engine/gaps.c \
	tests/engine/harness.c \
	tests/engine/inspect.c \
	tests/engine/main.c \
	tests/engine/ops.c \
	tests/engine/random.c \
	tests/engine/scale.c \
	tests/engine/shapes.c \
	tests/engine/streaming.c \
	tests/engine/threads.c

tests_engine_large_CPPFLAGS = $(SUPPORT_CPPFLAGS) $(CHECK_CFLAGS)
tests_engine_large_LDADD = $(SUPPORT_LIBS) $(CHECK_LIBS)

tests_engine_exchange_CPPFLAGS = $(SUPPORT_CPPFLAGS)
tests_engine_exchange_LDADD = $(SUPPORT_LIBS)

# The tests that need no MPI, for builds that run under a sanitizer or a TEST_RUNNER.
unit_tests = $(TYPE_TESTS) tests/mpich/test_yaksa
.PHONY: engine-tests check-engine check-units check-levels
engine-tests: $(unit_tests) tests/engine/engine tests/engine/exchange
check-engine: check-units check-levels
check-units: engine-tests
	for test in $(unit_tests); do srcdir=$(srcdir) $$TEST_RUNNER ./$$test || exit; done
check-levels: engine-tests
	$(srcdir)/tests/engine/levels $(TEST_GROUPS)
endif
