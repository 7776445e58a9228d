/* A flattened type is the engine's serialised type. */
#include "layer.h"

int yaksa_flatten_size(yaksa_type_t type, uintptr_t *size)
{
    size_t length;
    const int error = dloop_type_serialize(type_of(type)->engine, NULL, 0, &length);
    if (!error)
        *size = length;
    return yaksa_error(error);
}

/* Neither function below is told a length. The bytes come from a rank of the same job, and the
 * engine stays inside the type that they describe. */

int yaksa_flatten(yaksa_type_t type, void *flat)
{
    size_t length;
    return yaksa_error(dloop_type_serialize(type_of(type)->engine, flat, PTRDIFF_MAX, &length));
}

int yaksa_unflatten(yaksa_type_t *type, const void *flat)
{
    dloop_type *engine;
    const int error = dloop_type_deserialize(flat, PTRDIFF_MAX, NULL, &engine);
    return error ? yaksa_error(error)
                 : layer_new_handle(engine, dloop_type_alignment(engine), type);
}
