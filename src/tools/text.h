/* Messages, figures and other people's text, as the command shows them. */
#ifndef TOOLS_TEXT_H
#define TOOLS_TEXT_H

#include "dataloop.h"

#include <stdio.h>

/* Prints "dataloop: ..." to standard error, and returns false for the caller to pass on. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Complains "cannot VERB NAME" with errno. */
bool cannot(const char *verb, const char *name);

/* Whether an engine call returned DLOOP_OK. Complains if it did not. */
static inline bool succeeded(int error)
{
    if (error != DLOOP_OK)
        complain("%s", dloop_strerror(error));
    return error == DLOOP_OK;
}

/* Zeroed memory, or NULL after a complaint. */
void *allocate(size_t count, size_t size);

/* All of a stream, to be freed, or NULL after a complaint. */
char *read_stream(FILE *stream, const char *name, size_t limit, size_t *length);

/* Writes text with '?' for whatever could steer a terminal. */
void put_plain(FILE *out, const char *text, size_t length);

/* Writes text for an HTML or SVG element or attribute. */
void put_markup(FILE *out, const char *text);

/* Returned by value, so that several can stand in one printf. */
struct figure {
    char text[32];
};

struct figure bytes_figure(double bytes);     /* "12 B", "1.50 GiB" */
struct figure seconds_figure(double seconds); /* "8.10 ns" */

/* In UTF-8. */
static inline bool continues_character(char c)
{
    return (c & 0xc0) == 0x80;
}

static inline size_t characters(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++)
        count += !continues_character(*from);
    return count;
}

static inline const char *plural(long long n)
{
    return n == 1 ? "" : "s";
}

#endif
