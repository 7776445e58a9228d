/* The first step of reading a report: from bytes to JSON values and lists of flows. */
#ifndef TOOLS_REPORT_SCAN_H
#define TOOLS_REPORT_SCAN_H

#include "report.h"

enum { REPORT_VERSION = 1 };

/* Fills in report->document, and report->layers with the cells as they stand in the file. */
bool report_scan(const char *bytes, size_t length, struct report *report);

/* Sets report->error, and returns false. */
bool report_refuse(struct report *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
