/* From a type to bytes. It is numbered and measured first, so that writing cannot fail. */
#include "dataloop/build.h"
#include "dataloop/format.h"
#include "dataloop/stack.h"
#include "dataloop/table.h"

struct writer {
    struct table numbers; /* of each type's record */
    struct stack records; /* their types, each after those that it refers to */
    unsigned char *bytes; /* NULL while measuring */
    uint64_t length;
};

/* Twins that differ only in their allocators share a record. */
static struct key key_of(const dloop_type *type)
{
    struct key key = {.type = type->original ? type->original : type};
    if (has_own_bounds(type))
        key = (struct key){key.type, key.type, {type->lb, type->extent}};
    return key;
}

static int number_records(struct writer *w, const dloop_type *type)
{
    struct entry entry = {.key = key_of(type)};
    if (dloopi_look_up(&w->numbers, &entry.key))
        return DLOOP_OK;
    int error = DLOOP_OK;
    if (has_own_bounds(type))
        error = number_records(w, type->original);
    else
        for (int64_t i = 0; i < type->contents.type_count && !error; i++)
            error = number_records(w, type->contents.types[i]);
    if (error)
        return error;
    entry.numbers[0] = (int64_t)w->records.count;
    const dloop_type **record = dloopi_push(&w->records, 1);
    if (!record)
        return DLOOP_ERR_NOMEM;
    *record = type;
    return dloopi_remember(&w->numbers, &entry);
}

static void put_byte(struct writer *w, unsigned char byte)
{
    if (w->bytes)
        w->bytes[w->length] = byte;
    w->length++;
}

static void put_number(struct writer *w, int64_t number)
{
    uint64_t bits = (uint64_t)number << 1 ^ -(uint64_t)(number < 0);
    for (; bits > 0x7F; bits >>= 7)
        put_byte(w, (unsigned char)(bits | 0x80));
    put_byte(w, (unsigned char)bits);
}

static int64_t number_of(const struct writer *w, const dloop_type *type)
{
    struct key key = key_of(type);
    return dloopi_look_up(&w->numbers, &key)->numbers[0];
}

static void put_record(struct writer *w, int64_t tag, const int64_t *integers,
                       const dloop_type *const *types)
{
    int64_t count = 0;
    put_number(w, tag);
    for (const char *argument = form_of(tag); *argument; argument++) {
        int64_t previous = 0;
        for (int64_t i = 0; i < (is_list(*argument) ? count : 1); i++) {
            int64_t value = is_type(*argument) ? number_of(w, *types++) : *integers++;
            put_number(w, (int64_t)((uint64_t)value - (uint64_t)previous));
            previous = value;
        }
        count = *argument == ARGUMENT_COUNT ? previous : count;
    }
}

static void put_all(struct writer *w)
{
    for (const char *magic = FORMAT_MAGIC; *magic; magic++)
        put_byte(w, (unsigned char)*magic);
    put_byte(w, FORMAT_VERSION);
    for (size_t i = 0; i < w->records.count; i++) {
        const dloop_type *type = ((const dloop_type **)w->records.items)[i];
        if (has_own_bounds(type))
            put_record(w, TAG_BOUNDS, (int64_t[]){type->lb, type->extent}, &type->original);
        else
            put_record(w, type->contents.combiner, type->contents.integers, type->contents.types);
    }
    put_number(w, TAG_END);
}

int dloop_type_serialize(const dloop_type *type, void *bytes, size_t room, size_t *length)
{
    if (!type || !length)
        return DLOOP_ERR_ARG;
    struct writer w = {
        .numbers = {.allocator = type->allocator},
        .records = {.allocator = type->allocator, .item_size = sizeof(dloop_type *)}};
    int error = number_records(&w, type);
    if (!error) {
        put_all(&w);
        error = w.length > (bytes ? room : SIZE_MAX) ? DLOOP_ERR_TRUNCATE : DLOOP_OK;
    }
    if (!error) {
        *length = (size_t)w.length;
        w.bytes = bytes;
        w.length = 0;
        if (bytes)
            put_all(&w);
    }
    release_table(&w.numbers);
    release_stack(&w.records);
    return error;
}
