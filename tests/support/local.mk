# A test that uses the reference adds these two to its _CPPFLAGS and _LDADD.
SUPPORT_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests/support
SUPPORT_LIBS = tests/support/libsupport.la libdataloop.la

check_LTLIBRARIES += tests/support/libsupport.la
tests_support_libsupport_la_LIBADD = -lm
tests_support_libsupport_la_SOURCES = \
	tests/support/basics.c \
	tests/support/description.c \
	tests/support/generator.c \
	tests/support/heap.c \
	tests/support/random.c \
	tests/support/reference.h \
	tests/support/type_map.c \
	tests/support/values.c
