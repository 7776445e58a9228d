EXTRA_DIST += docs/formats.md docs/limits.md tests/data/types-v1.tsv

# The fuzzers use these checks too.
check_LTLIBRARIES += tests/types/liblaws.la
tests_types_liblaws_la_CPPFLAGS = $(SUPPORT_CPPFLAGS)
tests_types_liblaws_la_SOURCES = tests/types/laws.c tests/types/laws.h tests/types/type_map.c

if HAVE_CHECK
TYPE_TESTS = tests/types/types
check_PROGRAMS += $(TYPE_TESTS)
TESTS += $(TYPE_TESTS)

tests_types_types_CPPFLAGS = $(SUPPORT_CPPFLAGS) $(CHECK_CFLAGS) \
	-DTEST_DATA='"$(srcdir)/tests/data"'
tests_types_types_LDADD = tests/types/liblaws.la $(SUPPORT_LIBS) $(CHECK_LIBS) -lpthread
tests_types_types_SOURCES = \
	tests/types/bounds.c \
	tests/types/bytes.c \
	tests/types/errors.c \
	tests/types/hosts.c \
	tests/types/limits.c \
	tests/types/main.c \
	tests/types/notation.c \
	tests/types/overlap.c \
	tests/types/signatures.c \
	tests/types/types.h
endif

include tests/fuzz/local.mk
