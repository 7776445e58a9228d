/* Packing and unpacking. yaksa's callers keep no cursor, so each call seeks a fresh segment. */
#include "layer.h"

#include <string.h>

static const dloop_op engine_ops[YAKSA_OP__LAST] = {
    [YAKSA_OP__MAX] = DLOOP_OP_MAX,         [YAKSA_OP__MIN] = DLOOP_OP_MIN,
    [YAKSA_OP__SUM] = DLOOP_OP_SUM,         [YAKSA_OP__PROD] = DLOOP_OP_PROD,
    [YAKSA_OP__LAND] = DLOOP_OP_LAND,       [YAKSA_OP__BAND] = DLOOP_OP_BAND,
    [YAKSA_OP__LOR] = DLOOP_OP_LOR,         [YAKSA_OP__BOR] = DLOOP_OP_BOR,
    [YAKSA_OP__LXOR] = DLOOP_OP_LXOR,       [YAKSA_OP__BXOR] = DLOOP_OP_BXOR,
    [YAKSA_OP__REPLACE] = DLOOP_OP_REPLACE,
};

enum direction { PACK, UNPACK };

enum { LINE = 64, LEAST_STAGED = 2 << 10, MOST_STAGED = 9 << 10 };

/* A piece of this size is most often a transport's fragment, whose cache lines the receiving core
 * holds. Ordinary stores must first fetch each of them. One long memcpy overwrites whole lines,
 * which gains far more than the detour through this core's own cache costs. */
static bool is_worth_staging(const dloop_segment *segment, int64_t room)
{
    if (room < LEAST_STAGED)
        return false;
    const int64_t left = dloop_segment_size(segment) - dloop_segment_position(segment);
    return left >= LEAST_STAGED && (room <= MOST_STAGED || left <= MOST_STAGED);
}

/* Never inlined, so that other calls need little stack. */
static __attribute__((noinline)) int pack_staged(dloop_segment *segment, void *packed, int64_t room,
                                                 int64_t *moved)
{
    _Alignas(LINE) char lines[MOST_STAGED + LINE];
    char *stage = lines + (uintptr_t)packed % LINE;
    const int error = dloop_segment_pack(segment, stage, room, moved);
    if (!error)
        memcpy(packed, stage, (size_t)*moved);
    return error;
}

static inline int transfer(enum direction direction, dloop_op op, dloop_segment *segment,
                           void *packed, int64_t room, int64_t *moved)
{
    if (direction == UNPACK)
        return dloop_segment_unpack(segment, packed, room, moved);
    if (op == DLOOP_OP_REPLACE && packed && is_worth_staging(segment, room))
        return pack_staged(segment, packed, room, moved);
    return dloop_segment_pack(segment, packed, room, moved);
}

static inline int move(enum direction direction, const void *buffer, uintptr_t count,
                       yaksa_type_t type, uintptr_t offset, void *packed, uintptr_t bytes,
                       uintptr_t *done, const struct info *info, yaksa_op_t op)
{
    if ((info && info->gpu) || op >= YAKSA_OP__LAST)
        return YAKSA_ERR__NOT_SUPPORTED;

    const dloop_op how = engine_ops[op];
    const int64_t room = bytes > INTPTR_MAX ? INTPTR_MAX : (int64_t)bytes;
    dloop_segment segment;
    int64_t moved;
    int error = dloop_segment_init_op(&segment, buffer, (int64_t)count, type_of(type)->engine, how);
    if (error)
        return yaksa_error(error);

    error = dloop_segment_seek(&segment, (int64_t)offset);
    if (!error)
        error = transfer(direction, how, &segment, packed, room, &moved);
    if (!error)
        *done = (uintptr_t)moved;
    dloop_segment_destroy(&segment);
    return yaksa_error(error);
}

int yaksa_pack(const void *buffer, uintptr_t count, yaksa_type_t type, uintptr_t offset,
               void *packed, uintptr_t bytes, uintptr_t *done, yaksa_info_t info, yaksa_op_t op)
{
    return move(PACK, buffer, count, type, offset, packed, bytes, done, info, op);
}

int yaksa_unpack(const void *packed, uintptr_t bytes, void *buffer, uintptr_t count,
                 yaksa_type_t type, uintptr_t offset, uintptr_t *done, yaksa_info_t info,
                 yaksa_op_t op)
{
    return move(UNPACK, buffer, count, type, offset, (void *)packed, bytes, done, info, op);
}

static int finished(int error, yaksa_request_t *request)
{
    if (!error)
        *request = YAKSA_REQUEST__NULL;
    return error;
}

int yaksa_ipack(const void *buffer, uintptr_t count, yaksa_type_t type, uintptr_t offset,
                void *packed, uintptr_t bytes, uintptr_t *done, yaksa_info_t info, yaksa_op_t op,
                yaksa_request_t *request)
{
    return finished(yaksa_pack(buffer, count, type, offset, packed, bytes, done, info, op),
                    request);
}

int yaksa_iunpack(const void *packed, uintptr_t bytes, void *buffer, uintptr_t count,
                  yaksa_type_t type, uintptr_t offset, uintptr_t *done, yaksa_info_t info,
                  yaksa_op_t op, yaksa_request_t *request)
{
    return finished(yaksa_unpack(packed, bytes, buffer, count, type, offset, done, info, op),
                    request);
}

int yaksa_request_wait(yaksa_request_t request)
{
    return request == YAKSA_REQUEST__NULL ? YAKSA_SUCCESS : YAKSA_ERR__INTERNAL;
}

int yaksa_request_test(yaksa_request_t request, int *complete)
{
    const int error = yaksa_request_wait(request);
    if (!error)
        *complete = 1;
    return error;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

int yaksa_pack_stream(const void *buffer, uintptr_t count, yaksa_type_t type, uintptr_t offset,
                      void *packed, uintptr_t bytes, uintptr_t *done, yaksa_info_t info,
                      yaksa_op_t op, void *stream)
{
    return YAKSA_ERR__NOT_SUPPORTED;
}

int yaksa_unpack_stream(const void *packed, uintptr_t bytes, void *buffer, uintptr_t count,
                        yaksa_type_t type, uintptr_t offset, uintptr_t *done, yaksa_info_t info,
                        yaksa_op_t op, void *stream)
{
    return YAKSA_ERR__NOT_SUPPORTED;
}
