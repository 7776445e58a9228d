/* The matrix of a large job has millions of cells, and as a tree of JSON values it would take
 * twenty times the file's size. So we step through the brackets around the cells here, and hand
 * Jansson one cell, or one other member, at a time. */
#include "report_scan.h"

#include <jansson.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

const char *const layer_names[LAYERS] = {"point_to_point", "collective", "one_sided"};

struct scanner {
    const char *start, *next, *end;
    struct report *report;
    struct flows *layer; /* being read */
};

bool report_refuse(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
    return false;
}

static bool refuse_here(struct scanner *s, const char *cause)
{
    size_t line = 1;
    for (const char *c = s->start; c < s->next; c++)
        line += *c == '\n';
    return report_refuse(s->report, "line %zu: %s", line,
                         s->next == s->end ? "the file ends too soon" : cause);
}

static void skip_spaces(struct scanner *s)
{
    while (s->next < s->end && *s->next && strchr(" \t\r\n", *s->next))
        s->next++;
}

static bool accept(struct scanner *s, char mark)
{
    skip_spaces(s);
    if (s->next == s->end || *s->next != mark)
        return false;
    s->next++;
    return true;
}

static bool expect(struct scanner *s, char mark)
{
    char cause[] = "'?' expected";
    cause[1] = mark;
    return accept(s, mark) || refuse_here(s, cause);
}

static json_t *scan_value(struct scanner *s)
{
    json_error_t error;
    size_t length = MIN((size_t)(s->end - s->next), INT_MAX); /* error.position is an int */
    json_t *value = json_loadb(
        s->next, length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    s->next += error.position;
    if (!value)
        refuse_here(s, error.text);
    return value;
}

static bool scan_list(struct scanner *s, const char brackets[2], bool scan_item(struct scanner *))
{
    if (!expect(s, brackets[0]))
        return false;
    if (accept(s, brackets[1]))
        return true;
    do {
        if (!scan_item(s))
            return false;
    } while (accept(s, ','));
    return expect(s, brackets[1]);
}

static bool scan_member(struct scanner *s, bool scan_named(struct scanner *, const char *))
{
    json_t *key = scan_value(s);
    bool good = key && (json_is_string(key) || refuse_here(s, "a member's name expected")) &&
                expect(s, ':') && scan_named(s, json_string_value(key));
    json_decref(key);
    return good;
}

static bool add_flow(struct scanner *s, struct flow flow)
{
    struct flows *layer = s->layer;
    if (layer->count == layer->room) {
        struct flow *grown = reallocarray(layer->list, 2 * layer->room + 64, sizeof flow);
        if (!grown)
            return report_refuse(s->report, "out of memory");
        layer->list = grown;
        layer->room = 2 * layer->room + 64;
    }
    layer->list[layer->count++] = flow;
    return true;
}

static bool scan_cell(struct scanner *s)
{
    json_int_t source, destination, bytes;
    json_t *cell = scan_value(s);
    if (!cell)
        return false;
    bool good = json_unpack(cell, "[III]", &source, &destination, &bytes) == 0 &&
                MIN(source, destination) >= OUTSIDE && MAX(source, destination) <= INT32_MAX &&
                bytes >= 0;
    json_decref(cell);
    if (!good)
        return refuse_here(s, "a cell of the matrix must be [source, destination, bytes]");
    return bytes == 0 ||
           add_flow(s, (struct flow){(int32_t)source, (int32_t)destination, (double)bytes});
}

static bool scan_layer(struct scanner *s, const char *name)
{
    for (int i = 0; i < LAYERS; i++)
        if (strcmp(name, layer_names[i]) == 0) {
            s->layer = &s->report->layers[i];
            return scan_list(s, "[]", scan_cell);
        }
    json_t *unknown = scan_value(s);
    bool good = unknown != NULL;
    json_decref(unknown);
    return good;
}

static bool scan_matrix_member(struct scanner *s)
{
    return scan_member(s, scan_layer);
}

static bool scan_part(struct scanner *s, const char *name)
{
    json_t *document = s->report->document, *value;
    if (json_object_get(document, name))
        return refuse_here(s, "a member stands twice");
    /* A later version may give the matrix another form: leave it to be refused by number. */
    bool known = json_integer_value(json_object_get(document, "version")) <= REPORT_VERSION;
    if (known && strcmp(name, "matrix") == 0)
        value = scan_list(s, "{}", scan_matrix_member) ? json_object() : NULL;
    else
        value = scan_value(s);
    return value && (json_object_set_new(document, name, value) == 0 ||
                     report_refuse(s->report, "out of memory"));
}

static bool scan_report_member(struct scanner *s)
{
    return scan_member(s, scan_part);
}

bool report_scan(const char *bytes, size_t length, struct report *report)
{
    struct scanner s = {bytes, bytes, bytes + length, report, NULL};
    if (length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0)
        s.next += 3;
    skip_spaces(&s);
    if (s.next == s.end || *s.next != '{')
        return report_refuse(report, "not a size report, which is a JSON object in UTF-8");
    report->document = json_object();
    if (!scan_list(&s, "{}", scan_report_member))
        return false;
    skip_spaces(&s);
    return s.next == s.end || refuse_here(&s, "text follows the report");
}
