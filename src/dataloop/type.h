/* The inside of a type, for the rest of the engine. */
#ifndef DLOOP_TYPE_H
#define DLOOP_TYPE_H

#include "dataloop.h"
#include "dataloop/arithmetic.h"

#include <stdatomic.h>

/* How the bytes of an element, or of each half of a complex one, are read. */
enum number { NUMBER_UNSIGNED, NUMBER_SIGNED, NUMBER_IEEE, NUMBER_LONG_DOUBLE };

/* The standard's groups of types, which decide the operations allowed. */
enum group {
    GROUP_NONE,
    GROUP_C_INTEGER,
    GROUP_FORTRAN_INTEGER, /* with MPI_AINT, MPI_OFFSET and MPI_COUNT, which allow the same */
    GROUP_FLOATING,
    GROUP_LOGICAL,
    GROUP_COMPLEX,
    GROUP_BYTE,
    GROUP_PAIR
};

struct basic_info {
    const char *name;
    enum number number;
    enum group group;
};

const struct basic_info *dloopi_basic_info(dloop_basic basic);

/* What every constructor comes down to: count blocks, each some copies of a child, one extent
 * apart. A NULL array means that the single value beside it serves all blocks. Subarrays and
 * darrays have parts as children: types that live in their owner's memory, with no contents,
 * references or programs. A pair has its two members. */
struct blocks {
    int64_t count;
    int64_t length;
    const int64_t *lengths;
    int64_t first, stride;        /* bytes */
    const int64_t *displacements; /* in units */
    int64_t unit;
    const dloop_type *child;
    const dloop_type *const *children;
};

static inline int64_t block_length(const struct blocks *b, int64_t i)
{
    return b->lengths ? b->lengths[i] : b->length;
}

/* In bytes. The constructor saw to it that this fits for every block with data or markers. */
static inline int64_t block_displacement(const struct blocks *b, int64_t i)
{
    return b->displacements ? b->displacements[i] * b->unit : b->first + i * b->stride;
}

static inline const dloop_type *block_child(const struct blocks *b, int64_t i)
{
    return b->children ? b->children[i] : b->child;
}

/* A type has up to one dataloop for each of these. */
enum flavour {
    FLAVOUR_PLAIN,    /* bytes, fused across basic types */
    FLAVOUR_EXTERNAL, /* external32: sizes count the external stream */
    FLAVOUR_PAIRS,    /* each pair is one indivisible element */
    FLAVOUR_DRAFT,    /* plain, but quick to make: for the first use of one small item */
    FLAVOUR_COUNT
};

struct dloop_type {
    int64_t size, extent;
    /* Each is NULL or one block from the allocator, which the type releases when it dies. */
    _Atomic(struct program *) programs[FLAVOUR_COUNT];
    int64_t lb, true_lb, true_ub;
    int64_t first, end;    /* the offset of the first byte packed, and just past the last one */
    int64_t runs;          /* of one item */
    int64_t elements;      /* basic ones, in one item */
    int64_t external_size; /* in external32; -1 if that overflows */
    uint64_t basics;       /* bit b is set if there are data of dloop_basic b; a pair is one bit */
    /* What the signature repeats: a single predefined element, or a struct or pair whose members
     * differ in their periods. NULL if there are no data. */
    const dloop_type *period;
    int alignment, depth;
    bool marked;
    dloop_basic basic;    /* of a predefined type or its twin, else DLOOP_NO_BASIC */
    struct blocks blocks; /* none for a predefined type other than a pair */
    dloop_contents contents;
    const dloop_allocator *allocator; /* NULL for malloc */
    _Atomic int64_t references;       /* unused in a predefined type */
    const dloop_type *original;       /* of a twin, which borrows its arrays; never a twin */
};

/* These take a NULL allocator for malloc, and release takes NULL memory. */
void *dloopi_allocate(const dloop_allocator *allocator, size_t bytes);
void dloopi_release(const dloop_allocator *allocator, void *memory);

/* Fills *items, a part, with count items of type. Errors: DLOOP_ERR_COUNT; _OVERFLOW if their
 * size or an offset does not fit. */
int dloopi_items(const dloop_type *type, int64_t count, dloop_type *items);

#endif
