/* dataloop: a datatype engine for MPI. This header is the reference for libdataloop.
 *
 * Rules that hold throughout:
 * - The library needs no initialisation, starts no threads, never prints and never aborts.
 * - A function that can fail returns DLOOP_OK or a dloop_error. On failure it has changed
 *   nothing: no output argument, no buffer and no segment.
 * - A NULL type, segment or output argument is DLOOP_ERR_ARG unless it is called optional.
 *   Functions that return no error code need valid arguments.
 * - Counts, offsets and sizes are int64_t. What would not fit is DLOOP_ERR_OVERFLOW.
 * - Types are immutable, so threads may share them. A segment belongs to one thread at a time.
 * - Nothing needs to be aligned. A user buffer may be NULL if the type holds absolute addresses.
 * - Unpacking writes the type's bytes and no others. Packing touches no page that holds none of
 *   them. Where a type covers a byte twice, unpacking leaves either value there. */
#ifndef DATALOOP_H
#define DATALOOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/uio.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Errors and limits ---- */

typedef enum dloop_error {
    DLOOP_OK,
    DLOOP_ERR_ARG,      /* a NULL pointer, or a value outside its enumeration */
    DLOOP_ERR_COUNT,    /* a negative count or block length */
    DLOOP_ERR_SUBARRAY, /* a subarray that does not lie inside its array */
    DLOOP_ERR_GRID,     /* a process grid or distribution that does not fit its array */
    DLOOP_ERR_OVERFLOW, /* a size, bound or offset beyond int64_t */
    DLOOP_ERR_DEPTH,    /* nesting beyond DLOOP_MAX_DEPTH */
    DLOOP_ERR_NOMEM,    /* the allocator refused */
    DLOOP_ERR_TRUNCATE, /* a buffer too short for the data */
    DLOOP_ERR_POSITION, /* a position outside the stream or the buffer */
    DLOOP_ERR_SYNTAX,   /* text that is not a type expression */
    DLOOP_ERR_FORMAT,   /* bytes that are not a serialised type of a known version */
    DLOOP_ERR_OP,       /* an operation that MPI does not define on this type or segment */
    DLOOP_ERR_RANGE,    /* a value that does not fit its external32 or native form */
    DLOOP_ERR_SPLIT,    /* a range that begins inside an element which must stay whole */
    DLOOP_ERR_LIMIT     /* input or work beyond a stated limit */
} dloop_error;

/* A static sentence for any code. */
const char *dloop_strerror(int error);

/* Each constructor is one level of nesting, and each array dimension of a subarray or darray. */
#define DLOOP_MAX_DEPTH 1024

/* The kernels in use: "portable", "avx2", "avx512" or "neon". They are the best that the
 * processor has, or the lower level that the environment variable DATALOOP_ISA names. */
const char *dloop_isa(void);

/* ---- Predefined types ---- */

typedef struct dloop_type dloop_type;

/* Each stands for the MPI type of the same name. Serialised types store these numbers, so new
 * ones go at the end. */
typedef enum dloop_basic {
    DLOOP_NO_BASIC = -1,
    DLOOP_BYTE,
    DLOOP_PACKED,
    DLOOP_CHAR,
    DLOOP_WCHAR,
    DLOOP_SIGNED_CHAR,
    DLOOP_UNSIGNED_CHAR,
    DLOOP_SHORT,
    DLOOP_UNSIGNED_SHORT,
    DLOOP_INT,
    DLOOP_UNSIGNED,
    DLOOP_LONG,
    DLOOP_UNSIGNED_LONG,
    DLOOP_LONG_LONG,
    DLOOP_UNSIGNED_LONG_LONG,
    DLOOP_INT8_T,
    DLOOP_UINT8_T,
    DLOOP_INT16_T,
    DLOOP_UINT16_T,
    DLOOP_INT32_T,
    DLOOP_UINT32_T,
    DLOOP_INT64_T,
    DLOOP_UINT64_T,
    DLOOP_AINT,
    DLOOP_OFFSET,
    DLOOP_COUNT,
    DLOOP_BOOL,
    DLOOP_FLOAT,
    DLOOP_DOUBLE,
    DLOOP_LONG_DOUBLE,
    DLOOP_FLOAT_COMPLEX,
    DLOOP_DOUBLE_COMPLEX,
    DLOOP_LONG_DOUBLE_COMPLEX,
    /* Fortran, by size in bytes. REAL2 and REAL16 are IEEE binary16 and binary128. */
    DLOOP_CHARACTER,
    DLOOP_INTEGER1,
    DLOOP_INTEGER2,
    DLOOP_INTEGER4,
    DLOOP_INTEGER8,
    DLOOP_INTEGER16,
    DLOOP_LOGICAL1,
    DLOOP_LOGICAL2,
    DLOOP_LOGICAL4,
    DLOOP_LOGICAL8,
    DLOOP_LOGICAL16,
    DLOOP_REAL2,
    DLOOP_REAL4,
    DLOOP_REAL8,
    DLOOP_REAL16,
    DLOOP_COMPLEX4,
    DLOOP_COMPLEX8,
    DLOOP_COMPLEX16,
    DLOOP_COMPLEX32,
    /* Pairs for MINLOC and MAXLOC: two elements each, laid out as a C struct. */
    DLOOP_FLOAT_INT,
    DLOOP_DOUBLE_INT,
    DLOOP_LONG_INT,
    DLOOP_SHORT_INT,
    DLOOP_LONG_DOUBLE_INT,
    DLOOP_2INT,
    DLOOP_2INTEGER,
    DLOOP_2REAL,
    DLOOP_2DOUBLE_PRECISION,
    DLOOP_BASIC_COUNT
} dloop_basic;

/* The predefined type, which lives for ever, or NULL for a value outside the enumeration. */
const dloop_type *dloop_type_basic(dloop_basic basic);

/* Its name in the notation, such as "long_double", or NULL likewise. */
const char *dloop_basic_name(dloop_basic basic);

/* ---- Constructors ----
 *
 * Each mirrors the MPI constructor of its name, and its bounds follow the standard's formulas.
 * Strides and displacements may be zero or negative; they count bytes in the h forms and in
 * struct, and extents of old in the others. An array may be NULL when its count is 0.
 *
 * The caller owns *out and releases it with dloop_type_free(). The new type copies the arrays
 * and holds its own references to the old types, so all of them may be freed at once.
 *
 * Errors: DLOOP_ERR_ARG, _COUNT, _OVERFLOW, _DEPTH and _NOMEM; _SUBARRAY; _GRID. */

typedef enum dloop_order { DLOOP_ORDER_C, DLOOP_ORDER_FORTRAN } dloop_order;

typedef enum dloop_distribution {
    DLOOP_DISTRIBUTE_BLOCK,
    DLOOP_DISTRIBUTE_CYCLIC,
    DLOOP_DISTRIBUTE_NONE
} dloop_distribution;

#define DLOOP_DEFAULT_DARG (-1)

int dloop_type_contiguous(int64_t count, const dloop_type *old, dloop_type **out);
int dloop_type_vector(int64_t count, int64_t blocklen, int64_t stride, const dloop_type *old,
                      dloop_type **out);
int dloop_type_hvector(int64_t count, int64_t blocklen, int64_t stride, const dloop_type *old,
                       dloop_type **out);
int dloop_type_indexed(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                       const dloop_type *old, dloop_type **out);
int dloop_type_hindexed(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                        const dloop_type *old, dloop_type **out);
int dloop_type_indexed_block(int64_t count, int64_t blocklen, const int64_t displacements[],
                             const dloop_type *old, dloop_type **out);
int dloop_type_hindexed_block(int64_t count, int64_t blocklen, const int64_t displacements[],
                              const dloop_type *old, dloop_type **out);
int dloop_type_struct(int64_t count, const int64_t blocklens[], const int64_t displacements[],
                      const dloop_type *const types[], dloop_type **out);
int dloop_type_subarray(int64_t ndims, const int64_t sizes[], const int64_t subsizes[],
                        const int64_t starts[], dloop_order order, const dloop_type *old,
                        dloop_type **out);
/* distributions holds dloop_distribution values. */
int dloop_type_darray(int64_t size, int64_t rank, int64_t ndims, const int64_t gsizes[],
                      const int64_t distributions[], const int64_t dargs[], const int64_t psizes[],
                      dloop_order order, const dloop_type *old, dloop_type **out);
int dloop_type_resized(int64_t lb, int64_t extent, const dloop_type *old, dloop_type **out);
int dloop_type_dup(const dloop_type *old, dloop_type **out);

/* Takes one more reference to type, and returns it. */
dloop_type *dloop_type_retain(const dloop_type *type);

/* Drops one reference. Does nothing to NULL or to a predefined type. */
void dloop_type_free(const dloop_type *type);

/* Compiles the type now. Optional: a type that was not committed compiles on first use. A small
 * type gets faster tables at its second use, and any type when first used in external32.
 * Errors: DLOOP_ERR_NOMEM. */
int dloop_type_commit(const dloop_type *type);

/* ---- Fitting a host ---- */

/* allocate returns memory aligned as malloc's is, or NULL. Any thread may call either. */
typedef struct dloop_allocator {
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *memory);
    void *context;
} dloop_allocator;

/* Both give a twin of old in constant time: the same combiner, arguments and depth. */

/* The twin has the lb and extent that the host computed, and types built on it use them. */
int dloop_type_with_bounds(int64_t lb, int64_t extent, const dloop_type *old, dloop_type **out);

/* The twin takes all its memory from allocator, and so does every type built on it, with their
 * dataloops and segments. A struct inherits from its first member that has an allocator. So a
 * host makes twins of the predefined types once. *allocator must outlive all of them. Only the C
 * library's qsort(), in dloop_type_overlap(), may briefly take memory of its own. */
int dloop_type_with_allocator(const dloop_allocator *allocator, const dloop_type *old,
                              dloop_type **out);

/* ---- Queries, in constant time ---- */

int64_t dloop_type_size(const dloop_type *type);
int64_t dloop_type_lb(const dloop_type *type);
int64_t dloop_type_extent(const dloop_type *type);
int64_t dloop_type_true_lb(const dloop_type *type);
int64_t dloop_type_true_extent(const dloop_type *type);
int64_t dloop_type_alignment(const dloop_type *type);

/* Whether markers (of resized, subarray, darray or a host) set the bounds, and not the data. */
bool dloop_type_has_markers(const dloop_type *type);

/* Whether count items are at most one run, which then begins at the true lb. */
bool dloop_type_is_contiguous(const dloop_type *type, int64_t count);

/* The runs of count items: stretches of bytes that follow each other both in memory and in
 * packed order. Errors: DLOOP_ERR_COUNT, _OVERFLOW. */
int dloop_type_runs(const dloop_type *type, int64_t count, int64_t *runs);

/* The bytes that count items take when packed, natively or in external32. Errors: the same. */
int dloop_pack_size(const dloop_type *type, int64_t count, int64_t *bytes);
int dloop_pack_external32_size(const dloop_type *type, int64_t count, int64_t *bytes);

/* Serialised types store these numbers too. */
typedef enum dloop_combiner {
    DLOOP_COMBINER_NAMED,
    DLOOP_COMBINER_CONTIGUOUS,
    DLOOP_COMBINER_VECTOR,
    DLOOP_COMBINER_HVECTOR,
    DLOOP_COMBINER_INDEXED,
    DLOOP_COMBINER_HINDEXED,
    DLOOP_COMBINER_INDEXED_BLOCK,
    DLOOP_COMBINER_HINDEXED_BLOCK,
    DLOOP_COMBINER_STRUCT,
    DLOOP_COMBINER_SUBARRAY,
    DLOOP_COMBINER_DARRAY,
    DLOOP_COMBINER_RESIZED,
    DLOOP_COMBINER_DUP
} dloop_combiner;

/* A constructor call. integers holds every argument but the types, in the constructor's order,
 * with arrays laid end to end. A named type has one integer, its dloop_basic. */
typedef struct dloop_contents {
    dloop_combiner combiner;
    int64_t integer_count, type_count;
    const int64_t *integers;
    const dloop_type *const *types;
} dloop_contents;

/* The call that made type. Its arrays live as long as type does. */
dloop_contents dloop_type_contents(const dloop_type *type);

/* Makes that call. Errors: the constructors', and DLOOP_ERR_ARG for arrays of the wrong length. */
int dloop_type_create(const dloop_contents *contents, dloop_type **out);

/* ---- Signatures ---- */

/* The predefined type that all the data are of (a pair counts as itself), or DLOOP_NO_BASIC if
 * there are several or there are no data. */
dloop_basic dloop_type_single_basic(const dloop_type *type);

/* The whole basic elements in the first `bytes` bytes of a stream of items, and (optional) the
 * bytes left over of the next one. A pair is two elements and a complex number is one.
 * Errors: DLOOP_ERR_COUNT; DLOOP_ERR_POSITION for bytes > 0 of a type without data. */
int dloop_type_elements(const dloop_type *type, int64_t bytes, int64_t *elements, int64_t *rest);

/* The reverse: the bytes that the first `elements` elements take. Errors: the same, _OVERFLOW. */
int dloop_type_element_bytes(const dloop_type *type, int64_t elements, int64_t *bytes);

/* Sets *difference to -1 if the send signature is the receive signature or a beginning of it,
 * as MPI requires, and else to the number of the first element sent that differs or has no room.
 * Errors: DLOOP_ERR_COUNT, _OVERFLOW, _NOMEM, _LIMIT. */
int dloop_signature_match(const dloop_type *send, int64_t send_count, const dloop_type *receive,
                          int64_t receive_count, int64_t *difference);

typedef enum dloop_overlap {
    DLOOP_OVERLAP_NO,
    DLOOP_OVERLAP_YES,
    DLOOP_OVERLAP_UNKNOWN
} dloop_overlap;

#define DLOOP_OVERLAP_MAX_RUNS (1 << 20)

/* Whether count items cover some byte twice, which makes them illegal to receive into. Unknown
 * only if the structure does not tell and there are more than DLOOP_OVERLAP_MAX_RUNS runs to
 * compare. Errors: DLOOP_ERR_COUNT, _OVERFLOW, _NOMEM. */
int dloop_type_overlap(const dloop_type *type, int64_t count, dloop_overlap *overlap);

/* ---- Text and bytes: see docs/formats.md ---- */

typedef struct dloop_parse_error {
    size_t offset, length; /* the part of the text that is at fault */
    char message[160];     /* the cause, with the nearest known name for an unknown one */
} dloop_parse_error;

/* Builds the type that `length` bytes of text describe. allocator and error are optional; *error
 * is filled on failure. Errors: DLOOP_ERR_SYNTAX, _LIMIT and the constructors'. */
int dloop_type_parse(const char *text, size_t length, const dloop_allocator *allocator,
                     dloop_type **out, dloop_parse_error *error);

/* Writes the expression of type and a NUL to text. Returns false if room was too small; the
 * text then ends in "...". Takes time in proportion to room at most, whatever the type. */
bool dloop_type_print(const dloop_type *type, char *text, size_t room);

/* Writes the type to bytes and sets *length. With bytes NULL it only sets *length.
 * Errors: DLOOP_ERR_TRUNCATE, _NOMEM. */
int dloop_type_serialize(const dloop_type *type, void *bytes, size_t room, size_t *length);

/* Reads the type that untrusted bytes begin with; it never reads past its end, nor past room.
 * allocator is optional. Errors: DLOOP_ERR_FORMAT and the constructors'. */
int dloop_type_deserialize(const void *bytes, size_t room, const dloop_allocator *allocator,
                           dloop_type **out);

/* ---- Whole messages ----
 *
 * As MPI_Pack and MPI_Unpack: packed has room bytes, the data go to or come from
 * packed + *position, and *position advances past them. The buffers must not overlap.
 * Errors: DLOOP_ERR_COUNT, _OVERFLOW, _POSITION, _TRUNCATE, _NOMEM; _RANGE in external32. */

int dloop_pack(const void *buffer, int64_t count, const dloop_type *type, void *packed,
               int64_t room, int64_t *position);
int dloop_unpack(void *buffer, int64_t count, const dloop_type *type, const void *packed,
                 int64_t room, int64_t *position);
int dloop_pack_external32(const void *buffer, int64_t count, const dloop_type *type, void *packed,
                          int64_t room, int64_t *position);
int dloop_unpack_external32(void *buffer, int64_t count, const dloop_type *type, const void *packed,
                            int64_t room, int64_t *position);

typedef enum dloop_op {
    DLOOP_OP_REPLACE,
    DLOOP_OP_NO_OP,
    DLOOP_OP_SUM,
    DLOOP_OP_PROD,
    DLOOP_OP_MIN,
    DLOOP_OP_MAX,
    DLOOP_OP_LAND,
    DLOOP_OP_LOR,
    DLOOP_OP_LXOR,
    DLOOP_OP_BAND,
    DLOOP_OP_BOR,
    DLOOP_OP_BXOR,
    DLOOP_OP_MINLOC,
    DLOOP_OP_MAXLOC
} dloop_op;

/* These combine a message at the start of packed: destination = source op destination. REPLACE is
 * a plain copy and NO_OP changes nothing; both take any type. The others need a single predefined
 * type that MPI allows for op. Integers wrap.
 * Errors: also DLOOP_ERR_OP, for other types or if the C compiler has none for the numbers. */
int dloop_pack_op(const void *buffer, int64_t count, const dloop_type *type, dloop_op op,
                  void *packed, int64_t room);
int dloop_unpack_op(void *buffer, int64_t count, const dloop_type *type, dloop_op op,
                    const void *packed, int64_t room);

/* Copies all of the source's bytes, in packed order, to the first bytes of the target.
 * Errors: DLOOP_ERR_COUNT, _OVERFLOW, _NOMEM; _TRUNCATE if the target holds fewer. */
int dloop_copy(const void *source, int64_t source_count, const dloop_type *source_type,
               void *target, int64_t target_count, const dloop_type *target_type);

/* ---- Segments: any byte range of a message ---- */

#define DLOOP_INLINE_FRAMES 4

/* The members of both are private. They stand here so that a segment can live in a request. */
typedef struct dloop_frame {
    const void *loop;
    int64_t base, index, from, to;
} dloop_frame;

/* A cursor in the packed stream of count items. It may be moved in memory between calls. */
typedef struct dloop_segment {
    const dloop_type *type;
    const void *program, *root;
    uintptr_t buffer;
    int64_t position, size, iterations, last_child;
    int mode;
    dloop_frame *deep;
    dloop_frame frames[DLOOP_INLINE_FRAMES];
} dloop_segment;

/* Each init puts the cursor at byte 0, and is paired with dloop_segment_destroy(). The segment
 * borrows type, which must outlive it. Only init and clone allocate; nothing locks. Threads may
 * work on different ranges of one buffer, each with a segment of its own.
 * Errors: DLOOP_ERR_COUNT, _OVERFLOW, _NOMEM. */

/* A plain copy. A fragment may begin and end at any byte. */
int dloop_segment_init(dloop_segment *segment, const void *buffer, int64_t count,
                       const dloop_type *type);

/* The stream is in external32, and positions count its bytes. A fragment may begin and end at
 * any byte, except that unpacking needs whole the numbers that it must check or round: long
 * double, unless it is binary128, and MPI_Aint on 32-bit machines. */
int dloop_segment_init_external32(dloop_segment *segment, const void *buffer, int64_t count,
                                  const dloop_type *type);

/* Pack and unpack combine, as dloop_pack_op() does and with its errors. Unless op is REPLACE or
 * NO_OP, they need whole elements, and whole pairs for MINLOC and MAXLOC. */
int dloop_segment_init_op(dloop_segment *segment, const void *buffer, int64_t count,
                          const dloop_type *type, dloop_op op);

/* Makes *clone an independent cursor at the same position. Errors: DLOOP_ERR_NOMEM. */
int dloop_segment_clone(const dloop_segment *segment, dloop_segment *clone);
void dloop_segment_destroy(dloop_segment *segment);

int64_t dloop_segment_size(const dloop_segment *segment);
int64_t dloop_segment_position(const dloop_segment *segment);

/* Moves to a byte from 0 to the size. Errors: DLOOP_ERR_POSITION. */
int dloop_segment_seek(dloop_segment *segment, int64_t position);

/* Move the next `bytes` bytes, or as many as are left, advance, and set *done (optional).
 *
 * A fragment that ends inside an element which must stay whole stops before it: *done says
 * where, and the caller offers the remainder again at the front of the next fragment.
 * Errors: DLOOP_ERR_COUNT, _RANGE; _SPLIT if the fragment begins inside such an element. */
int dloop_segment_pack(dloop_segment *segment, void *packed, int64_t bytes, int64_t *done);
int dloop_segment_unpack(dloop_segment *segment, const void *packed, int64_t bytes, int64_t *done);

/* The functions below need plain segments, and return DLOOP_ERR_OP for others. A negative
 * number of bytes or entries is DLOOP_ERR_COUNT. */

/* Copies the next `bytes` bytes, or as many as both have left, and advances both. */
int dloop_segment_copy(dloop_segment *source, dloop_segment *target, int64_t bytes, int64_t *done);

/* Lists the next runs, up to max_entries of them and max_bytes in all, advances past them and
 * sets *entries. Only max_bytes or a seek ever cuts a run. */
int dloop_segment_iov(dloop_segment *segment, struct iovec iov[], int64_t max_entries,
                      int64_t max_bytes, int64_t *entries);

/* Gets a run's offset from the buffer and its length. Returns whether to go on. */
typedef bool (*dloop_run_fn)(void *context, int64_t offset, int64_t length);

/* Calls visit for each run of the next max_bytes bytes, and advances past those visited. */
int dloop_segment_each_run(dloop_segment *segment, int64_t max_bytes, dloop_run_fn visit,
                           void *context);

/* The number of runs in the next max_bytes bytes, without visiting them or advancing. */
int dloop_segment_count_runs(const dloop_segment *segment, int64_t max_bytes, int64_t *runs);

/* Moves to the start of a run, numbered from 0; the number of runs means the end.
 * Errors: DLOOP_ERR_POSITION. */
int dloop_segment_seek_run(dloop_segment *segment, int64_t run);

/* ---- Inspection ---- */

/* One loop of a dataloop. The strings are static, and meant for people: they may change. */
typedef struct dloop_loop_info {
    int level;          /* 0 for the root */
    const char *kind;   /* contig, vector, blockindexed, indexed or struct */
    const char *kernel; /* what moves this loop, or NULL if the walker steps through it */
    int64_t offset;     /* of its first byte, from the buffer or from its parent's first byte */
    int64_t count;      /* iterations; -1 if its parent, an indexed loop, decides */
    int64_t stride;     /* of a vector */
    int64_t size;       /* packed bytes; -1 likewise */
    bool repeated;      /* it was shown before, so its children are left out */
} dloop_loop_info;

typedef void (*dloop_loop_fn)(void *context, const dloop_loop_info *loop);

/* Shows the dataloop that packs count items, parents before children; nothing if they are empty.
 * Errors: DLOOP_ERR_COUNT, _OVERFLOW, _NOMEM. */
int dloop_type_inspect(const dloop_type *type, int64_t count, dloop_loop_fn show, void *context);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
