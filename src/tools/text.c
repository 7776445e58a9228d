#include "text.h"

#include "progress.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool complain(const char *format, ...)
{
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    progress_clear();
    fputs("dataloop: ", stderr);
    put_plain(stderr, message, strlen(message));
    fputc('\n', stderr);
    return false;
}

bool cannot(const char *verb, const char *name)
{
    return complain("cannot %s %s: %s", verb, name, strerror(errno));
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        complain("out of memory");
    return memory;
}

char *read_stream(FILE *stream, const char *name, size_t limit, size_t *length)
{
    char *text = NULL;
    struct stat status;
    bool too_long = fstat(fileno(stream), &status) == 0 && (uintmax_t)status.st_size > limit;
    *length = too_long ? limit + 1 : 0;
    for (size_t room = 1 << 16; *length <= limit; room = room > limit / 2 ? limit + 1 : room * 2) {
        char *grown = realloc(text, room);
        if (!grown)
            break;
        text = grown;
        *length += fread(text + *length, 1, room - *length, stream);
        if (ferror(stream))
            break;
        if (*length < room)
            return text;
    }
    if (*length > limit)
        complain("%s is longer than the limit of %s", name, bytes_figure((double)limit).text);
    else
        cannot("read", name);
    free(text);
    return NULL;
}

/* The bytes of the control character that text begins with, or 0: C0, DEL, and C1 in UTF-8. */
static size_t control_length(const char *text, size_t length)
{
    const unsigned char *c = (const unsigned char *)text;
    if (c[0] < ' ' || c[0] == 0x7f)
        return 1;
    return c[0] == 0xc2 && length > 1 && c[1] >= 0x80 && c[1] < 0xa0 ? 2 : 0;
}

void put_plain(FILE *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length;) {
        size_t control = control_length(text + i, length - i);
        fputc(!control ? text[i] : text[i] == '\t' ? ' ' : '?', out);
        i += control ? control : 1;
    }
}

void put_markup(FILE *out, const char *text)
{
    while (*text) {
        size_t harmless = strcspn(text, "<>&\"'");
        put_plain(out, text, harmless);
        text += harmless;
        if (*text)
            fprintf(out, "&#%d;", *text++);
    }
}

/* Three significant digits, in the largest unit that leaves a whole part. */
static struct figure in_units(double value, double step, const char *const units[])
{
    struct figure figure;
    for (; value >= step && units[1]; units++)
        value /= step;
    int decimals = value >= 100 || value == floor(value) ? 0 : value >= 10 ? 1 : 2;
    snprintf(figure.text, sizeof figure.text, "%.*f %s", decimals, value, *units);
    return figure;
}

struct figure bytes_figure(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", NULL};
    return in_units(bytes, 1024, units);
}

struct figure seconds_figure(double seconds)
{
    static const char *const units[] = {"ns", "us", "ms", "s", NULL};
    return in_units(seconds * 1e9, 1000, units);
}
