/* From untrusted bytes to a type. No length is believed: memory is taken as the bytes are read,
 * and every type goes through its constructor. The records' types stay on the operand stack. */
#include "dataloop/build.h"
#include "dataloop/format.h"
#include "dataloop/operands.h"

struct reader {
    const unsigned char *bytes;
    size_t left;
    struct operands operands;
};

/* Returns -1 at the end. */
static int get_byte(struct reader *r)
{
    if (!r->left)
        return -1;
    r->left--;
    return *r->bytes++;
}

/* Only the shortest form of a number is valid. */
static int get_number(struct reader *r, int64_t *number)
{
    uint64_t bits = 0;
    for (int shift = 0;; shift += 7) {
        int byte = get_byte(r);
        if (byte < 0 || (shift && !byte) || (shift == 63 && byte > 1))
            return DLOOP_ERR_FORMAT;
        bits |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    *number = (int64_t)(bits >> 1 ^ -(bits & 1));
    return DLOOP_OK;
}

/* Pushes the argument, and leaves its last number in *value. */
static int get_argument(struct reader *r, char argument, int64_t length, size_t records,
                        int64_t *value)
{
    *value = 0;
    for (int64_t i = 0; i < length; i++) {
        int64_t step;
        int error = get_number(r, &step);
        if (error)
            return error;
        *value = (int64_t)((uint64_t)*value + (uint64_t)step);
        if (!is_type(argument))
            error = dloopi_push_integer(&r->operands, *value);
        else if ((uint64_t)*value < records)
            error = dloopi_push_type(&r->operands, operand_types(&r->operands)[*value]);
        else
            error = DLOOP_ERR_FORMAT;
        if (error)
            return error;
    }
    return DLOOP_OK;
}

static int get_named(struct reader *r)
{
    int64_t basic;
    if (get_number(r, &basic) || basic < 0 || basic >= DLOOP_BASIC_COUNT)
        return DLOOP_ERR_FORMAT;
    return dloopi_push_basic(&r->operands, (dloop_basic)basic);
}

static int apply_bounds(struct operands *operands)
{
    const int64_t *bounds = operands->integers.items;
    const dloop_type **top = &operand_types(operands)[operands->types.count - 1];
    dloop_type *twin;
    int error = dloop_type_with_bounds(bounds[0], bounds[1], *top, &twin);
    if (error)
        return error;
    dloop_type_free(*top);
    *top = twin;
    operands->integers.count = 0;
    return DLOOP_OK;
}

static int get_record(struct reader *r, int64_t tag)
{
    if (tag == DLOOP_COMBINER_NAMED)
        return get_named(r);
    if (tag != TAG_BOUNDS && (tag < 0 || tag >= COMBINER_COUNT))
        return DLOOP_ERR_FORMAT;
    const size_t records = r->operands.types.count;
    int64_t count = 0, value;
    for (const char *argument = form_of(tag); *argument; argument++) {
        int error = get_argument(r, *argument, is_list(*argument) ? count : 1, records, &value);
        if (error)
            return error;
        if (*argument == ARGUMENT_COUNT && (uint64_t)(count = value) > r->left)
            return DLOOP_ERR_FORMAT;
    }
    return tag == TAG_BOUNDS ? apply_bounds(&r->operands)
                             : dloopi_apply(&r->operands, (dloop_combiner)tag, 0, records);
}

static int get_all(struct reader *r)
{
    for (const char *magic = FORMAT_MAGIC; *magic; magic++)
        if (get_byte(r) != (unsigned char)*magic)
            return DLOOP_ERR_FORMAT;
    int error = get_byte(r) == FORMAT_VERSION ? DLOOP_OK : DLOOP_ERR_FORMAT;
    int64_t tag;
    while (!error && !(error = get_number(r, &tag)) && tag != TAG_END)
        error = get_record(r, tag);
    return error || r->operands.types.count ? error : DLOOP_ERR_FORMAT;
}

int dloop_type_deserialize(const void *bytes, size_t room, const dloop_allocator *allocator,
                           dloop_type **out)
{
    if (!out || (room && !bytes) || !is_usable(allocator))
        return DLOOP_ERR_ARG;
    struct reader r = {.bytes = bytes, .left = (size_t)(room < PTRDIFF_MAX ? room : PTRDIFF_MAX)};
    dloopi_operands_init(&r.operands, allocator);
    int error = get_all(&r);
    if (!error)
        *out = dloop_type_retain(operand_types(&r.operands)[r.operands.types.count - 1]);
    dloopi_operands_destroy(&r.operands);
    return error;
}
