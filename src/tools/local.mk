if HAVE_JANSSON
bin_PROGRAMS += dataloop
endif
dataloop_SOURCES = \
    src/tools/bench.c \
    src/tools/clock.h \
    src/tools/command.h \
    src/tools/describe.c \
    src/tools/expression.c \
    src/tools/main.c \
    src/tools/runs.c \
    src/tools/text.c \
    src/tools/text.h
dataloop_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS) -D_FILE_OFFSET_BITS=64
dataloop_LDADD = libdataloop.la $(JANSSON_LIBS) -lm
