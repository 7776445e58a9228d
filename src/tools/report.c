/* dataloop report: shows what libdataloop-size.so counted. */
#include "report.h"

#include "command.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static const size_t MAX_REPORT_BYTES = UINT32_MAX - 1;

static bool show_report(const struct request *request)
{
    bool piped = strcmp(request->files[0], "-") == 0;
    const char *name = piped ? "standard input" : request->files[0];
    FILE *file = piped ? stdin : fopen(name, "rb");
    if (!file)
        return cannot("open", name);
    size_t length;
    char *bytes = read_stream(file, name, MAX_REPORT_BYTES, &length);
    fclose(file);
    if (!bytes)
        return false;
    struct report report;
    bool good = report_read(bytes, length, &report) || complain("%s: %s", name, report.error);
    free(bytes);
    if (good)
        report_print(&report, request->flags & OPTION_HTML, stdout);
    report_free(&report);
    return good;
}

const struct command report_command = {
    .name = "report",
    .operands = "FILE",
    .summary = "show a report of libdataloop-size.so",
    .details = "Prints the tables of a size report: functions, traffic between ranks, imbalance,\n"
               "datatypes and message sizes. FILE may be - for standard input.",
    .example = "--html run.json > run.html",
    .flags = OPTION_HTML,
    .files = 1,
    .run = show_report,
};
