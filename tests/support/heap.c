/* Memory for the reference, and a counting allocator for the engine. */
#include "reference.h"

#include <stdlib.h>

void *ref_allocate(int64_t count, size_t size)
{
    void *memory = calloc(count > 0 ? (size_t)count : 1, size);
    if (!memory)
        abort();
    return memory;
}

static void *allocate(void *context, size_t bytes)
{
    ref_heap *heap = context;
    if (++heap->calls == heap->failing_call)
        return NULL;
    void *memory = malloc(bytes);
    heap->live += memory != NULL;
    heap->bytes += (int64_t)bytes;
    return memory;
}

static void release(void *context, void *memory)
{
    ref_heap *heap = context;
    heap->live--;
    free(memory);
}

void ref_heap_init(ref_heap *heap)
{
    *heap = (ref_heap){.allocator = {allocate, release, heap}};
}
