/* The report's file. It is written under a temporary name, so it appears whole or not at all. */
#ifndef SIZING_OUTPUT_H
#define SIZING_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
    FILE *file;
    bool may_replace, spawned;
    char path[PATH_MAX];
    char temporary[PATH_MAX]; /* empty if the file is a device, which is written in place */
};

/* Relative names will start from the present directory, even if the program leaves it. */
void output_note_directory(void);

/* Both say on standard error what went wrong, and output_close() also where the report is. A
 * spawned job inherits its parent's DATALOOP_REPORT, so it takes a numbered name next to it. */
bool output_open(struct output *output, bool spawned);
void output_close(struct output *output);

#endif
