/* Files for pack and unpack. Every function that fails has complained. */
#ifndef TOOLS_FILES_H
#define TOOLS_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

struct file {
    int fd;
    const char *name;
};

#define NO_FILE ((struct file){.fd = -1})

/* These move all the bytes, at an offset or IN_SEQUENCE, and fail after an interrupt. */
enum { IN_SEQUENCE = -1 };
bool read_bytes(const struct file *file, void *data, int64_t bytes, int64_t offset);
bool write_bytes(const struct file *file, const void *data, int64_t bytes, int64_t offset);

/* Copies up to limit bytes in sequence, and counts them. */
bool copy_bytes(const struct file *from, const struct file *to, int64_t limit, int64_t *copied);

bool rewind_file(const struct file *file);
bool flush_file(const struct file *file);
void close_file(struct file *file);

/* Waits for other dataloop commands to close the file. */
bool lock_file(const struct file *file);

/* A file without a name, in TMPDIR. */
bool open_scratch(struct file *file);

/* Makes a private file beside path, named after it and ending in the tag and six characters. */
bool create_beside(const char *path, const char *tag, char name[PATH_MAX], struct file *file);

struct input {
    struct file file; /* seekable, and at its start */
    int64_t size;
    struct stat status;
};

/* Opens path, or standard input for "-". Of a pipe, it first saves up to limit bytes. */
bool open_input(const char *path, int64_t limit, struct input *input);

/* From now on SIGINT, SIGTERM and SIGHUP make reads and writes fail, so that we can tidy up. */
void catch_interrupts(void);

/* Lets reads and writes go on whatever arrives. */
void defer_interrupts(void);

/* Dies of the signal that was caught, if there was one. */
void deliver_interrupt(void);

#endif
