/* A user of the engine, in both C11 and C++. Built with USER_NAME, it is a function so named. */
#include <dataloop.h>

#include <string.h>

#ifndef USER_NAME
#define USER_NAME main
#endif

int USER_NAME(void)
{
    char packed[4] = "";
    int64_t position = 0;
    dloop_type *type = NULL;
    int error = dloop_type_vector(3, 1, 2, dloop_type_basic(DLOOP_CHAR), &type);
    if (!error)
        error = dloop_pack("a-b-c", 1, type, packed, 3, &position);
    dloop_type_free(type);
    return error || strcmp(packed, "abc") != 0;
}
