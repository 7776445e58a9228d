/* Any text gives a lawful type, or a printable message about a part of that text. */
#include "fuzz.h"
#include "laws.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dloop_type *type = NULL;
    dloop_parse_error error = {0};
    if (dloop_type_parse((const char *)data, size, &frugal, &type, &error)) {
        INSIST(!type && *error.message);
        INSIST(error.offset <= size && error.length <= size - error.offset);
        for (const char *c = error.message; *c; c++)
            INSIST(*c >= ' ' && *c <= '~');
        return 0;
    }
    abort_on(broken_law(type, &frugal));
    dloop_type_free(type);
    return 0;
}
