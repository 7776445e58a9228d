/* What the user sees of the findings, and the file of those that are accepted. */
#ifndef CONFORM_REPORT_H
#define CONFORM_REPORT_H

#include "findings.h"

/* title is one line about the run. */
void print_for_people(const struct findings *findings, const char *title);
void print_tap(const struct findings *findings, const char *title);

/* In the form that read_accepted() takes. */
void print_ids(const struct findings *findings, const char *title);

struct accepted {
    char **ids;
    int count;
};

/* Exits with status 2 if the file cannot be read or has a line that is no id. */
struct accepted read_accepted(const char *path);

/* Marks the findings that are listed, and frees the list. */
void accept_findings(struct findings *findings, struct accepted accepted);

#endif
