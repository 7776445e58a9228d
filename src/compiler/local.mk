libdataloop_la_SOURCES += \
	src/compiler/bitmap.c src/compiler/commit.c src/compiler/commit.h src/compiler/element.c \
	src/compiler/element.h src/compiler/emit.c src/compiler/fields.c src/compiler/inspect.c \
	src/compiler/lower.c src/compiler/node.h src/compiler/numbers.c src/compiler/numbers.h \
	src/compiler/passes.c src/compiler/plan.c src/compiler/program.h src/compiler/runs.c \
	src/compiler/runs.h src/compiler/scratch.c src/compiler/shuffle.c src/compiler/unroll.c
EXTRA_DIST += CHANGELOG.md README.md docs/architecture.md docs/library.md
