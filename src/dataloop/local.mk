libdataloop_la_SOURCES += \
	src/dataloop/array.c \
	src/dataloop/basic.c \
	src/dataloop/build.h \
	src/dataloop/combiner.c \
	src/dataloop/combiner.h \
	src/dataloop/construct.c \
	src/dataloop/error.c \
	src/dataloop/generate.c \
	src/dataloop/lifetime.c \
	src/dataloop/measure.c \
	src/dataloop/names.c \
	src/dataloop/notation.h \
	src/dataloop/operands.c \
	src/dataloop/operands.h \
	src/dataloop/parse.c \
	src/dataloop/print.c \
	src/dataloop/query.c \
	src/dataloop/stack.c \
	src/dataloop/stack.h \
	src/dataloop/token.c \
	src/dataloop/type.h
