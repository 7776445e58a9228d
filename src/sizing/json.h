/* Writes the report in the format of docs/report-format.md. */
#ifndef SIZING_JSON_H
#define SIZING_JSON_H

#include <stdio.h>

#include "gather.h"

/* For rank 0. Meanwhile each other rank calls gather_layer() for every layer, in order. */
void json_write_report(FILE *file, const struct job *job);

#endif
