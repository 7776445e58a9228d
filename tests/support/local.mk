# A test that uses the reference adds these two to its _CPPFLAGS and _LDADD.
SUPPORT_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests/support
SUPPORT_LIBS = tests/support/libsupport.la libdataloop.la

check_LTLIBRARIES += tests/support/libsupport.la
tests_support_libsupport_la_LIBADD = -lm
tests_support_libsupport_la_SOURCES = \
	tests/support/basics.c \
	tests/support/buffer.c \
	tests/support/buffer.h \
	tests/support/compare.c \
	tests/support/compare.h \
	tests/support/compare_copy.c \
	tests/support/compare_runs.c \
	tests/support/compare_values.c \
	tests/support/description.c \
	tests/support/generator.c \
	tests/support/heap.c \
	tests/support/random.c \
	tests/support/reference.h \
	tests/support/subject.h \
	tests/support/transfer.c \
	tests/support/transfer.h \
	tests/support/type_map.c \
	tests/support/values.c
