/* A progress bar on standard error, if that is a terminal and the work lasts. */
#ifndef TOOLS_PROGRESS_H
#define TOOLS_PROGRESS_H

#include <stdint.h>

void progress_begin(const char *label, int64_t total_bytes);
void progress_add(int64_t bytes);

/* Wipes the bar, if one is showing. */
void progress_clear(void);

#endif
