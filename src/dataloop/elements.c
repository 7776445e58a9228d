/* Between positions in bytes and in basic elements. */
#include "dataloop/type.h"

enum unit { BYTES, ELEMENTS };

static int64_t amount(const dloop_type *type, enum unit unit)
{
    return unit == BYTES ? type->size : type->elements;
}

/* Converts *left of a stream of items to the other unit, down to whole elements, and leaves the
 * rest in *left. */
static int convert(const dloop_type *type, enum unit from, int64_t *left, int64_t *converted)
{
    if (*left < 0)
        return DLOOP_ERR_COUNT;
    if (*left && !type->size)
        return DLOOP_ERR_POSITION;
    const enum unit to = from == BYTES ? ELEMENTS : BYTES;
    bool overflow = false;
    int64_t total = 0;
    while (*left) {
        const dloop_type *period = type->period;
        total = plus(total, times(*left / amount(period, from), amount(period, to), &overflow),
                     &overflow);
        *left %= amount(period, from);
        if (period->elements == 1)
            break;
        for (int64_t i = 0;; i++) {
            int64_t length = block_length(&period->blocks, i);
            type = block_child(&period->blocks, i);
            if (*left < length * amount(type, from))
                break;
            *left -= length * amount(type, from);
            total = plus(total, length * amount(type, to), &overflow);
        }
    }
    if (overflow)
        return DLOOP_ERR_OVERFLOW;
    *converted = total;
    return DLOOP_OK;
}

int dloop_type_elements(const dloop_type *type, int64_t bytes, int64_t *elements, int64_t *rest)
{
    int error = type && elements ? convert(type, BYTES, &bytes, elements) : DLOOP_ERR_ARG;
    if (!error && rest)
        *rest = bytes;
    return error;
}

int dloop_type_element_bytes(const dloop_type *type, int64_t elements, int64_t *bytes)
{
    return type && bytes ? convert(type, ELEMENTS, &elements, bytes) : DLOOP_ERR_ARG;
}
