/* dataloop describe: a type's figures, its surprises and its dataloop. */
#include "command.h"
#include "text.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>

enum { MAX_WARNINGS = 8, MAX_INDENT = 24 };

struct warnings {
    int count;
    struct warning {
        const char *kind;
        char message[240];
    } list[MAX_WARNINGS];
};

__attribute__((format(printf, 3, 4))) static void warn(struct warnings *warnings, const char *kind,
                                                       const char *format, ...)
{
    struct warning *warning = &warnings->list[warnings->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning->message, sizeof warning->message, format, arguments);
    va_end(arguments);
    warning->kind = kind;
}

static dloop_overlap overlap_of(const dloop_type *type, int64_t count)
{
    dloop_overlap overlap = DLOOP_OVERLAP_UNKNOWN; /* stays if the call fails */
    dloop_type_overlap(type, count, &overlap);
    return overlap;
}

static void check_overlap(const dloop_type *type, int64_t count, struct warnings *warnings)
{
    dloop_overlap own = overlap_of(type, 1);
    count = count < 2 ? 2 : count;
    if (own == DLOOP_OVERLAP_YES)
        warn(warnings, "overlap", "some bytes overlap: it may be sent, but not received into");
    else if (own == DLOOP_OVERLAP_UNKNOWN)
        warn(warnings, "overlap_unknown", "too many runs to tell whether a byte is taken twice");
    else if (overlap_of(type, count) == DLOOP_OVERLAP_YES)
        warn(warnings, "items_overlap",
             "items overlap: a count of %" PRId64 " may be sent, but not received into", count);
}

static void check_bounds(const dloop_type *type, struct warnings *warnings)
{
    int64_t lb = dloop_type_lb(type), ub = upper_bound(type);
    int64_t first = dloop_type_true_lb(type), end = true_upper_bound(type);
    if (!dloop_type_has_markers(type) && ub > end)
        warn(warnings, "padding",
             "the extent ends in %" PRId64 " byte%s of padding, for an alignment of %" PRId64,
             ub - end, plural(ub - end), dloop_type_alignment(type));
    if (lb > first || ub < end)
        warn(warnings, "markers",
             "the markers at %" PRId64 " and %" PRId64 " cut through or miss the data at %" PRId64
             " to %" PRId64 ": size buffers by the true extent",
             lb, ub, first, end);
    if (ub < lb)
        warn(warnings, "negative_extent", "the extent is negative: items follow downwards");
    if (first < 0)
        warn(warnings, "negative_offset", "data begin at %" PRId64 ", before the buffer's address",
             first);
    if (dloop_type_size(type) == dloop_type_extent(type) && !dloop_type_is_contiguous(type, 1))
        warn(warnings, "not_contiguous",
             "size equals extent, yet it is not one run: memcpy would give other bytes");
}

static struct warnings find_warnings(const struct request *request)
{
    struct warnings warnings = {0};
    if (dloop_type_size(request->type) == 0) {
        warn(&warnings, "empty", "it holds no data");
    } else {
        check_overlap(request->type, request->count, &warnings);
        check_bounds(request->type, &warnings);
    }
    return warnings;
}

static void print_loop(void *context, const dloop_loop_info *loop)
{
    FILE *out = context;
    int indent = loop->level < MAX_INDENT ? loop->level : MAX_INDENT;
    fprintf(out, "  %*s", 2 * indent, "");
    if (loop->level >= MAX_INDENT)
        fprintf(out, "(level %d) ", loop->level);
    fputs(loop->kind, out);
    if (loop->count >= 0)
        fprintf(out, " x %" PRId64, loop->count);
    if (loop->stride)
        fprintf(out, ", stride %" PRId64, loop->stride);
    if (loop->offset)
        fprintf(out, ", at %" PRId64, loop->offset);
    if (loop->size >= 0)
        fprintf(out, ", %" PRId64 " byte%s", loop->size, plural(loop->size));
    if (loop->kernel)
        fprintf(out, "  [kernel: %s]", loop->kernel);
    fputs(loop->repeated ? "  (as above)\n" : "\n", out);
}

static void print_runs(const dloop_type *type)
{
    int64_t runs = run_count(type);
    printf("%" PRId64, runs);
    if (runs > 1)
        printf(", of %s on average",
               bytes_figure((double)dloop_type_size(type) / (double)runs).text);
    putchar('\n');
}

static void print_figures(const dloop_type *type)
{
    char expression[400];
    int64_t size = dloop_type_size(type);
    dloop_type_print(type, expression, sizeof expression);
    printf("type         %s\n", expression);
    printf("size         %" PRId64 " byte%s", size, plural(size));
    if (size >= 1024)
        printf(" (%s)", bytes_figure((double)size).text);
    printf("\nextent       %" PRId64 ", from lb %" PRId64 " to ub %" PRId64 "%s\n",
           dloop_type_extent(type), dloop_type_lb(type), upper_bound(type),
           dloop_type_has_markers(type) ? ", set by markers" : "");
    printf("true extent  %" PRId64 ", from true lb %" PRId64 " to %" PRId64 "\n",
           dloop_type_true_extent(type), dloop_type_true_lb(type), true_upper_bound(type));
    printf("alignment    %" PRId64 "\nruns         ", dloop_type_alignment(type));
    print_runs(type);
}

static bool print_text(const struct request *request, const struct warnings *warnings)
{
    print_figures(request->type);
    if (request->count != 1) {
        printf("count        %" PRId64 ": size %" PRId64 ", runs ", request->count,
               dloop_type_size(request->items));
        print_runs(request->items);
    }
    for (int i = 0; i < warnings->count; i++)
        printf("%swarning: %s\n", i ? "" : "\n", warnings->list[i].message);
    if (dloop_type_size(request->items) > 0)
        printf("\ndataloop, with %s kernels:\n", dloop_isa());
    return succeeded(dloop_type_inspect(request->type, request->count, print_loop, stdout));
}

static json_t *known_number(int64_t number)
{
    return number < 0 ? json_null() : json_integer(number);
}

/* Drops the whole array if it cannot grow, so that no part of one is printed. */
static void append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static void append_loop(void *context, const dloop_loop_info *loop)
{
    append(context,
           json_pack("{si ss ss? sI so sI so sb}", "level", loop->level, "kind", loop->kind,
                     "kernel", loop->kernel, "offset", (json_int_t)loop->offset, "count",
                     known_number(loop->count), "stride", (json_int_t)loop->stride, "size",
                     known_number(loop->size), "repeated", loop->repeated));
}

static bool print_json(const struct request *request, const struct warnings *warnings)
{
    const dloop_type *type = request->type;
    char expression[1 << 16];
    json_t *loops = json_array(), *notes = json_array();
    int error = dloop_type_inspect(type, request->count, append_loop, &loops);
    for (const struct warning *w = warnings->list; w < warnings->list + warnings->count; w++)
        append(&notes, json_pack("{ss ss}", "kind", w->kind, "message", w->message));
    dloop_type_print(type, expression, sizeof expression);
    json_t *object = json_pack(
        "{ss sI sI sI sI sI sI sI sb sI so ss so}", "type", expression, "size",
        (json_int_t)dloop_type_size(type), "lb", (json_int_t)dloop_type_lb(type), "extent",
        (json_int_t)dloop_type_extent(type), "true_lb", (json_int_t)dloop_type_true_lb(type),
        "true_extent", (json_int_t)dloop_type_true_extent(type), "alignment",
        (json_int_t)dloop_type_alignment(type), "runs", (json_int_t)run_count(type), "markers",
        dloop_type_has_markers(type), "count", (json_int_t)request->count, "warnings", notes, "isa",
        dloop_isa(), "dataloop", loops);
    bool done = succeeded(object ? error : DLOOP_ERR_NOMEM);
    if (done && json_dumpf(object, stdout, JSON_INDENT(2)) == 0)
        putchar('\n');
    json_decref(object);
    return done;
}

static bool describe(const struct request *request)
{
    struct warnings warnings = find_warnings(request);
    return (request->flags & OPTION_JSON ? print_json : print_text)(request, &warnings);
}

const struct command describe_command = {
    .name = "describe",
    .operands = "TYPE",
    .summary = "show size, bounds, surprises and the dataloop",
    .details = "Shows the size, bounds and runs of TYPE in bytes, warns of what surprises\n"
               "people, and prints the compiled dataloop with the kernel of each leaf.",
    .example = "'struct([1, 1], [0, 8], [double, char])'",
    .flags = OPTION_COUNT | OPTION_JSON,
    .takes_type = true,
    .run = describe,
};
