/* The compiler's arena. It begins on the stack, so a small type costs one allocation in all. */
#include "compiler/node.h"

enum { CHUNK_BYTES = 32 << 10 };

static void *new_chunk(struct compiler *c, size_t bytes)
{
    int64_t *chunk = dloopi_allocate(c->allocator, sizeof *chunk + bytes);
    if (!chunk)
        return NULL;
    memcpy(chunk, &c->chunks, sizeof c->chunks);
    c->chunks = chunk;
    return chunk + 1;
}

void *dloopi_scratch_beyond(struct compiler *c, int64_t count, size_t size)
{
    size_t bytes;
    char *memory = NULL;
    if (!c->failed && !__builtin_mul_overflow(count, size, &bytes) && bytes < SIZE_MAX / 2)
        memory = new_chunk(c, bytes > CHUNK_BYTES / 4 ? bytes : CHUNK_BYTES);
    if (!memory) {
        c->failed = true;
        c->room_bytes = 0;
    } else if (bytes <= CHUNK_BYTES / 4) {
        c->room = memory;
        c->room_bytes = CHUNK_BYTES;
        take_room(c, bytes);
    }
    return memory;
}

void *dloopi_scratch_zeroed(struct compiler *c, int64_t count, size_t size)
{
    void *memory = scratch(c, count, size);
    return memory ? memset(memory, 0, (size_t)count * size) : NULL;
}

void *dloopi_table(struct compiler *c, size_t bytes)
{
    if (bytes > c->budget) {
        c->budget = 0;
        return NULL;
    }
    c->budget -= bytes;
    return scratch(c, 1, bytes);
}

void dloopi_scratch_release(struct compiler *c)
{
    if (c->may_repeat)
        release_table(&c->lowered);
    while (c->chunks) {
        void *chunk = c->chunks;
        memcpy(&c->chunks, chunk, sizeof c->chunks);
        dloopi_release(c->allocator, chunk);
    }
}
