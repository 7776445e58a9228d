/* Any bytes give a message, or a report that prints without control characters. */
#include "report.h"
#include "fuzz.h"

static void print_safely(const struct report *report, bool html)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    INSIST(out);
    report_print(report, html, out);
    fclose(out);
    for (size_t i = 0; i < length; i++)
        INSIST((unsigned char)text[i] >= ' ' || text[i] == '\n');
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct report report;
    if (report_read((const char *)data, size, &report)) {
        print_safely(&report, false);
        print_safely(&report, true);
    } else {
        INSIST(*report.error);
    }
    report_free(&report);
    return 0;
}
