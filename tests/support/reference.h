/* A naive model of MPI datatypes, to hold the engine against. It spells out every type map, and
 * takes from the engine only the enumerations of its header. It needs no test framework, and
 * aborts when memory runs out. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "dataloop.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* calloc, but never NULL. */
void *ref_allocate(int64_t count, size_t size);

static inline int64_t ref_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t ref_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* ---- Descriptions: trees of constructor calls ---- */

typedef struct ref_type {
    dloop_combiner combiner;
    dloop_basic basic; /* if named */
    int64_t count;     /* of blocks, or of dimensions */
    dloop_order order;
    union {
        int64_t scalars[2];
        struct {
            int64_t blocklen, stride;
        };
        struct {
            int64_t lb, extent;
        };
        struct {
            int64_t size, rank;
        };
    };
    union {
        int64_t *lists[4];
        struct {
            int64_t *blocklens, *displacements;
        };
        struct {
            int64_t *sizes, *subsizes, *starts;
        };
        struct {
            int64_t *gsizes, *distributions, *dargs, *psizes;
        };
    };
    int64_t child_count;
    struct ref_type **children;
    int references;
} ref_type;

/* A zeroed node with room for its lists and children. It owns the children it is given. */
ref_type *ref_new(dloop_combiner combiner, int64_t count);
ref_type *ref_share(ref_type *description);
void ref_free(ref_type *description);

/* Calls the engine's constructors, and returns the first error. A shared subtree becomes a shared
 * type. With an allocator, which is optional, the leaves are twins that use it. */
int ref_build(const ref_type *description, const dloop_allocator *allocator, dloop_type **out);

/* The reverse, from dloop_type_contents(). */
ref_type *ref_describe(const dloop_type *type);

/* The expression, without spaces. The caller frees it. */
char *ref_text(const ref_type *description);

/* ---- Type maps ---- */

typedef struct ref_entry {
    int64_t offset;
    dloop_basic basic; /* never a pair */
    dloop_basic named; /* the pair that it is half of, or else the same as basic */
} ref_entry;

typedef struct ref_map {
    ref_entry *entries; /* in packed order */
    int64_t count, room;
    int64_t size, external_size, lb, extent, true_lb, true_extent, alignment;
    bool marked; /* whether it has lb and ub markers */
} ref_map;

typedef struct ref_run {
    int64_t offset, length;
} ref_run;

/* The map of count items, which is that of contiguous(count, description). */
ref_map ref_type_map(const ref_type *description, int64_t count);
void ref_map_free(ref_map *map);

/* The runs, touching ones merged. The caller frees them. */
ref_run *ref_runs(const ref_map *map, int64_t *count);

dloop_basic ref_single_basic(const ref_map *map);
bool ref_overlaps(const ref_map *map);

/* The address `offset` bytes from a buffer, which may lie outside any object. */
static inline unsigned char *ref_at(const void *buffer, int64_t offset)
{
    return (unsigned char *)((uintptr_t)buffer + (uintptr_t)offset);
}

void ref_pack(const ref_map *map, const void *buffer, void *packed);
void ref_unpack(const ref_map *map, void *buffer, const void *packed);

/* ---- Random choices ---- */

/* Write {.state = seed}, or {.bytes = data, .left = size} to draw from a fuzzer's input. Once
 * that is used up, every choice is the lowest. */
typedef struct ref_random {
    uint64_t state;
    const unsigned char *bytes;
    size_t left;
} ref_random;

/* From low to high, both included. */
int64_t ref_between(ref_random *random, int64_t low, int64_t high);
bool ref_one_in(ref_random *random, int64_t n);
void ref_random_bytes(ref_random *random, void *bytes, int64_t count);
void ref_shuffle(ref_random *random, int64_t *values, int64_t count);

/* Zero means the default for each. */
typedef struct ref_limits {
    int depth;       /* of constructors: 4 */
    int64_t entries; /* in the type map of one item: 2000 */
    int64_t reach;   /* the farthest that a bound lies from the origin: 1 MiB */
    uint64_t basics; /* bit b allows dloop_basic b: all */
} ref_limits;

/* A valid description, which may be empty, run backwards or overlap itself. */
ref_type *ref_random_type(ref_random *random, ref_limits limits);

/* ---- Values of predefined types ---- */

typedef enum ref_number {
    REF_UNSIGNED,
    REF_SIGNED,
    REF_IEEE,
    REF_LONG_DOUBLE,
    REF_PAIR
} ref_number;

typedef struct ref_basic_info {
    int size, alignment, external_size;
    ref_number number;
    int parts;    /* 2 if complex, else 1 */
    unsigned ops; /* bit n allows dloop_op n */
    /* A pair has only these, with number and ops. */
    dloop_basic value, index;
    int index_offset;
} ref_basic_info;

extern const ref_basic_info ref_basics[DLOOP_BASIC_COUNT];

/* Stores one element that fits external32. If it is floating, a sum or product of two is exact. */
void ref_random_value(ref_random *random, dloop_basic basic, void *element);

/* Whether this byte of an element is no part of its value, as in an x87 long double. */
bool ref_is_padding(dloop_basic basic, int byte);

/* In rising order of trouble. A long double that is a NaN, or no number at all, has no one form. */
typedef enum ref_fit { REF_FITS, REF_OUT_OF_RANGE, REF_UNSPECIFIED } ref_fit;

/* These convert one element. */
ref_fit ref_to_external32(dloop_basic basic, const void *native, void *external);
ref_fit ref_from_external32(dloop_basic basic, const void *external, void *native);

/* target = source op target, on one element or on one packed pair, for an op that it allows. */
void ref_combine(dloop_op op, dloop_basic basic, const void *source, void *target);

/* ---- An allocator that counts, and fails on request ---- */

typedef struct ref_heap {
    dloop_allocator allocator;
    _Atomic int64_t calls, live, bytes; /* live counts blocks, and bytes all that were asked for */
    int64_t failing_call;               /* counted from 1; 0 for none */
} ref_heap;

void ref_heap_init(ref_heap *heap);

#endif
