/* Reads a type from the command line, and points at a mistake in it. */
#include "command.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_EXPRESSION_BYTES = 1 << 30, CONTEXT_BYTES = 48 };

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* Shows the part of a line around the fault, and underlines the fault. */
static void underline(const char *line, const char *fault, size_t length, const char *end)
{
    const char *from = fault - line > CONTEXT_BYTES ? fault - CONTEXT_BYTES : line, *to = fault;
    while (from < fault && continues_character(*from))
        from++;
    while (to < end && !is_line_end(*to) && to - fault < CONTEXT_BYTES)
        to++;
    while (to > fault && to < end && continues_character(*to))
        to--;
    int indent = fprintf(stderr, "  %s", from > line ? "..." : "");
    put_plain(stderr, from, (size_t)(to - from));
    fprintf(stderr, "%s\n%*s^", to < end && !is_line_end(*to) ? "..." : "",
            indent + (int)characters(from, fault), "");
    for (size_t n = characters(fault, fault + length < to ? fault + length : to); n > 1; n--)
        fputc('~', stderr);
    fputc('\n', stderr);
}

static void point_at(const char *text, size_t length, const dloop_parse_error *error)
{
    const char *line = text, *fault = text + error->offset;
    size_t number = 1;
    if (error->offset >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        line += 3; /* a byte-order mark takes no column */
    for (const char *c = line; c < fault; c++)
        if (is_line_end(*c)) {
            number += *c == '\r' || c == text || c[-1] != '\r';
            line = c + 1;
        }
    complain("line %zu, column %zu: %s", number, characters(line, fault) + 1, error->message);
    underline(line, fault, error->length, text + length);
}

static dloop_type *parse(const char *text, size_t length)
{
    dloop_type *type = NULL;
    dloop_parse_error error;
    if (dloop_type_parse(text, length, NULL, &type, &error) != DLOOP_OK)
        point_at(text, length, &error);
    return type;
}

dloop_type *read_type(const char *argument)
{
    if (strcmp(argument, "-") != 0)
        return parse(argument, strlen(argument));
    size_t length;
    char *text = read_stream(stdin, "standard input", MAX_EXPRESSION_BYTES, &length);
    dloop_type *type = text ? parse(text, length) : NULL;
    free(text);
    return type;
}
