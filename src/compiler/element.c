#include "compiler/element.h"

struct element dloopi_external_element(const dloop_type *type)
{
    const struct basic_info *info = dloopi_basic_info(type->basic);
    int parts = info->group == GROUP_COMPLEX ? 2 : 1;
    struct element element = {.stream = (uint8_t)(type->external_size / parts),
                              .user = (uint8_t)(type->size / parts),
                              .swap = 1};
    if (info->number == NUMBER_LONG_DOUBLE && LDBL_MANT_DIG == 64)
        element.conversion = CONVERT_X87;
    else if (element.stream != element.user)
        element.conversion = info->number == NUMBER_SIGNED ? CONVERT_SIGNED : CONVERT_UNSIGNED;
    else if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        element.swap = element.stream;
    return element;
}
