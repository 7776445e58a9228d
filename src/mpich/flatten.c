/* A flattened type is a length, and that many bytes of the engine's serialised type. */
#include "layer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { PREFIX = sizeof(uint64_t), REMEMBERED = 16, LONGEST_REMEMBERED = 1 << 20 };

/* MPICH sends the target type with each remote access, and programs use the same few again and
 * again. Remembering the latest saves reading and compiling them each time. */
static struct memory {
    void *bytes;
    size_t length;
    dloop_type *engine;
} memories[REMEMBERED];
static unsigned oldest;
static pthread_mutex_t memories_lock = PTHREAD_MUTEX_INITIALIZER;

static void forget(struct memory memory)
{
    free(memory.bytes);
    dloop_type_free(memory.engine);
}

static void replace_oldest(struct memory memory)
{
    pthread_mutex_lock(&memories_lock);
    const struct memory old = memories[oldest];
    memories[oldest] = memory;
    oldest = (oldest + 1) % REMEMBERED;
    pthread_mutex_unlock(&memories_lock);
    forget(old);
}

void layer_forget_flattened(void)
{
    for (int i = 0; i < REMEMBERED; i++)
        replace_oldest((struct memory){0});
}

static void remember(const void *bytes, size_t length, const dloop_type *engine)
{
    void *copy = length <= LONGEST_REMEMBERED ? malloc(length) : NULL;
    if (copy)
        replace_oldest(
            (struct memory){memcpy(copy, bytes, length), length, dloop_type_retain(engine)});
}

/* A new reference, or NULL. */
static dloop_type *recall(const void *bytes, size_t length)
{
    dloop_type *engine = NULL;
    pthread_mutex_lock(&memories_lock);
    for (const struct memory *m = memories; m < memories + REMEMBERED && !engine; m++)
        if (m->engine && m->length == length && memcmp(m->bytes, bytes, length) == 0)
            engine = dloop_type_retain(m->engine);
    pthread_mutex_unlock(&memories_lock);
    return engine;
}

int yaksa_flatten_size(yaksa_type_t type, uintptr_t *size)
{
    size_t length;
    const int error = dloop_type_serialize(type_of(type)->engine, NULL, 0, &length);
    if (!error)
        *size = PREFIX + length;
    return yaksa_error(error);
}

int yaksa_flatten(yaksa_type_t type, void *flat)
{
    size_t length;
    const int error =
        dloop_type_serialize(type_of(type)->engine, (char *)flat + PREFIX, PTRDIFF_MAX, &length);
    if (!error)
        memcpy(flat, &(uint64_t){length}, PREFIX);
    return yaksa_error(error);
}

/* The caller tells no length. The one in front is trusted, as it comes from a rank of the job. */
int yaksa_unflatten(yaksa_type_t *type, const void *flat)
{
    const char *bytes = (const char *)flat + PREFIX;
    uint64_t length;
    memcpy(&length, flat, PREFIX);
    dloop_type *engine = recall(bytes, length);
    if (!engine) {
        const int error = dloop_type_deserialize(bytes, length, NULL, &engine);
        if (error)
            return yaksa_error(error);
        remember(bytes, length, engine);
    }
    return layer_new_handle(engine, dloop_type_alignment(engine), type);
}
