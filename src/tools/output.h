/* An output that appears whole or not at all. Every function that fails has complained. */
#ifndef TOOLS_OUTPUT_H
#define TOOLS_OUTPUT_H

#include "files.h"

enum output_kind {
    OUTPUT_STREAM,  /* standard output, a pipe or a character device */
    OUTPUT_VACANT,  /* no file, or an empty one */
    OUTPUT_OCCUPIED /* a file with data */
};

struct output {
    enum output_kind kind;
    const char *name;
    struct file file;
    bool exists, is_stdout;
    struct stat status;
    char path[PATH_MAX];  /* with links followed */
    char draft[PATH_MAX]; /* the file being written, until it takes the place of path */
};

/* Finds out what path is, "-" being standard output. Refuses the input itself. */
bool examine_output(const char *path, const struct input *input, struct output *output);

bool open_output(struct output *output);

/* Closes an examined output. It is published if complete, and else removed. */
bool finish_output(struct output *output, bool complete);

#endif
