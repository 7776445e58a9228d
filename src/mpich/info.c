/* Info objects, by which MPICH says that a buffer is on a GPU. */
#include "layer.h"

#include <stdlib.h>
#include <string.h>

int yaksa_info_create(yaksa_info_t *info)
{
    struct info *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return YAKSA_ERR__OUT_OF_MEM;
    *info = fresh;
    return YAKSA_SUCCESS;
}

static bool speaks_of_gpu(const char *key, const char *value, unsigned int length)
{
    static const char no_gpu[] = "nogpu";
    if (strcmp(key, "yaksa_gpu_driver") == 0)
        return length < sizeof no_gpu - 1 || memcmp(value, no_gpu, sizeof no_gpu - 1) != 0;
    return strcmp(key, "yaksa_mapped_device") == 0 || strstr(key, "buf_ptr_attr");
}

int yaksa_info_keyval_append(yaksa_info_t info, const char *key, const void *value,
                             unsigned int length)
{
    struct info *hints = info;
    if (!hints)
        return YAKSA_ERR__INTERNAL;
    hints->gpu |= speaks_of_gpu(key, value, length);
    return YAKSA_SUCCESS;
}

int yaksa_info_free(yaksa_info_t info)
{
    free(info);
    return YAKSA_SUCCESS;
}
