/* dataloop pack and unpack: what is checked first, and what is done to lose no data. */
#include "command.h"
#include "output.h"
#include "text.h"
#include "transfer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/param.h>
#include <unistd.h>

/* What the request means for the array file. */
struct reach {
    int64_t data_end; /* the file must be this long */
    int64_t full_end; /* with the padding or the rest of the array behind the data */
};

static bool find_reach(const struct request *r, struct reach *reach)
{
    bool empty = dloop_type_size(r->items) == 0;
    int64_t first = empty ? 0 : dloop_type_true_lb(r->items);
    int64_t end = empty ? 0 : true_upper_bound(r->items);
    if (first < -r->offset)
        return complain("the type has data at offset %" PRId64 ", before the start of the file; "
                        "say where its offset 0 lies with --offset %" PRIu64 " or more",
                        first, -(uint64_t)first);
    if (__builtin_add_overflow(r->offset, MAX(end, upper_bound(r->items)), &reach->full_end))
        return succeeded(DLOOP_ERR_OVERFLOW);
    reach->data_end = empty ? 0 : r->offset + end;
    return true;
}

static bool long_enough(const char *name, int64_t size, int64_t needed)
{
    return size >= needed ||
           complain("%s is too short: it has %" PRId64 " bytes, and the type needs %" PRId64, name,
                    size, needed);
}

static bool check_array_size(const struct request *r, const struct reach *reach, const char *name,
                             int64_t size)
{
    if (!long_enough(name, size, reach->data_end))
        return false;
    if (size < reach->full_end && is_array(r->type))
        complain("warning: %s has %" PRId64 " bytes, but the whole array takes %" PRId64
                 ": are its sizes and element type right?",
                 name, size, reach->full_end);
    return true;
}

static struct transfer plan(const struct request *r, enum way way, const struct file *array,
                            const struct file *packed)
{
    return (struct transfer){.label = way == GATHER ? "packing" : "unpacking",
                             .way = way,
                             .external32 = r->flags & OPTION_EXTERNAL32,
                             .type = r->items,
                             .array = array,
                             .packed = packed,
                             .origin = r->offset,
                             .bytes = dloop_type_size(r->items)};
}

static bool pack_from(const struct request *r, const struct input *array)
{
    struct output packed;
    if (!examine_output(r->files[1], array, &packed))
        return false;
    if (packed.kind == OUTPUT_OCCUPIED && !(r->flags & OPTION_FORCE))
        return complain("%s exists; --force replaces it", packed.name);
    struct transfer transfer = plan(r, GATHER, &array->file, &packed.file);
    return finish_output(&packed, open_output(&packed) && run_transfer(&transfer));
}

static bool pack(const struct request *r)
{
    struct input array = {.file = NO_FILE};
    struct reach reach = {0};
    catch_interrupts();
    bool done = find_reach(r, &reach) && open_input(r->files[0], reach.full_end, &array) &&
                check_array_size(r, &reach, array.file.name, array.size) && pack_from(r, &array);
    close_file(&array.file);
    deliver_interrupt();
    return done;
}

static bool unpack_into(const struct request *r, const struct file *packed,
                        const struct file *array)
{
    struct transfer transfer = plan(r, SCATTER, array, packed);
    return run_transfer(&transfer);
}

/* Returns whether the array is as it was. */
static bool roll_back(struct transfer save, int64_t reached)
{
    save.label = "restoring";
    save.way = RESTORE;
    save.bytes = reached;
    defer_interrupts();
    if (rewind_file(save.packed) && run_transfer(&save) && flush_file(save.array)) {
        complain("%s is unchanged", save.array->name);
        return true;
    }
    return complain("%s is partly overwritten; to restore it, unpack %s into it, with the same "
                    "type and options but without --external32",
                    save.array->name, save.packed->name);
}

/* A copy of the whole array could take hours, so only the bytes to be replaced are saved. */
static bool update_with_undo(const struct request *r, const struct file *packed,
                             const struct file *array, const char *path)
{
    char undo_name[PATH_MAX];
    struct file undo;
    if (!create_beside(path, "undo", undo_name, &undo))
        return complain("--no-undo does without that file");
    struct transfer save = plan(r, GATHER, array, &undo), update = plan(r, SCATTER, array, packed);
    save.label = "saving";
    save.external32 = false;
    bool saved = run_transfer(&save) && flush_file(&undo);
    bool done = saved && run_transfer(&update) && flush_file(array);
    if (done || !saved || roll_back(save, update.reached))
        unlink(undo_name);
    close_file(&undo);
    return done;
}

static bool update_array(const struct request *r, const struct reach *reach,
                         const struct file *packed, const struct output *target)
{
    if (!check_array_size(r, reach, target->name, target->status.st_size))
        return false;
    struct file array = {open(target->path, O_RDWR), target->name};
    if (array.fd < 0)
        return cannot("open", array.name);
    bool done = lock_file(&array) &&
                (r->flags & OPTION_NO_UNDO ? unpack_into(r, packed, &array)
                                           : update_with_undo(r, packed, &array, target->path));
    return (close(array.fd) == 0 || cannot("write", array.name)) && done;
}

static bool create_array(const struct request *r, int64_t size, const struct file *packed,
                         const struct file *array)
{
    return (ftruncate(array->fd, size) == 0 || cannot("write", array->name)) &&
           unpack_into(r, packed, array);
}

static bool stream_array(const struct request *r, int64_t size, const struct file *packed,
                         const struct file *stream)
{
    struct file array;
    int64_t copied;
    bool done = open_scratch(&array) && create_array(r, size, packed, &array) &&
                copy_bytes(&array, stream, size, &copied);
    close_file(&array);
    return done;
}

static bool unpack_from(const struct request *r, const struct reach *reach,
                        const struct input *packed)
{
    struct output array;
    if (!examine_output(r->files[1], packed, &array))
        return false;
    if (array.kind == OUTPUT_OCCUPIED)
        return update_array(r, reach, &packed->file, &array);
    bool complete =
        open_output(&array) && (array.kind == OUTPUT_STREAM ? stream_array : create_array)(
                                   r, reach->full_end, &packed->file, &array.file);
    return finish_output(&array, complete);
}

/* Surplus bytes mean a wrong count or swapped files, so they are refused too. */
static bool check_packed_size(const struct input *packed, int64_t bytes)
{
    if (!long_enough(packed->file.name, packed->size, bytes))
        return false;
    return packed->size == bytes ||
           complain("%s has more than the type's %" PRId64 " bytes; check --count, and that the "
                    "packed file comes first",
                    packed->file.name, bytes);
}

static bool check_overlap(const dloop_type *items)
{
    dloop_overlap overlap;
    return succeeded(dloop_type_overlap(items, 1, &overlap)) &&
           (overlap != DLOOP_OVERLAP_YES ||
            complain("the type overlaps itself, so some of the packed data would be lost"));
}

static bool unpack(const struct request *r)
{
    struct input packed = {.file = NO_FILE};
    struct reach reach = {0};
    int64_t bytes;
    catch_interrupts();
    bool done = find_reach(r, &reach) && check_overlap(r->items) &&
                succeeded(packed_size(r, &bytes)) &&
                open_input(r->files[0], bytes + (bytes < INT64_MAX), &packed) &&
                check_packed_size(&packed, bytes) && unpack_from(r, &reach, &packed);
    close_file(&packed.file);
    deliver_interrupt();
    return done;
}

const struct command pack_command = {
    .name = "pack",
    .operands = "TYPE ARRAY PACKED",
    .summary = "cut a type's bytes out of a binary file",
    .details = "Reads the bytes that TYPE takes from the file ARRAY, and writes them to PACKED,\n"
               "which appears only when it is complete. Either file may be - for a pipe.",
    .example = "'subarray([512,512,512], [512,512,1], [0,0,0], c, float)' cube.bin face.bin",
    .flags = OPTION_COUNT | OPTION_OFFSET | OPTION_EXTERNAL32 | OPTION_FORCE,
    .takes_type = true,
    .files = 2,
    .run = pack,
};

const struct command unpack_command = {
    .name = "unpack",
    .operands = "TYPE PACKED ARRAY",
    .summary = "put packed bytes into their places in a file",
    .details = "Writes the bytes of PACKED to the places that TYPE takes in the file ARRAY. Other\n"
               "bytes keep their values, or are zero in a new file. After a failure or an\n"
               "interrupt, ARRAY is put back as it was. Either file may be - for a pipe.",
    .example = "'subarray([512,512,512], [512,512,1], [0,0,0], c, float)' face.bin cube.bin",
    .flags = OPTION_COUNT | OPTION_OFFSET | OPTION_EXTERNAL32 | OPTION_NO_UNDO,
    .takes_type = true,
    .files = 2,
    .run = unpack,
};
