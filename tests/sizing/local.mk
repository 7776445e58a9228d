EXTRA_DIST += tests/data/report-v1.json tests/sizing/common.sh tests/sizing/expected.jq \
	tests/sizing/laws.jq tests/sizing/memory.sh tests/sizing/programs.sh tests/sizing/ring.F90 \
	scripts/test-sizing $(sizing_scripts)
sizing_scripts = tests/sizing/counting.sh tests/sizing/hygiene.sh tests/sizing/report.sh

if HAVE_MPI
TESTS += $(sizing_scripts)
check_PROGRAMS += tests/sizing/rows tests/sizing/rows-large tests/sizing/scenes \
	tests/sizing/scenes-linked tests/sizing/counters

tests_sizing_rows_SOURCES = tests/sizing/rows.c tests/sizing/rows.h \
	tests/sizing/rows_collectives.c tests/sizing/rows_files.c \
	tests/sizing/rows_intercommunicators.c tests/sizing/rows_neighbourhoods.c \
	tests/sizing/rows_one_sided.c tests/sizing/rows_point_to_point.c tests/sizing/rows_requests.c
tests_sizing_rows_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tests_sizing_rows_LDFLAGS = -no-install
tests_sizing_rows_LDADD = libdataloop-size.la $(MPI_LIBS)

tests_sizing_rows_large_SOURCES = $(tests_sizing_rows_SOURCES)
tests_sizing_rows_large_CPPFLAGS = $(tests_sizing_rows_CPPFLAGS) -DLARGE
tests_sizing_rows_large_LDFLAGS = -no-install
tests_sizing_rows_large_LDADD = $(tests_sizing_rows_LDADD)

tests_sizing_scenes_SOURCES = tests/sizing/scenes.c tests/sizing/scenes.h \
	tests/sizing/scene_random.c tests/sizing/scene_results.c tests/sizing/scene_threads.c
tests_sizing_scenes_CPPFLAGS = $(SUPPORT_CPPFLAGS) $(MPI_CPPFLAGS)
tests_sizing_scenes_LDFLAGS = -no-install -pthread
tests_sizing_scenes_LDADD = $(SUPPORT_LIBS) $(MPI_LIBS)

tests_sizing_scenes_linked_SOURCES = $(tests_sizing_scenes_SOURCES)
tests_sizing_scenes_linked_CPPFLAGS = $(tests_sizing_scenes_CPPFLAGS)
tests_sizing_scenes_linked_LDFLAGS = $(tests_sizing_scenes_LDFLAGS)
tests_sizing_scenes_linked_LDADD = libdataloop-size.la $(tests_sizing_scenes_LDADD)

tests_sizing_counters_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tests_sizing_counters_LDFLAGS = -no-install -export-dynamic
tests_sizing_counters_LDADD = $(MPI_LIBS) -ldl

# Too slow for make check.
.PHONY: check-sizing-memory check-sizing-programs
check-sizing-memory check-sizing-programs: tests/sizing/rows tests/sizing/scenes \
		tests/sizing/scenes-linked
	$(srcdir)/tests/sizing/$(@:check-sizing-%=%).sh

if HAVE_CHECK
TESTS += tests/sizing/pair
check_PROGRAMS += tests/sizing/pair
tests_sizing_pair_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_sizing_pair_LDADD = libdataloop-size.la $(CHECK_LIBS)
endif
endif
