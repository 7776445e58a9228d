# A prefix of its own, so that it never hides a real yaksa.
yaksalibdir = $(pkglibdir)/yaksa/lib
yaksaincludedir = $(pkglibdir)/yaksa/include

yaksalib_LTLIBRARIES = libyaksa.la
yaksainclude_HEADERS = src/mpich/yaksa.h
libyaksa_la_SOURCES = \
	src/mpich/bounds.c \
	src/mpich/constructors.c \
	src/mpich/flatten.c \
	src/mpich/handles.c \
	src/mpich/info.c \
	src/mpich/iov.c \
	src/mpich/layer.h \
	src/mpich/mpich4.c \
	src/mpich/pack.c
libyaksa_la_CFLAGS = $(AM_CFLAGS) -pthread -fvisibility=hidden -fno-semantic-interposition
libyaksa_la_LDFLAGS = -version-info 0:0:0 -no-undefined
libyaksa_la_LIBADD = libdataloop.la

# Installing relinks against the installed engine. The variable hides the rule from Automake,
# which would take it for a replacement of its own.
install_libyaksa = install-yaksalibLTLIBRARIES
$(install_libyaksa): install-libLTLIBRARIES

EXTRA_DIST += docs/inside-mpi.md scripts/mpich
