/* What packing and unpacking must give: plainly, in external32, and with an operation. */
#include "transfer.h"

#include <float.h>
#include <string.h>

void subject_compare_plain(struct subject *s)
{
    for (int unpacking = 0; unpacking < 2; unpacking++) {
        struct transfer t = transfer_new(s, unpacking, false, DLOOP_OP_REPLACE);
        memcpy(t.want, unpacking ? t.stream : t.user, t.size);
        transfer_compare(&t);
        transfer_free(&t);
    }
}

/* An entry of the type map, with its place in the native stream and in the external one. */
struct cursor {
    const ref_entry *entry, *end;
    int64_t native, external;
};

static struct cursor first_entry(const ref_map *map)
{
    return (struct cursor){map->entries, map->count ? map->entries + map->count : map->entries, 0,
                           0};
}

static void advance(struct cursor *c)
{
    c->native += ref_basics[c->entry->basic].size;
    c->external += ref_basics[c->entry->basic].external_size;
    c->entry++;
}

static void mark_padding(struct transfer *t)
{
    t->padding = ref_allocate(t->subject->map.size, sizeof(bool));
    for (struct cursor c = first_entry(&t->subject->map); c.entry != c.end; advance(&c))
        if (ref_basics[c.entry->basic].number == REF_LONG_DOUBLE)
            for (int i = 0; i < ref_basics[c.entry->basic].size; i++)
                t->padding[c.native + i] = ref_is_padding(c.entry->basic, i);
}

static void join(struct transfer *t, int64_t from, int64_t length, int unit)
{
    if (!t->joined)
        t->joined = ref_allocate(t->size + 1, sizeof(bool));
    for (int64_t i = 0; i < length; i++)
        t->joined[from + i] = i % unit != 0;
}

static bool may_not_fit(const struct transfer *t, dloop_basic basic)
{
    const ref_basic_info *info = &ref_basics[basic];
    if (info->number == REF_LONG_DOUBLE)
        return t->unpacking && LDBL_MANT_DIG != 113;
    return t->unpacking ? info->size < info->external_size : info->size > info->external_size;
}

static ref_fit convert(const struct transfer *t, const struct cursor *c)
{
    if (t->unpacking)
        return ref_from_external32(c->entry->basic, t->stream + c->external, t->want + c->native);
    return ref_to_external32(c->entry->basic, t->user + c->native, t->want + c->external);
}

/* Noise shows misplaced bytes best, so it stays wherever it is a value that fits. Returns false
 * if elements overlap and spoil each other's values. */
static bool choose_external32_values(struct transfer *t)
{
    struct subject *s = t->subject;
    bool replaced = false, fits = true;
    for (struct cursor c = first_entry(&s->map); c.entry != c.end; advance(&c)) {
        const ref_basic_info *info = &ref_basics[c.entry->basic];
        if (t->unpacking && may_not_fit(t, c.entry->basic))
            join(t, c.external, info->external_size, info->external_size / info->parts);
        if (convert(t, &c) == REF_FITS)
            continue;
        replaced = true;
        ref_random_value(s->random, c.entry->basic, t->user + c.native);
        ref_to_external32(c.entry->basic, t->user + c.native, t->stream + c.external);
    }
    ref_buffer_write(&s->user, t->user);
    ref_buffer_read(&s->user, t->user);
    for (struct cursor c = first_entry(&s->map); replaced && c.entry != c.end; advance(&c))
        fits &= convert(t, &c) == REF_FITS;
    return fits;
}

/* Puts one value out of range, if some element has such values. */
static bool plant_misfit(struct transfer *t)
{
    struct cursor chosen = {0};
    int64_t candidates = 0;
    for (struct cursor c = first_entry(&t->subject->map); c.entry != c.end; advance(&c))
        if (may_not_fit(t, c.entry->basic) && ref_one_in(t->subject->random, ++candidates))
            chosen = c;
    if (!chosen.entry || ref_overlaps(&t->subject->map))
        return false;
    const ref_basic_info *info = &ref_basics[chosen.entry->basic];
    t->misfit_begin = chosen.external;
    t->misfit_end = chosen.external + info->external_size;
    if (t->unpacking) { /* the largest binary128, which is also a large integer */
        memset(t->stream + chosen.external, 0xff, info->external_size / info->parts);
        t->stream[chosen.external] = 0x7f;
        t->stream[chosen.external + 1] = 0xfe;
    } else {
        memset(t->user + chosen.native, 0x40, info->size);
    }
    return EXPECT(convert(t, &chosen), REF_OUT_OF_RANGE);
}

void subject_compare_external32(struct subject *s)
{
    for (int unpacking = 0; unpacking < 2; unpacking++) {
        struct transfer t = transfer_new(s, unpacking, true, DLOOP_OP_REPLACE);
        if (unpacking)
            mark_padding(&t);
        if (choose_external32_values(&t)) {
            transfer_compare(&t);
            if (plant_misfit(&t))
                transfer_compare(&t);
        }
        transfer_free(&t);
    }
}

static void choose_operands(struct transfer *t, dloop_basic single)
{
    const ref_basic_info *info = &ref_basics[single];
    int unit = info->number == REF_PAIR
                   ? ref_basics[info->value].size + ref_basics[info->index].size
                   : info->size;
    for (struct cursor c = first_entry(&t->subject->map); c.entry != c.end; advance(&c)) {
        ref_random_value(t->subject->random, c.entry->basic, t->user + c.native);
        ref_random_value(t->subject->random, c.entry->basic, t->stream + c.native);
    }
    ref_buffer_write(&t->subject->user, t->user);
    ref_buffer_read(&t->subject->user, t->user);
    memcpy(t->want, t->unpacking ? t->user : t->stream, t->size);
    for (int64_t at = 0; at < t->size; at += unit)
        ref_combine(t->op, single, (t->unpacking ? t->stream : t->user) + at, t->want + at);
    join(t, 0, t->size, unit);
    mark_padding(t);
}

/* A message that overlaps itself may only be the source. */
static void compare_op(struct subject *s, dloop_op op)
{
    int directions = ref_overlaps(&s->map) ? 1 : 2;
    for (int unpacking = 0; unpacking < directions; unpacking++) {
        struct transfer t = transfer_new(s, unpacking, false, op);
        if (op == DLOOP_OP_NO_OP)
            memcpy(t.want, unpacking ? t.user : t.stream, t.size);
        else
            choose_operands(&t, ref_single_basic(&s->map));
        transfer_compare(&t);
        transfer_free(&t);
    }
}

/* Lists NO_OP, and the allowed operations unless an overlap could spoil floating operands. */
static int usable_ops(struct subject *s, dloop_op ops[])
{
    dloop_basic single = ref_single_basic(&s->map);
    int count = 0;
    ops[count++] = DLOOP_OP_NO_OP;
    for (int op = DLOOP_OP_SUM; op <= DLOOP_OP_MAXLOC && s->map.size > 0; op++) {
        bool allowed = single != DLOOP_NO_BASIC && ref_basics[single].ops >> op & 1;
        dloop_segment segment;
        subject_step("init with op %d", op);
        int init = dloop_segment_init_op(&segment, s->buffer, s->count, s->type, op);
        if (init == DLOOP_OK)
            dloop_segment_destroy(&segment);
        EXPECT(init, allowed ? DLOOP_OK : DLOOP_ERR_OP);
        if (allowed)
            ops[count++] = op;
        else
            EXPECT(dloop_unpack_op(s->buffer, s->count, s->type, op, &segment, INT64_MAX),
                   DLOOP_ERR_OP);
    }
    return count > 1 && ref_basics[single].number >= REF_IEEE && ref_overlaps(&s->map) ? 1 : count;
}

void subject_compare_ops(struct subject *s)
{
    dloop_op ops[DLOOP_OP_MAXLOC];
    int count = usable_ops(s, ops);
    compare_op(s, ops[ref_between(s->random, 0, count - 1)]);
}

void subject_compare_every_op(struct subject *s)
{
    dloop_op ops[DLOOP_OP_MAXLOC];
    for (int i = usable_ops(s, ops); i-- > 0;)
        compare_op(s, ops[i]);
}
