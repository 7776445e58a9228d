/* The part of yaksa's interface that MPICH calls, served by libdataloop: see docs/inside-mpi.md.
 * Names, numbers and signatures are yaksa's, so that MPICH needs no patch.
 *
 * A function returns YAKSA_SUCCESS, or an error and has changed nothing. Threads may call any of
 * them at once. A call that takes an info as a hint accepts NULL. Buffers are in host memory. */
#ifndef DATALOOP_YAKSA_H
#define DATALOOP_YAKSA_H

#include <stdint.h>
#include <sys/uio.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    YAKSA_SUCCESS,
    YAKSA_ERR__OUT_OF_MEM,
    YAKSA_ERR__INTERNAL,     /* a bad argument, or a type beyond the engine's limits */
    YAKSA_ERR__NOT_SUPPORTED /* a GPU, or an operation that the type does not allow */
};

/* ---- Set-up ---- */

typedef void *yaksa_info_t;

/* Calls nest. The predefined types work from the first init to the last finalize. */
int yaksa_init(yaksa_info_t info);
int yaksa_finalize(void);

/* An info only remembers whether one of its keys spoke of a GPU. */
int yaksa_info_create(yaksa_info_t *info);
int yaksa_info_keyval_append(yaksa_info_t info, const char *key, const void *value,
                             unsigned int length);
int yaksa_info_free(yaksa_info_t info);

/* ---- Types ---- */

typedef uint64_t yaksa_type_t;

enum {
    YAKSA_TYPE__NULL,
    YAKSA_TYPE___BOOL,
    YAKSA_TYPE__CHAR,
    YAKSA_TYPE__SIGNED_CHAR,
    YAKSA_TYPE__UNSIGNED_CHAR,
    YAKSA_TYPE__WCHAR_T,
    YAKSA_TYPE__INT8_T,
    YAKSA_TYPE__INT16_T,
    YAKSA_TYPE__INT32_T,
    YAKSA_TYPE__INT64_T,
    YAKSA_TYPE__UINT8_T,
    YAKSA_TYPE__UINT16_T,
    YAKSA_TYPE__UINT32_T,
    YAKSA_TYPE__UINT64_T,
    YAKSA_TYPE__INT,
    YAKSA_TYPE__UNSIGNED,
    YAKSA_TYPE__SHORT,
    YAKSA_TYPE__UNSIGNED_SHORT,
    YAKSA_TYPE__LONG,
    YAKSA_TYPE__UNSIGNED_LONG,
    YAKSA_TYPE__LONG_LONG,
    YAKSA_TYPE__UNSIGNED_LONG_LONG,
    YAKSA_TYPE__BYTE = 38,
    YAKSA_TYPE__FLOAT = 45,
    YAKSA_TYPE__DOUBLE,
    YAKSA_TYPE__LONG_DOUBLE,
    YAKSA_TYPE__C_COMPLEX,
    YAKSA_TYPE__C_DOUBLE_COMPLEX,
    YAKSA_TYPE__C_LONG_DOUBLE_COMPLEX,
    YAKSA_TYPE__FLOAT_INT,
    YAKSA_TYPE__DOUBLE_INT,
    YAKSA_TYPE__LONG_INT,
    YAKSA_TYPE__2INT,
    YAKSA_TYPE__SHORT_INT,
    YAKSA_TYPE__LONG_DOUBLE_INT
};

/* As the MPI constructors, with yaksa's bounds. The caller releases *out with yaksa_type_free(),
 * and may release the old types at once. */
int yaksa_type_create_contig(intptr_t count, yaksa_type_t old, yaksa_info_t info,
                             yaksa_type_t *out);
int yaksa_type_create_vector(intptr_t count, intptr_t blocklen, intptr_t stride, yaksa_type_t old,
                             yaksa_info_t info, yaksa_type_t *out);
int yaksa_type_create_hvector(intptr_t count, intptr_t blocklen, intptr_t stride, yaksa_type_t old,
                              yaksa_info_t info, yaksa_type_t *out);
int yaksa_type_create_indexed_block(intptr_t count, intptr_t blocklen,
                                    const intptr_t *displacements, yaksa_type_t old,
                                    yaksa_info_t info, yaksa_type_t *out);
int yaksa_type_create_hindexed_block(intptr_t count, intptr_t blocklen,
                                     const intptr_t *displacements, yaksa_type_t old,
                                     yaksa_info_t info, yaksa_type_t *out);
int yaksa_type_create_indexed(intptr_t count, const intptr_t *blocklens,
                              const intptr_t *displacements, yaksa_type_t old, yaksa_info_t info,
                              yaksa_type_t *out);
int yaksa_type_create_hindexed(intptr_t count, const intptr_t *blocklens,
                               const intptr_t *displacements, yaksa_type_t old, yaksa_info_t info,
                               yaksa_type_t *out);
int yaksa_type_create_struct(intptr_t count, const intptr_t *blocklens,
                             const intptr_t *displacements, const yaksa_type_t *types,
                             yaksa_info_t info, yaksa_type_t *out);
int yaksa_type_create_resized(yaksa_type_t old, intptr_t lb, intptr_t extent, yaksa_info_t info,
                              yaksa_type_t *out);
int yaksa_type_create_dup(yaksa_type_t old, yaksa_info_t info, yaksa_type_t *out);

/* Does nothing to a predefined type. */
int yaksa_type_free(yaksa_type_t type);

int yaksa_type_get_size(yaksa_type_t type, uintptr_t *size);
int yaksa_type_get_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent);
int yaksa_type_get_true_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent);

/* A type as bytes, for the target of a remote access. flat has the size that the first gives. */
int yaksa_flatten_size(yaksa_type_t type, uintptr_t *size);
int yaksa_flatten(yaksa_type_t type, void *flat);
int yaksa_unflatten(yaksa_type_t *type, const void *flat);

/* ---- Runs ---- */

/* The number of runs in count items. A type without data is one empty run, as in yaksa. */
int yaksa_iov_len(uintptr_t count, yaksa_type_t type, uintptr_t *runs);

/* Lists up to max_entries of them, from the run numbered first. */
int yaksa_iov(const char *buffer, uintptr_t count, yaksa_type_t type, uintptr_t first,
              struct iovec *iov, uintptr_t max_entries, uintptr_t *entries);

/* ---- Moving data ---- */

typedef uint64_t yaksa_op_t;

enum {
    YAKSA_OP__MAX,
    YAKSA_OP__MIN,
    YAKSA_OP__SUM,
    YAKSA_OP__PROD,
    YAKSA_OP__LAND,
    YAKSA_OP__BAND,
    YAKSA_OP__LOR,
    YAKSA_OP__BOR,
    YAKSA_OP__LXOR,
    YAKSA_OP__BXOR,
    YAKSA_OP__REPLACE,
    YAKSA_OP__LAST
};

/* Move up to `bytes` bytes of the packed stream of count items, from its byte `offset`, as
 * destination = source op destination. *done is the number moved. REPLACE begins and ends at any
 * byte; the other operations stop before an element that does not fit. */
int yaksa_pack(const void *buffer, uintptr_t count, yaksa_type_t type, uintptr_t offset,
               void *packed, uintptr_t bytes, uintptr_t *done, yaksa_info_t info, yaksa_op_t op);
int yaksa_unpack(const void *packed, uintptr_t bytes, void *buffer, uintptr_t count,
                 yaksa_type_t type, uintptr_t offset, uintptr_t *done, yaksa_info_t info,
                 yaksa_op_t op);

/* The same. They finish before they return, so every request is the null one, and complete. */
typedef uint64_t yaksa_request_t;

enum { YAKSA_REQUEST__NULL };

int yaksa_ipack(const void *buffer, uintptr_t count, yaksa_type_t type, uintptr_t offset,
                void *packed, uintptr_t bytes, uintptr_t *done, yaksa_info_t info, yaksa_op_t op,
                yaksa_request_t *request);
int yaksa_iunpack(const void *packed, uintptr_t bytes, void *buffer, uintptr_t count,
                  yaksa_type_t type, uintptr_t offset, uintptr_t *done, yaksa_info_t info,
                  yaksa_op_t op, yaksa_request_t *request);
int yaksa_request_test(yaksa_request_t request, int *complete);
int yaksa_request_wait(yaksa_request_t request);

/* A stream is a GPU's, so both return YAKSA_ERR__NOT_SUPPORTED. */
int yaksa_pack_stream(const void *buffer, uintptr_t count, yaksa_type_t type, uintptr_t offset,
                      void *packed, uintptr_t bytes, uintptr_t *done, yaksa_info_t info,
                      yaksa_op_t op, void *stream);
int yaksa_unpack_stream(const void *packed, uintptr_t bytes, void *buffer, uintptr_t count,
                        yaksa_type_t type, uintptr_t offset, uintptr_t *done, yaksa_info_t info,
                        yaksa_op_t op, void *stream);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
