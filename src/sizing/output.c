#include "output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char directory[PATH_MAX];

void output_note_directory(void)
{
    if (!getcwd(directory, sizeof directory))
        strcpy(directory, ".");
}

/* The functions that return bool set errno when they fail. */
__attribute__((format(printf, 2, 3))) static bool make_path(char path[PATH_MAX], const char *format,
                                                            ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

/* name.json becomes name-2.json. */
static bool make_numbered(char numbered[PATH_MAX], const char *path, int number)
{
    const char *dot = strrchr(path, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    return make_path(numbered, "%.*s-%d%s", stem, path, number, path + stem);
}

static bool open_temporary(struct output *output)
{
    for (int attempt = 0; !output->file; attempt++) {
        if (!make_path(output->temporary, "%s.%d.%d.tmp", output->path, (int)getpid(), attempt))
            return false;
        output->file = fopen(output->temporary, "wxe");
        if (!output->file && errno != EEXIST)
            return false;
    }
    return true;
}

static bool is_same_file(const struct stat *file, int descriptor)
{
    struct stat other;
    return fstat(descriptor, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

/* Renaming must not replace /dev/null, a pipe, or the file that holds the program's output. */
static bool open_in_place(struct output *output, const struct stat *target)
{
    int standard = is_same_file(target, STDOUT_FILENO)   ? STDOUT_FILENO
                   : is_same_file(target, STDERR_FILENO) ? STDERR_FILENO
                                                         : -1;
    if (standard >= 0)
        output->file = fdopen(dup(standard), "w");
    else if (S_ISCHR(target->st_mode))
        output->file = fopen(output->path, "we");
    else
        errno = S_ISDIR(target->st_mode) ? EISDIR : ENOTSUP;
    return output->file;
}

static bool open_named(struct output *output)
{
    struct stat target;
    char resolved[PATH_MAX];
    if (stat(output->path, &target) != 0)
        return open_temporary(output);
    if (open_in_place(output, &target) || !S_ISREG(target.st_mode))
        return output->file;
    /* Replace what a symbolic link points to, and not the link. */
    return realpath(output->path, resolved) && make_path(output->path, "%s", resolved) &&
           open_temporary(output);
}

static void complain(const char *path)
{
    fprintf(stderr, "dataloop: cannot write the report to %s: %s\n", path, strerror(errno));
}

bool output_open(struct output *output, bool spawned)
{
    const char *wanted = getenv("DATALOOP_REPORT");
    bool named = wanted && *wanted;
    const char *name = named ? wanted : "dataloop-report.json";
    *output = (struct output){.may_replace = named && !spawned, .spawned = spawned};
    bool opened = (*name == '/' ? make_path(output->path, "%s", name)
                                : make_path(output->path, "%s/%s", directory, name)) &&
                  (named ? open_named(output) : open_temporary(output));
    if (!opened)
        complain(name);
    return opened;
}

/* link() fails if the name is taken, so jobs that end together cannot overwrite each other. */
static bool link_under_free_name(struct output *output)
{
    char candidate[PATH_MAX];
    int number = output->spawned ? 2 : 1;
    for (;; number++) {
        if (!(number == 1 ? make_path(candidate, "%s", output->path)
                          : make_numbered(candidate, output->path, number)))
            return false;
        if (link(output->temporary, candidate) == 0)
            break;
        if (errno != EEXIST)
            return false;
    }
    unlink(output->temporary);
    return make_path(output->path, "%s", candidate);
}

static bool publish(struct output *output)
{
    return output->may_replace ? rename(output->temporary, output->path) == 0
                               : link_under_free_name(output);
}

static bool flush_and_close(FILE *file, bool to_disk)
{
    bool written = fflush(file) == 0 && !ferror(file) && (!to_disk || fsync(fileno(file)) == 0);
    int cause = errno;
    if (fclose(file) != 0)
        return false;
    errno = cause;
    return written;
}

void output_close(struct output *output)
{
    bool in_place = !*output->temporary;
    if (!flush_and_close(output->file, !in_place)) {
        complain(output->path);
        if (!in_place)
            unlink(output->temporary);
    } else if (!in_place) {
        bool published = publish(output);
        if (!published)
            complain(output->path);
        fprintf(stderr, "dataloop: for more, run: dataloop report %s\n",
                published ? output->path : output->temporary);
    }
}
