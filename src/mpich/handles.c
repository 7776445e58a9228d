/* The life of a handle, and what it tells about its type. */
#include "layer.h"

#include <pthread.h>
#include <stdlib.h>

struct type layer_predefined[PREDEFINED_HANDLES];

static pthread_mutex_t users_lock = PTHREAD_MUTEX_INITIALIZER;
static int users;

static const struct {
    yaksa_type_t handle;
    dloop_basic basic;
    bool plain_integer; /* yaksa has one object for all such types of one size */
} basics[] = {
    {YAKSA_TYPE__INT8_T, DLOOP_INT8_T, true},
    {YAKSA_TYPE__INT16_T, DLOOP_INT16_T, true},
    {YAKSA_TYPE__INT32_T, DLOOP_INT32_T, true},
    {YAKSA_TYPE__INT64_T, DLOOP_INT64_T, true},
    {YAKSA_TYPE__UINT8_T, DLOOP_UINT8_T, true},
    {YAKSA_TYPE__UINT16_T, DLOOP_UINT16_T, true},
    {YAKSA_TYPE__UINT32_T, DLOOP_UINT32_T, true},
    {YAKSA_TYPE__UINT64_T, DLOOP_UINT64_T, true},
    {YAKSA_TYPE__INT, DLOOP_INT, true},
    {YAKSA_TYPE__UNSIGNED, DLOOP_UNSIGNED, true},
    {YAKSA_TYPE__SHORT, DLOOP_SHORT, true},
    {YAKSA_TYPE__UNSIGNED_SHORT, DLOOP_UNSIGNED_SHORT, true},
    {YAKSA_TYPE__LONG, DLOOP_LONG, true},
    {YAKSA_TYPE__UNSIGNED_LONG, DLOOP_UNSIGNED_LONG, true},
    {YAKSA_TYPE__LONG_LONG, DLOOP_LONG_LONG, true},
    {YAKSA_TYPE__UNSIGNED_LONG_LONG, DLOOP_UNSIGNED_LONG_LONG, true},
    {YAKSA_TYPE__BYTE, DLOOP_UINT8_T, true}, /* MPICH lets MPI_Accumulate add bytes */
    {YAKSA_TYPE___BOOL, DLOOP_BOOL, false},
    {YAKSA_TYPE__CHAR, DLOOP_CHAR, false},
    {YAKSA_TYPE__SIGNED_CHAR, DLOOP_SIGNED_CHAR, false},
    {YAKSA_TYPE__UNSIGNED_CHAR, DLOOP_UNSIGNED_CHAR, false},
    {YAKSA_TYPE__WCHAR_T, DLOOP_WCHAR, false},
    {YAKSA_TYPE__FLOAT, DLOOP_FLOAT, false},
    {YAKSA_TYPE__DOUBLE, DLOOP_DOUBLE, false},
    {YAKSA_TYPE__LONG_DOUBLE, DLOOP_LONG_DOUBLE, false},
    {YAKSA_TYPE__C_COMPLEX, DLOOP_FLOAT_COMPLEX, false},
    {YAKSA_TYPE__C_DOUBLE_COMPLEX, DLOOP_DOUBLE_COMPLEX, false},
    {YAKSA_TYPE__C_LONG_DOUBLE_COMPLEX, DLOOP_LONG_DOUBLE_COMPLEX, false},
    {YAKSA_TYPE__FLOAT_INT, DLOOP_FLOAT_INT, false},
    {YAKSA_TYPE__DOUBLE_INT, DLOOP_DOUBLE_INT, false},
    {YAKSA_TYPE__LONG_INT, DLOOP_LONG_INT, false},
    {YAKSA_TYPE__2INT, DLOOP_2INT, false},
    {YAKSA_TYPE__SHORT_INT, DLOOP_SHORT_INT, false},
    {YAKSA_TYPE__LONG_DOUBLE_INT, DLOOP_LONG_DOUBLE_INT, false},
};

static int set_up_predefined(void)
{
    static const char integer_of_size[sizeof(int64_t) + 1];
    dloop_type *empty;
    const int error = dloop_type_contiguous(0, dloop_type_basic(DLOOP_BYTE), &empty);
    if (error)
        return yaksa_error(error);

    layer_forget_host();
    layer_predefined[YAKSA_TYPE__NULL] = (struct type){empty, empty, .alignment = 1};
    for (size_t i = 0; i < sizeof basics / sizeof *basics; i++) {
        const dloop_type *engine = dloop_type_basic(basics[i].basic);
        struct type *type = &layer_predefined[basics[i].handle];
        *type = (struct type){engine, engine, .alignment = dloop_type_alignment(engine)};
        if (basics[i].plain_integer)
            type->identity = &integer_of_size[dloop_type_size(engine)];
    }
    return YAKSA_SUCCESS;
}

int yaksa_init(yaksa_info_t info)
{
    (void)info;
    pthread_mutex_lock(&users_lock);
    const int error = users == 0 ? set_up_predefined() : YAKSA_SUCCESS;
    if (!error)
        users++;
    pthread_mutex_unlock(&users_lock);
    return error;
}

int yaksa_finalize(void)
{
    pthread_mutex_lock(&users_lock);
    const int error = users == 0 ? YAKSA_ERR__INTERNAL : YAKSA_SUCCESS;
    if (!error && --users == 0) {
        layer_forget_flattened();
        dloop_type_free(layer_predefined[YAKSA_TYPE__NULL].engine);
        layer_predefined[YAKSA_TYPE__NULL].engine = NULL;
    }
    pthread_mutex_unlock(&users_lock);
    return error;
}

static int wrap(struct type type, yaksa_type_t *out)
{
    struct type *copy = malloc(sizeof *copy);
    if (!copy) {
        dloop_type_free(type.engine);
        return YAKSA_ERR__OUT_OF_MEM;
    }
    *copy = type;
    copy->seems_scattered = layer_count_handle();
    *out = (uintptr_t)copy;
    return YAKSA_SUCCESS;
}

/* The queries answer in intptr_t, which may be narrower than the engine's numbers. */
static bool fits_the_address_space(const dloop_type *engine)
{
    const int64_t numbers[] = {dloop_type_size(engine), dloop_type_lb(engine),
                               dloop_type_extent(engine), dloop_type_true_lb(engine),
                               dloop_type_true_extent(engine)};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if ((intptr_t)numbers[i] != numbers[i])
            return false;
    return true;
}

int layer_new_handle(const dloop_type *engine, int64_t alignment, yaksa_type_t *out)
{
    if (!fits_the_address_space(engine)) {
        dloop_type_free(engine);
        return YAKSA_ERR__INTERNAL;
    }
    return wrap((struct type){engine, engine, .alignment = alignment}, out);
}

int yaksa_type_create_dup(yaksa_type_t old, yaksa_info_t info, yaksa_type_t *out)
{
    const struct type *type = type_of(old);
    (void)info;
    if (!type->engine)
        return YAKSA_ERR__INTERNAL;
    dloop_type_retain(type->engine);
    return wrap(*type, out);
}

int yaksa_type_free(yaksa_type_t type)
{
    if (type >= PREDEFINED_HANDLES) {
        dloop_type_free(type_of(type)->engine);
        free((void *)(uintptr_t)type);
        layer_uncount_handle();
    }
    return YAKSA_SUCCESS;
}

int yaksa_type_get_size(yaksa_type_t type, uintptr_t *size)
{
    const dloop_type *engine = type_of(type)->engine;
    if (!engine)
        return YAKSA_ERR__INTERNAL;
    *size = (uintptr_t)dloop_type_size(engine);
    return YAKSA_SUCCESS;
}

int yaksa_type_get_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent)
{
    const dloop_type *engine = type_of(type)->engine;
    if (!engine)
        return YAKSA_ERR__INTERNAL;
    *lb = (intptr_t)dloop_type_lb(engine);
    *extent = (intptr_t)dloop_type_extent(engine);
    return YAKSA_SUCCESS;
}

int yaksa_type_get_true_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent)
{
    const dloop_type *engine = type_of(type)->engine;
    if (!engine)
        return YAKSA_ERR__INTERNAL;
    *lb = (intptr_t)dloop_type_true_lb(engine);
    *extent = (intptr_t)dloop_type_true_extent(engine);
    return YAKSA_SUCCESS;
}
