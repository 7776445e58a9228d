# Each target replays its inputs as a test. scripts/fuzz links the same programs with libFuzzer.
EXTRA_DIST += scripts/fuzz tests/fuzz/inputs

FUZZ_CPPFLAGS = $(SUPPORT_CPPFLAGS) -I$(srcdir)/tests/types
FUZZ_LIBS = tests/fuzz/libreplay.la tests/types/liblaws.la $(SUPPORT_LIBS)
FUZZ_TESTS = tests/fuzz/parser tests/fuzz/deserialiser tests/fuzz/differential
if HAVE_JANSSON
FUZZ_TESTS += tests/fuzz/report
endif
check_PROGRAMS += $(FUZZ_TESTS)
TESTS += $(FUZZ_TESTS)

check_LTLIBRARIES += tests/fuzz/libreplay.la
tests_fuzz_libreplay_la_SOURCES = tests/fuzz/frugal.c tests/fuzz/fuzz.h tests/fuzz/replay.c
tests_fuzz_libreplay_la_CPPFLAGS = $(AM_CPPFLAGS) -DFUZZ_INPUTS='"$(srcdir)/tests/fuzz/inputs"'

tests_fuzz_parser_CPPFLAGS = $(FUZZ_CPPFLAGS)
tests_fuzz_parser_LDADD = $(FUZZ_LIBS)
tests_fuzz_deserialiser_CPPFLAGS = $(FUZZ_CPPFLAGS)
tests_fuzz_deserialiser_LDADD = $(FUZZ_LIBS)
tests_fuzz_differential_CPPFLAGS = $(FUZZ_CPPFLAGS)
tests_fuzz_differential_LDADD = $(FUZZ_LIBS)
tests_fuzz_report_SOURCES = tests/fuzz/report.c $(report_sources)
tests_fuzz_report_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/src/tools $(JANSSON_CFLAGS)
tests_fuzz_report_LDADD = tests/fuzz/libreplay.la $(JANSSON_LIBS) -lm
