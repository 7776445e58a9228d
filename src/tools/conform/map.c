/* Writes out a type map, with a value for each entry. */
#include "dataloop_mpi.h"
#include "expect.h"
#include "types.h"

#include <float.h>

struct map {
    struct element *elements;
    int count;
    uint64_t random;
};

/* Neither zero nor a whole number, exact in every format, and different from its neighbours. */
static void store_floating(dloop_basic basic, struct element *e, uint64_t *random)
{
    int parts = basic >= DLOOP_FLOAT_COMPLEX ? 2 : 1, size = e->size / parts;
    bool is_long = basic == DLOOP_LONG_DOUBLE || basic == DLOOP_LONG_DOUBLE_COMPLEX;
    for (int at = 0; at < e->size; at += size) {
        long double wide = (long double)random_between(random, -30000, 30000) + 0.5L;
        double middle = (double)wide;
        float narrow = (float)wide;
        int used = is_long && LDBL_MANT_DIG == 64 ? 10 : size;
        memcpy(e->value + at,
               is_long                 ? (void *)&wide
               : size == sizeof middle ? (void *)&middle
                                       : &narrow,
               used);
        e->padding |= ((1U << size) - (1U << used)) << at;
    }
}

static void store_value(dloop_basic basic, struct element *e, uint64_t *random)
{
    long narrow =
        (long)(random_between(random, 0, UINT32_MAX) + (basic == DLOOP_LONG ? INT32_MIN : 0));
    wchar_t letter = (wchar_t)(narrow & 0x7fff);
    if (basic >= DLOOP_FLOAT && basic <= DLOOP_LONG_DOUBLE_COMPLEX)
        store_floating(basic, e, random);
    else if (basic == DLOOP_LONG || basic == DLOOP_UNSIGNED_LONG)
        memcpy(e->value, &narrow, sizeof narrow);
    else if (basic == DLOOP_WCHAR)
        memcpy(e->value, &letter, sizeof letter);
    else if (basic == DLOOP_BOOL || (basic >= DLOOP_LOGICAL1 && basic <= DLOOP_LOGICAL16))
        e->value[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? e->size - 1 : 0] = narrow & 1;
    else /* such bytes also make a normal number in every IEEE format */
        for (int i = 0; i < e->size; i++)
            e->value[i] = (unsigned char)random_between(random, 0x21, 0x77);
}

static void add_element(struct map *map, dloop_basic basic)
{
    struct element *e = &map->elements[map->count++];
    e->type = dloop_mpi_basic(basic);
    e->size = (int)dloop_type_size(dloop_type_basic(basic));
    store_value(basic, e, &map->random);
}

static void add_named(struct map *map, dloop_basic basic)
{
    static const dloop_basic values[] = {DLOOP_FLOAT,    DLOOP_DOUBLE,      DLOOP_LONG,
                                         DLOOP_SHORT,    DLOOP_LONG_DOUBLE, DLOOP_INT,
                                         DLOOP_INTEGER4, DLOOP_REAL4,       DLOOP_REAL8};
    if (basic >= DLOOP_FLOAT_INT) {
        dloop_basic value = values[basic - DLOOP_FLOAT_INT];
        add_element(map, value);
        basic = basic <= DLOOP_2INT ? DLOOP_INT : value;
    }
    add_element(map, basic);
}

static void add_signature(struct map *map, const dloop_type *type, int64_t count)
{
    dloop_contents call = dloop_type_contents(type);
    for (int64_t item = 0; dloop_type_size(type) > 0 && item < count; item++) {
        if (call.combiner == DLOOP_COMBINER_NAMED)
            add_named(map, (dloop_basic)call.integers[0]);
        else if (call.combiner == DLOOP_COMBINER_STRUCT)
            for (int64_t i = 0; i < call.type_count; i++)
                add_signature(map, call.types[i], call.integers[1 + i]);
        else
            add_signature(map, call.types[0],
                          dloop_type_size(type) / dloop_type_size(call.types[0]));
    }
}

static bool set_offset(void *element, int64_t offset, int64_t length)
{
    (void)length;
    ((struct element *)element)->offset = (long)offset;
    return true;
}

/* The buffer reaches so far to either side that an MPI which walks the wrong way stays in it. */
static bool set_span(struct trial *trial, const dloop_type *type)
{
    dloop_type *all;
    if (dloop_type_contiguous(trial->count, type, &all))
        return false;
    int64_t first = dloop_type_true_lb(all), extent = dloop_type_true_extent(all);
    dloop_type_free(all);
    if (extent > MAX_SPAN || first < -MAX_SPAN || first > MAX_SPAN)
        return false;
    trial->low = (long)((first < 0 ? first : 0) - extent - 64) & ~63L;
    trial->high = (long)((first > 0 ? first : 0) + 2 * extent + 64);
    return true;
}

/* Where entries overlap, the last value wins. Only without overlap are they all still numbers. */
static void settle_values(struct trial *trial, struct map *map, const dloop_type *type)
{
    unsigned char *memory = zeroed(trial->high - trial->low, 1), *origin = memory - trial->low;
    for (struct element *e = map->elements; e < map->elements + map->count; e++)
        memcpy(origin + e->offset, e->value, e->size);
    for (struct element *e = map->elements; e < map->elements + map->count; e++)
        memcpy(e->value, origin + e->offset, e->size);
    unsigned char *external = zeroed(map->count, WIDEST);
    int64_t end = 0;
    if (!trial->overlaps)
        dloop_pack_external32(origin, trial->count, type, external, (int64_t)map->count * WIDEST,
                              &end);
    trial->external = external;
    trial->external_size = (int)end;
    free(memory);
}

static MPI_Op choose_op(const struct map *map, const dloop_type *type)
{
    dloop_basic basic = dloop_type_single_basic(type);
    if (basic == DLOOP_NO_BASIC || basic >= DLOOP_FLOAT_INT)
        return MPI_OP_NULL;
    for (int i = 0; i < map->count; i++)
        if (map->elements[i].offset % dloop_type_alignment(dloop_type_basic(basic)))
            return MPI_OP_NULL;
    if (basic >= DLOOP_SIGNED_CHAR && basic <= DLOOP_COUNT)
        return MPI_BXOR;
    return basic >= DLOOP_FLOAT && basic <= DLOOP_LONG_DOUBLE_COMPLEX ? MPI_SUM : MPI_REPLACE;
}

bool expect_map(struct trial *trial, const dloop_type *type)
{
    int64_t bytes, elements = 0;
    dloop_overlap overlap;
    dloop_segment segment;
    if (dloop_pack_size(type, trial->count, &bytes) ||
        dloop_type_elements(type, bytes, &elements, NULL) || elements > MAX_ELEMENTS ||
        !set_span(trial, type) || dloop_type_overlap(type, trial->count, &overlap) ||
        dloop_segment_init(&segment, NULL, trial->count, type))
        return false;
    struct map map = {zeroed(elements, sizeof(struct element)), 0, 1};
    add_signature(&map, type, trial->count);
    for (int i = 0; i < map.count; i++)
        dloop_segment_each_run(&segment, map.elements[i].size, set_offset, &map.elements[i]);
    dloop_segment_destroy(&segment);
    trial->elements = map.elements;
    trial->element_count = map.count;
    trial->overlaps = overlap != DLOOP_OVERLAP_NO;
    trial->op = choose_op(&map, type);
    settle_values(trial, &map, type);
    return true;
}
