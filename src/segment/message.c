/* Packing and unpacking a whole message in one call. */
#include "compiler/commit.h"
#include "segment/segment.h"

enum { LOCAL_FRAMES = 32 };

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

__attribute__((noinline)) static int move_by_segment(const void *buffer, int64_t count,
                                                     const dloop_type *type, char *packed,
                                                     int64_t room, int64_t *position,
                                                     enum direction direction, enum flavour flavour)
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

/* The way of a valid call with a shallow dataloop. */
__attribute__((noinline)) static void move_by_walker(const void *buffer, const dloop_type *type,
                                                     const struct program *program,
                                                     const struct loop *root, char *packed,
                                                     int64_t bytes, enum direction direction)
{
    dloop_frame frames[LOCAL_FRAMES];
    dloop_segment segment;
    segment.type = type;
    segment.program = program;
    segment.root = root;
    segment.buffer = (uintptr_t)buffer;
    segment.deep = frames;
    dloopi_move(&segment, direction, packed, 0, bytes);
}

/* Anything unusual, errors included, is left to a segment. */
INLINE int move_message(const void *buffer, int64_t count, const dloop_type *type, char *packed,
                        int64_t room, int64_t *position, enum direction direction,
                        enum flavour flavour)
{
    const struct program *program = packed && position ? ready_for(type, count, flavour) : NULL;
    if (__builtin_expect(!program || program->depth > LOCAL_FRAMES ||
                             (flavour == FLAVOUR_EXTERNAL && program->checked[direction]) ||
                             (room | *position) < 0 ||
                             count * program->item_size > room - *position,
                         false))
        return move_by_segment(buffer, count, type, packed, room, position, direction, flavour);
    const struct loop *root = program_root(program, count);
    const int64_t bytes = count * program->item_size;
    packed += *position;
    *position += bytes;
    if (root->shape.form) {
        const struct piece all = {root, type->first, 0, count * program->iterations[count > 1],
                                  bytes};
        run_kernel(kernels_of(program)->move[direction][root->kernel[direction]],
                   job_for(all, (uintptr_t)buffer, packed));
    } else {
        move_by_walker(buffer, type, program, root, packed, bytes, direction);
    }
    return DLOOP_OK;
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
