#include "output.h"

#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool examine_missing(const char *path, struct output *output)
{
    if (errno != ENOENT || !*path)
        return cannot("write", output->name);
    if (lstat(path, &output->status) == 0)
        return complain("%s is a link to a file that does not exist", path);
    snprintf(output->path, sizeof output->path, "%s", path);
    return true;
}

bool examine_output(const char *path, const struct input *input, struct output *output)
{
    bool dash = strcmp(path, "-") == 0;
    struct stat *status = &output->status, standard;
    *output = (struct output){OUTPUT_VACANT, dash ? "standard output" : path, .file = NO_FILE};
    output->exists = (dash ? fstat(STDOUT_FILENO, status) : stat(path, status)) == 0;
    if (!output->exists)
        return examine_missing(path, output);
    bool stream =
        S_ISFIFO(status->st_mode) || S_ISCHR(status->st_mode) || S_ISSOCK(status->st_mode);
    if (!stream && same_file(status, &input->status))
        return complain("%s and %s are the same file", input->file.name, output->name);
    output->is_stdout = fstat(STDOUT_FILENO, &standard) == 0 && same_file(status, &standard);
    if (stream || output->is_stdout) {
        output->kind = OUTPUT_STREAM;
        return true;
    }
    if (!S_ISREG(status->st_mode))
        return complain("%s is not a regular file", path);
    output->kind = status->st_size > 0 ? OUTPUT_OCCUPIED : OUTPUT_VACANT;
    return (access(path, W_OK) == 0 && realpath(path, output->path)) || cannot("write", path);
}

static bool open_stream(struct output *output)
{
    int fd = output->is_stdout ? dup(STDOUT_FILENO) : open(output->name, O_WRONLY);
    output->file = (struct file){fd, output->name};
    if (fd < 0)
        return cannot("open", output->name);
    return !isatty(fd) || complain("%s is a terminal: name a file, or use a pipe", output->name);
}

/* The owner and permissions of the file replaced, or those of a new one. */
static void set_permissions(const struct output *output)
{
    mode_t mask = umask(0), mode = output->exists ? output->status.st_mode & 0777 : 0666 & ~mask;
    umask(mask);
    if (output->exists && fchown(output->file.fd, output->status.st_uid, output->status.st_gid) &&
        fchown(output->file.fd, (uid_t)-1, output->status.st_gid))
        mode &= ~(mode_t)S_IRWXG;  /* they were meant for another group */
    fchmod(output->file.fd, mode); /* where this fails, the file stays private */
}

bool open_output(struct output *output)
{
    if (output->kind == OUTPUT_STREAM)
        return open_stream(output);
    if (!create_beside(output->path, "part", output->draft, &output->file))
        return false;
    output->file.name = output->name;
    set_permissions(output);
    return true;
}

static bool take_place(const struct output *output)
{
    return rename(output->draft, output->path) == 0 || cannot("write", output->name);
}

/* Another program may have written the file since we looked. */
static bool take_vacant_place(const struct output *output)
{
    struct file place = {open(output->path, O_WRONLY | O_CREAT, 0666), output->name};
    struct stat now;
    bool taken = (place.fd >= 0 || cannot("create", output->name)) && lock_file(&place) &&
                 ((stat(output->path, &now) == 0 && now.st_size == 0) ||
                  complain("%s was written by another program meanwhile", output->name)) &&
                 take_place(output);
    close_file(&place);
    return taken;
}

bool finish_output(struct output *output, bool complete)
{
    if (output->file.fd < 0)
        return false;
    bool replaces = output->kind == OUTPUT_OCCUPIED;
    complete = complete && (!replaces || flush_file(&output->file));
    if (close(output->file.fd) != 0 && complete)
        complete = cannot("write", output->name);
    if (output->kind == OUTPUT_STREAM)
        return complete;
    defer_interrupts();
    if (complete && (replaces ? take_place(output) : take_vacant_place(output)))
        return true;
    unlink(output->draft);
    return false;
}
