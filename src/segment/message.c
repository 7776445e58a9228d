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

/* The way of anything unusual, errors included. */
__attribute__((noinline)) static int move_by_segment(const void *buffer, int64_t count,
                                                     const dloop_type *type, char *packed,
                                                     int64_t room, int64_t *position, int mode,
                                                     enum direction direction)
{
    dloop_segment segment;
    int error = dloopi_init(&segment, buffer, count, type, mode);
    if (error)
        return error;
    error = move_segment(&segment, direction, packed, room, position);
    dloop_segment_destroy(&segment);
    return error;
}

/* The way of a valid copy that has rows or a shallow nest. It allocates nothing. */
__attribute__((noinline)) static int copy_nest(const void *buffer, int64_t count,
                                               const dloop_type *type, char *packed,
                                               const struct program *program,
                                               enum direction direction)
{
    dloop_frame frames[LOCAL_FRAMES];
    dloop_segment segment;
    describe_message(&segment, buffer, count, type, program, DLOOP_OP_REPLACE);
    if (((const struct loop *)segment.root)->shape.form)
        return run_kernel(kernel_of(program, segment.root, direction), whole_job(&segment, packed));
    segment.deep = frames;
    return dloopi_move(&segment, direction, packed, 0, segment.size);
}

/* The dataloop, if it is there and the call is valid. */
INLINE const struct program *admit(int64_t count, const dloop_type *type, enum flavour flavour,
                                   const char *packed, int64_t room, const int64_t *position)
{
    const struct program *program = ready_for(type, count, flavour);
    const bool fits = program && packed && position && (room | *position) >= 0 &&
                      count * program->item_size <= room - *position;
    return __builtin_expect(fits, true) ? program : NULL;
}

INLINE char *take_room(char *packed, int64_t *position, int64_t bytes)
{
    *position += bytes;
    return packed + (*position - bytes);
}

INLINE int copy_message(const void *buffer, int64_t count, const dloop_type *type, char *packed,
                        int64_t room, int64_t *position, int mode, enum direction direction)
{
    const struct program *program = admit(count, type, flavour_for(mode), packed, room, position);
    if (program) {
        dloop_segment message;
        describe_message(&message, buffer, count, type, program, mode);
        if (__builtin_expect(copies_at_once(&message, direction), true))
            return copy_at_once(&message, direction, take_room(packed, position, message.size));
        if (is_mere_copy(&message, direction) && program->depth <= LOCAL_FRAMES)
            return copy_nest(buffer, count, type, take_room(packed, position, message.size),
                             program, direction);
    }
    return move_by_segment(buffer, count, type, packed, room, position, mode, direction);
}

INLINE int reduce_message(const void *buffer, int64_t count, const dloop_type *type, dloop_op op,
                          char *packed, int64_t room, enum direction direction)
{
    const struct program *program = admit(count, type, FLAVOUR_PLAIN, packed, room, &(int64_t){0});
    if (program) {
        dloop_segment message;
        describe_message(&message, buffer, count, type, program, (int)op);
        if (__builtin_expect(reduces_at_once(&message), true))
            return reduce_at_once(&message, direction, packed);
    }
    if (!is_op(op))
        return DLOOP_ERR_ARG;
    return move_by_segment(buffer, count, type, packed, room, &(int64_t){0}, (int)op, direction);
}

int dloop_pack(const void *buffer, int64_t count, const dloop_type *type, void *packed,
               int64_t room, int64_t *position)
{
    return copy_message(buffer, count, type, packed, room, position, DLOOP_OP_REPLACE, PACK);
}

int dloop_unpack(void *buffer, int64_t count, const dloop_type *type, const void *packed,
                 int64_t room, int64_t *position)
{
    return copy_message(buffer, count, type, (char *)packed, room, position, DLOOP_OP_REPLACE,
                        UNPACK);
}

int dloop_pack_external32(const void *buffer, int64_t count, const dloop_type *type, void *packed,
                          int64_t room, int64_t *position)
{
    return copy_message(buffer, count, type, packed, room, position, MODE_EXTERNAL, PACK);
}

int dloop_unpack_external32(void *buffer, int64_t count, const dloop_type *type, const void *packed,
                            int64_t room, int64_t *position)
{
    return copy_message(buffer, count, type, (char *)packed, room, position, MODE_EXTERNAL, UNPACK);
}

int dloop_pack_op(const void *buffer, int64_t count, const dloop_type *type, dloop_op op,
                  void *packed, int64_t room)
{
    return reduce_message(buffer, count, type, op, packed, room, PACK);
}

int dloop_unpack_op(void *buffer, int64_t count, const dloop_type *type, dloop_op op,
                    const void *packed, int64_t room)
{
    return reduce_message(buffer, count, type, op, (char *)packed, room, UNPACK);
}
