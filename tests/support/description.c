/* Descriptions, and their way to and from engine types and text. */
#include "reference.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The arguments in order: c is the count, n a count that the notation leaves out, 0 and 1 the
 * scalars, A to D the lists and o the order. */
static const struct {
    const char *name, *arguments;
} calls[] = {
    [DLOOP_COMBINER_NAMED] = {"", ""},
    [DLOOP_COMBINER_CONTIGUOUS] = {"contiguous", "c"},
    [DLOOP_COMBINER_VECTOR] = {"vector", "c01"},
    [DLOOP_COMBINER_HVECTOR] = {"hvector", "c01"},
    [DLOOP_COMBINER_INDEXED] = {"indexed", "nAB"},
    [DLOOP_COMBINER_HINDEXED] = {"hindexed", "nAB"},
    [DLOOP_COMBINER_INDEXED_BLOCK] = {"indexed_block", "n0B"},
    [DLOOP_COMBINER_HINDEXED_BLOCK] = {"hindexed_block", "n0B"},
    [DLOOP_COMBINER_STRUCT] = {"struct", "nAB"},
    [DLOOP_COMBINER_SUBARRAY] = {"subarray", "nABCo"},
    [DLOOP_COMBINER_DARRAY] = {"darray", "01nABCDo"},
    [DLOOP_COMBINER_RESIZED] = {"resized", "01"},
    [DLOOP_COMBINER_DUP] = {"dup", ""},
};

ref_type *ref_new(dloop_combiner combiner, int64_t count)
{
    ref_type *d = ref_allocate(1, sizeof *d);
    d->combiner = combiner;
    d->count = count;
    d->references = 1;
    for (int i = 0; i < LENGTH(d->lists); i++)
        if (strchr(calls[combiner].arguments, 'A' + i))
            d->lists[i] = ref_allocate(count, sizeof(int64_t));
    d->child_count = combiner == DLOOP_COMBINER_STRUCT ? count : combiner != DLOOP_COMBINER_NAMED;
    d->children = ref_allocate(d->child_count, sizeof(ref_type *));
    return d;
}

ref_type *ref_share(ref_type *d)
{
    d->references++;
    return d;
}

void ref_free(ref_type *d)
{
    if (--d->references > 0)
        return;
    for (int64_t i = 0; i < d->child_count; i++)
        ref_free(d->children[i]);
    for (int i = 0; i < LENGTH(d->lists); i++)
        free(d->lists[i]);
    free(d->children);
    free(d);
}

static int construct(const ref_type *d, const dloop_type *const *old,
                     const dloop_allocator *allocator, dloop_type **out)
{
    switch (d->combiner) {
    case DLOOP_COMBINER_NAMED:
        if (allocator)
            return dloop_type_with_allocator(allocator, dloop_type_basic(d->basic), out);
        *out = dloop_type_retain(dloop_type_basic(d->basic));
        return DLOOP_OK;
    case DLOOP_COMBINER_CONTIGUOUS:
        return dloop_type_contiguous(d->count, *old, out);
    case DLOOP_COMBINER_VECTOR:
        return dloop_type_vector(d->count, d->blocklen, d->stride, *old, out);
    case DLOOP_COMBINER_HVECTOR:
        return dloop_type_hvector(d->count, d->blocklen, d->stride, *old, out);
    case DLOOP_COMBINER_INDEXED:
        return dloop_type_indexed(d->count, d->blocklens, d->displacements, *old, out);
    case DLOOP_COMBINER_HINDEXED:
        return dloop_type_hindexed(d->count, d->blocklens, d->displacements, *old, out);
    case DLOOP_COMBINER_INDEXED_BLOCK:
        return dloop_type_indexed_block(d->count, d->blocklen, d->displacements, *old, out);
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return dloop_type_hindexed_block(d->count, d->blocklen, d->displacements, *old, out);
    case DLOOP_COMBINER_STRUCT:
        return dloop_type_struct(d->count, d->blocklens, d->displacements, old, out);
    case DLOOP_COMBINER_SUBARRAY:
        return dloop_type_subarray(d->count, d->sizes, d->subsizes, d->starts, d->order, *old, out);
    case DLOOP_COMBINER_DARRAY:
        return dloop_type_darray(d->size, d->rank, d->count, d->gsizes, d->distributions, d->dargs,
                                 d->psizes, d->order, *old, out);
    case DLOOP_COMBINER_RESIZED:
        return dloop_type_resized(d->lb, d->extent, *old, out);
    case DLOOP_COMBINER_DUP:
        return dloop_type_dup(*old, out);
    }
    abort();
}

/* A shared subtree that has been built already. */
struct built {
    const ref_type *description;
    dloop_type *type;
    struct built *next;
};

static int build(const ref_type *d, const dloop_allocator *allocator, struct built **shared,
                 dloop_type **out)
{
    for (const struct built *b = *shared; b; b = b->next) {
        if (b->description == d) {
            *out = dloop_type_retain(b->type);
            return DLOOP_OK;
        }
    }
    dloop_type **old = ref_allocate(d->child_count, sizeof(dloop_type *));
    int error = DLOOP_OK;
    for (int64_t i = 0; i < d->child_count && !error; i++)
        error = build(d->children[i], allocator, shared, &old[i]);
    if (!error)
        error = construct(d, (const dloop_type *const *)old, allocator, out);
    for (int64_t i = 0; i < d->child_count; i++)
        dloop_type_free(old[i]);
    free(old);
    if (!error && d->references > 1) {
        struct built *b = ref_allocate(1, sizeof *b);
        *b = (struct built){d, *out, *shared};
        *shared = b;
    }
    return error;
}

int ref_build(const ref_type *d, const dloop_allocator *allocator, dloop_type **out)
{
    struct built *shared = NULL;
    int error = build(d, allocator, &shared, out);
    for (struct built *next; shared; shared = next) {
        next = shared->next;
        free(shared);
    }
    return error;
}

ref_type *ref_describe(const dloop_type *type)
{
    dloop_contents contents = dloop_type_contents(type);
    const char *arguments = calls[contents.combiner].arguments, *count = strpbrk(arguments, "cn");
    const int64_t *next = contents.integers;
    ref_type *d = ref_new(contents.combiner, count ? next[count - arguments] : 0);
    if (d->combiner == DLOOP_COMBINER_NAMED)
        d->basic = (dloop_basic)*next;
    for (const char *a = arguments; *a; a++) {
        if (strchr("ABCD", *a))
            for (int64_t i = 0; i < d->count; i++)
                d->lists[*a - 'A'][i] = *next++;
        else if (strchr("01", *a))
            d->scalars[*a - '0'] = *next++;
        else if (*a == 'o')
            d->order = (dloop_order)*next++;
        else
            next++;
    }
    for (int64_t i = 0; i < d->child_count; i++)
        d->children[i] = ref_describe(contents.types[i]);
    return d;
}

static void print_list(FILE *out, const ref_type *d, const int64_t *list)
{
    static const char *const distributions[] = {"block", "cyclic", "none"};
    bool darray = d->combiner == DLOOP_COMBINER_DARRAY;
    fputs("[", out);
    for (int64_t i = 0; i < d->count; i++) {
        fputs(i ? "," : "", out);
        if (darray && list == d->distributions)
            fputs(distributions[list[i]], out);
        else if (darray && list[i] == DLOOP_DEFAULT_DARG)
            fputs("default", out);
        else
            fprintf(out, "%" PRId64, list[i]);
    }
    fputs("],", out);
}

static void print(FILE *out, const ref_type *d)
{
    if (d->combiner == DLOOP_COMBINER_NAMED) {
        fputs(dloop_basic_name(d->basic), out);
        return;
    }
    fprintf(out, "%s(", calls[d->combiner].name);
    for (const char *a = calls[d->combiner].arguments; *a; a++) {
        if (strchr("ABCD", *a))
            print_list(out, d, d->lists[*a - 'A']);
        else if (*a == 'o')
            fputs(d->order == DLOOP_ORDER_C ? "c," : "fortran,", out);
        else if (*a != 'n')
            fprintf(out, "%" PRId64 ",", *a == 'c' ? d->count : d->scalars[*a - '0']);
    }
    bool listed = d->combiner == DLOOP_COMBINER_STRUCT;
    fputs(listed ? "[" : "", out);
    for (int64_t i = 0; i < d->child_count; i++) {
        fputs(i ? "," : "", out);
        print(out, d->children[i]);
    }
    fputs(listed ? "])" : ")", out);
}

char *ref_text(const ref_type *d)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        abort();
    print(out, d);
    fclose(out);
    return text;
}
