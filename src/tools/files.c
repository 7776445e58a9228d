#include "files.h"

#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <unistd.h>

static volatile sig_atomic_t caught;
static bool deferred;

static void note_signal(int number)
{
    caught = number;
}

void catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (signal(numbers[i], SIG_IGN) != SIG_IGN) /* respect nohup */
            sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    signal(SIGXFSZ, SIG_IGN); /* the write then fails, as on a full disk */
}

void defer_interrupts(void)
{
    deferred = true;
}

void deliver_interrupt(void)
{
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
}

static bool may_go_on(void)
{
    return !caught || deferred || complain("interrupted");
}

bool read_bytes(const struct file *file, void *data, int64_t bytes, int64_t offset)
{
    for (int64_t done = 0; done < bytes;) {
        if (!may_go_on())
            return false;
        char *to = (char *)data + done;
        ssize_t n = offset == IN_SEQUENCE
                        ? read(file->fd, to, (size_t)(bytes - done))
                        : pread(file->fd, to, (size_t)(bytes - done), offset + done);
        if (n == 0)
            return complain("%s became shorter while it was read", file->name);
        if (n < 0 && errno != EINTR)
            return cannot("read", file->name);
        done += MAX(n, 0);
    }
    return true;
}

bool write_bytes(const struct file *file, const void *data, int64_t bytes, int64_t offset)
{
    for (int64_t done = 0; done < bytes;) {
        if (!may_go_on())
            return false;
        const char *from = (const char *)data + done;
        ssize_t n = offset == IN_SEQUENCE
                        ? write(file->fd, from, (size_t)(bytes - done))
                        : pwrite(file->fd, from, (size_t)(bytes - done), offset + done);
        if (n < 0 && errno != EINTR)
            return cannot("write", file->name);
        done += MAX(n, 0);
    }
    return true;
}

bool copy_bytes(const struct file *from, const struct file *to, int64_t limit, int64_t *copied)
{
    char block[1 << 16];
    ssize_t n = 1;
    for (*copied = 0; n > 0 && *copied < limit; *copied += n) {
        n = read(from->fd, block, (size_t)MIN((int64_t)sizeof block, limit - *copied));
        if (n < 0)
            return cannot("read", from->name);
        if (!write_bytes(to, block, n, IN_SEQUENCE))
            return false;
    }
    return true;
}

bool rewind_file(const struct file *file)
{
    return lseek(file->fd, 0, SEEK_SET) == 0 || cannot("rewind", file->name);
}

bool flush_file(const struct file *file)
{
    return fsync(file->fd) == 0 || cannot("write", file->name);
}

void close_file(struct file *file)
{
    if (file->fd >= 0)
        close(file->fd);
    file->fd = -1;
}

bool lock_file(const struct file *file)
{
    flock(file->fd, LOCK_EX); /* some cluster file systems have no locks, and must still work */
    return may_go_on();
}

bool create_beside(const char *path, const char *tag, char name[PATH_MAX], struct file *file)
{
    enum { MAX_STEM = NAME_MAX - 16 };
    const char *slash = strrchr(path, '/'), *stem = slash ? slash + 1 : path;
    snprintf(name, PATH_MAX, "%.*s%.*s.%s-XXXXXX", (int)(stem - path), path, MAX_STEM, stem, tag);
    *file = (struct file){mkstemp(name), name};
    return file->fd >= 0 || cannot("create a file beside", path);
}

bool open_scratch(struct file *file)
{
    char stem[PATH_MAX], name[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(stem, sizeof stem, "%s/dataloop", folder && *folder ? folder : P_tmpdir);
    bool made = create_beside(stem, "pipe", name, file);
    file->name = "a temporary file in TMPDIR";
    return made && (unlink(name) == 0 || cannot("remove", name));
}

static bool save_stream(struct input *input, int64_t limit)
{
    struct file stream = input->file;
    bool saved = open_scratch(&input->file) &&
                 copy_bytes(&stream, &input->file, limit, &input->size) &&
                 rewind_file(&input->file);
    input->file.name = stream.name;
    close_file(&stream);
    return saved;
}

bool open_input(const char *path, int64_t limit, struct input *input)
{
    struct file *file = &input->file;
    *file = strcmp(path, "-") == 0 ? (struct file){dup(STDIN_FILENO), "standard input"}
                                   : (struct file){open(path, O_RDONLY), path};
    if (file->fd < 0 || fstat(file->fd, &input->status) != 0)
        return cannot("open", file->name);
    if (isatty(file->fd))
        return complain("%s is a terminal: name a file, or use a pipe", file->name);
    bool stored = S_ISREG(input->status.st_mode) || S_ISBLK(input->status.st_mode);
    if (!stored || lseek(file->fd, 0, SEEK_CUR) != 0)
        return save_stream(input, limit);
    input->size = lseek(file->fd, 0, SEEK_END);
    return (input->size >= 0 || cannot("measure", file->name)) && rewind_file(file);
}
