/* The trial's values in memory: where its type puts them, or in a flat row of equal slots. */
#ifndef BUFFER_H
#define BUFFER_H

#include "trial.h"

enum { GAP = 0xEE };
enum layout { TYPED, FLAT };

struct buffer {
    enum layout layout;
    long low, bytes;
    unsigned char *start, *origin;
};

static inline unsigned char *place(const struct trial *t, struct buffer b, int i)
{
    return b.origin + (b.layout == FLAT ? (long)i * WIDEST : t->elements[i].offset);
}

/* A buffer that holds the first n values. */
static inline struct buffer holding(const struct trial *t, enum layout layout, int n)
{
    struct buffer b = {layout, t->low, t->high - t->low, NULL, NULL};
    if (layout == FLAT)
        b.low = 0, b.bytes = (t->element_count + 1L) * WIDEST;
    b.start = memset(zeroed(b.bytes, 1), GAP, b.bytes);
    b.origin = b.start - b.low;
    for (int i = 0; i < n; i++)
        memcpy(place(t, b, i), t->elements[i].value, t->elements[i].size);
    return b;
}

/* Expects the first n values in b, and every other byte untouched. */
static inline void expect_values(struct trial *t, struct buffer b, int n, const char *after)
{
    struct buffer want = holding(t, b.layout, n);
    for (int i = 0; i < n; i++) {
        const struct element *e = &t->elements[i];
        unsigned char *got = place(t, b, i);
        for (int byte = 0; byte < e->size; byte++) {
            if (!(e->padding >> byte & 1) && got[byte] != e->value[byte])
                fault(t, "after %s, byte %d of element %d (at offset %ld) is 0x%02x, not 0x%02x",
                      after, byte, i, e->offset, got[byte], e->value[byte]);
            got[byte] = e->value[byte];
        }
    }
    for (long i = 0; i < b.bytes; i++)
        if (b.start[i] != want.start[i])
            fault(t, "%s writes to offset %ld, which is outside the data", after, b.low + i);
    free(want.start);
}

/* The first n elements in the flat layout: another type with the same signature. */
static inline MPI_Datatype flat_type(struct trial *t, int n)
{
    int *lengths = zeroed(n, sizeof(int));
    MPI_Aint *offsets = zeroed(n, sizeof(MPI_Aint));
    MPI_Datatype flat, *types = zeroed(n, sizeof(MPI_Datatype));
    for (int i = 0; i < n; i++)
        lengths[i] = 1, offsets[i] = (MPI_Aint)i * WIDEST, types[i] = t->elements[i].type;
    CALL(MPI_Type_create_struct(n, lengths, offsets, types, &flat));
    CALL(MPI_Type_commit(&flat));
    free(lengths), free(offsets), free(types);
    return flat;
}

#endif
