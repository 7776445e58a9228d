# Loops are vectorised, but not the filling of small structs, which would stall their readers.
# No fused multiply-add, so that a complex product is the same on every processor.
libdataloop_la_CFLAGS += -ftree-vectorize -fno-tree-slp-vectorize -ffp-contract=off
# Calls within the library need no detour through its linkage table.
libdataloop_la_LDFLAGS += -Wl,-Bsymbolic-functions
libdataloop_la_SOURCES += \
	src/segment/accumulate.c src/segment/copy.c src/segment/external.c src/segment/iov.c \
	src/segment/message.c src/segment/segment.c src/segment/segment.h src/segment/walker.h \
	src/segment/kernels/avx2.c src/segment/kernels/avx512.c src/segment/kernels/bitmap.h \
	src/segment/kernels/blocks.h src/segment/kernels/convert.c src/segment/kernels/families.h \
	src/segment/kernels/fields.h src/segment/kernels/kernels.c src/segment/kernels/kernels.h \
	src/segment/kernels/moves.h src/segment/kernels/neon.c src/segment/kernels/operation.h \
	src/segment/kernels/paced.h \
	src/segment/kernels/period.h src/segment/kernels/portable.c src/segment/kernels/reduce.h \
	src/segment/kernels/reduce_listed.c src/segment/kernels/reduce_singly.c \
	src/segment/kernels/shuffle.h src/segment/kernels/stream.h \
	src/segment/kernels/step.h src/segment/kernels/swapped.h src/segment/kernels/transpose.h \
	src/segment/kernels/x86.h
