/* What the fuzz targets share. Each runs under libFuzzer, or under replay.c as a test. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "dataloop.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes NULL for no fault. */
static inline void abort_on(const char *fault)
{
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
}

#define INSIST(condition) abort_on((condition) ? NULL : #condition)

/* Refuses large blocks, so that a short input that rightly asks for much does not stall the run. */
extern const dloop_allocator frugal;

#endif
