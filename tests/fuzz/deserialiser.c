/* Any bytes give a lawful type or an error. */
#include "fuzz.h"
#include "laws.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dloop_type *type = NULL;
    if (dloop_type_deserialize(data, size, &frugal, &type)) {
        INSIST(!type);
        return 0;
    }
    abort_on(broken_law(type, &frugal));
    dloop_type_free(type);
    return 0;
}
