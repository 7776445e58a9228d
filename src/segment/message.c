/* Packing and unpacking a whole message in one call. */
#include "compiler/commit.h"
#include "segment/segment.h"

static int move_segment(dloop_segment *segment, enum direction direction, char *packed,
                        int64_t room, int64_t *position)
{
    if (!position)
        return DLOOP_ERR_ARG;
    if (*position < 0 || *position > room)
        return DLOOP_ERR_POSITION;
    if (segment->size > room - *position)
        return DLOOP_ERR_TRUNCATE;
    char *at = packed ? packed + *position : NULL;
    const int error = direction == PACK ? dloop_segment_pack(segment, at, segment->size, NULL)
                                        : dloop_segment_unpack(segment, at, segment->size, NULL);
    if (!error)
        *position += segment->size;
    return error;
}

static int move_by_walker(const void *buffer, int64_t count, const dloop_type *type, char *packed,
                          int64_t room, int64_t *position, enum direction direction,
                          enum flavour flavour)
{
    dloop_segment segment;
    int error = flavour == FLAVOUR_PLAIN
                    ? dloop_segment_init(&segment, buffer, count, type)
                    : dloop_segment_init_external32(&segment, buffer, count, type);
    if (error)
        return error;
    error = move_segment(&segment, direction, packed, room, position);
    dloop_segment_destroy(&segment);
    return error;
}

/* A valid call whose root has a kernel goes straight to it. */
INLINE bool move_directly(const void *buffer, int64_t count, const dloop_type *type, char *packed,
                          int64_t room, int64_t *position, enum direction direction,
                          enum flavour flavour)
{
    const struct program *program = type && packed && position ? compiled(type, flavour) : NULL;
    if (!program || (uint64_t)count - 1 >= (uint64_t)program->max_count ||
        (flavour == FLAVOUR_EXTERNAL && program->checked[direction]))
        return false;
    const struct loop *root = program_root(program, count);
    const int64_t at = *position, bytes = count * program->item_size;
    if (!root->kernel[direction] || at < 0 || at > room || bytes > room - at)
        return false;
    const struct piece piece = {root, type->first, 0, count * program->iterations[count > 1], 1, 0};
    const struct job job = job_for(&piece, (uintptr_t)buffer, packed + at);
    *position = at + bytes;
    kernels_of(program)->move[direction][root->kernel[direction]](&job);
    return true;
}

INLINE int move_message(const void *buffer, int64_t count, const dloop_type *type, char *packed,
                        int64_t room, int64_t *position, enum direction direction,
                        enum flavour flavour)
{
    if (move_directly(buffer, count, type, packed, room, position, direction, flavour))
        return DLOOP_OK;
    return move_by_walker(buffer, count, type, packed, room, position, direction, flavour);
}

int dloop_pack(const void *buffer, int64_t count, const dloop_type *type, void *packed,
               int64_t room, int64_t *position)
{
    return move_message(buffer, count, type, packed, room, position, PACK, FLAVOUR_PLAIN);
}

int dloop_unpack(void *buffer, int64_t count, const dloop_type *type, const void *packed,
                 int64_t room, int64_t *position)
{
    return move_message(buffer, count, type, (char *)packed, room, position, UNPACK, FLAVOUR_PLAIN);
}

int dloop_pack_external32(const void *buffer, int64_t count, const dloop_type *type, void *packed,
                          int64_t room, int64_t *position)
{
    return move_message(buffer, count, type, packed, room, position, PACK, FLAVOUR_EXTERNAL);
}

int dloop_unpack_external32(void *buffer, int64_t count, const dloop_type *type, const void *packed,
                            int64_t room, int64_t *position)
{
    return move_message(buffer, count, type, (char *)packed, room, position, UNPACK,
                        FLAVOUR_EXTERNAL);
}
