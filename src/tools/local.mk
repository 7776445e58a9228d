# The report's reader and printers stand alone, so that a fuzzer can link them.
report_sources = \
    src/tools/clock.h \
    src/tools/page.c \
    src/tools/page.h \
    src/tools/palette.c \
    src/tools/palette.h \
    src/tools/progress.c \
    src/tools/progress.h \
    src/tools/report.h \
    src/tools/report_charts.c \
    src/tools/report_charts.h \
    src/tools/report_print.c \
    src/tools/report_read.c \
    src/tools/report_scan.c \
    src/tools/report_scan.h \
    src/tools/text.c \
    src/tools/text.h

if HAVE_JANSSON
bin_PROGRAMS += dataloop
dist_man_MANS += src/tools/dataloop.1
endif
dataloop_SOURCES = $(report_sources) \
    src/tools/bench.c \
    src/tools/command.h \
    src/tools/describe.c \
    src/tools/draw.c \
    src/tools/draw_svg.c \
    src/tools/draw_terminal.c \
    src/tools/expression.c \
    src/tools/files.c \
    src/tools/files.h \
    src/tools/main.c \
    src/tools/output.c \
    src/tools/output.h \
    src/tools/pack.c \
    src/tools/picture.c \
    src/tools/picture.h \
    src/tools/report.c \
    src/tools/runs.c \
    src/tools/sieve.c \
    src/tools/sieve.h \
    src/tools/tally.c \
    src/tools/tally.h \
    src/tools/transfer.c \
    src/tools/transfer.h
dataloop_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS) -D_FILE_OFFSET_BITS=64
dataloop_LDADD = libdataloop.la $(JANSSON_LIBS) -lm

EXTRA_DIST += docs/draw.svg docs/tool.md
