#include "fuzz.h"

static void *allocate(void *context, size_t bytes)
{
    (void)context;
    return bytes <= 1 << 19 ? malloc(bytes) : NULL;
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

const dloop_allocator frugal = {allocate, release, NULL};
