/* The input chooses a type and a count. Every operation on them must agree with the reference. */
#include "compare.h"
#include "fuzz.h"
#include "laws.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ref_random choices = {.bytes = data, .left = size};
    ref_random seeded = {.state = (uint64_t)ref_between(&choices, 0, UINT16_MAX)};
    int64_t count = ref_between(&choices, 0, 3);
    count = count == 3 ? ref_between(&choices, 3, 70) : count;
    ref_limits limits = {.depth = 5, .entries = 600 / ref_max(count, 1), .reach = 1 << 15};
    ref_type *description = ref_random_type(&choices, limits);
    const char *fault = unlike_type_map(description, count, &seeded);
    fault = fault ? fault : ref_compare(description, count, &seeded);
    if (fault)
        fprintf(stderr, "%d items of %s\n", (int)count, ref_text(description));
    abort_on(fault);
    ref_free(description);
    return 0;
}
