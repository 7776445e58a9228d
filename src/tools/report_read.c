/* Checks each member of a report, and puts it where the printers need it. */
#include "report_scan.h"

#include <jansson.h>
#include <string.h>

enum { MAX_FUNCTIONS = 10000 }; /* each takes a kilobyte; MPI has about a thousand */
enum presence { REQUIRED, OPTIONAL };

static bool get_number(struct report *r, const json_t *object, const char *name,
                       enum presence presence, int64_t *number)
{
    const json_t *value = json_object_get(object, name);
    *number = json_integer_value(value);
    return (json_is_integer(value) && *number >= 0) || (!value && presence == OPTIONAL) ||
           report_refuse(r, "\"%s\" must be a whole number, 0 or more", name);
}

static bool get_rank(struct report *r, const json_t *object, const char *name, int64_t *rank)
{
    return get_number(r, object, name, REQUIRED, rank) &&
           (*rank < r->ranks || report_refuse(r, "\"%s\" is not a rank of this job", name));
}

static bool get_text(struct report *r, const json_t *object, const char *name, const char **text)
{
    *text = json_string_value(json_object_get(object, name));
    return *text || report_refuse(r, "\"%s\" must be text", name);
}

static bool get_truth(struct report *r, const char *name, bool *truth)
{
    const json_t *value = json_object_get(r->document, name);
    *truth = json_is_true(value);
    return json_is_boolean(value) || report_refuse(r, "\"%s\" must be true or false", name);
}

/* A member that is an array or an object, or NULL. */
static json_t *get_collection(struct report *r, const char *name, json_type type)
{
    json_t *value = json_object_get(r->document, name);
    if (value && json_typeof(value) == type)
        return value;
    report_refuse(r, "\"%s\" must be an %s", name, type == JSON_ARRAY ? "array" : "object");
    return NULL;
}

static void *make_room(struct report *r, size_t count, size_t size)
{
    void *list = calloc(count ? count : 1, size);
    if (!list)
        report_refuse(r, "out of memory");
    return list;
}

static bool read_heading(struct report *r)
{
    int64_t version;
    const char *format = json_string_value(json_object_get(r->document, "format"));
    if (!format || strcmp(format, "dataloop-size-report") != 0)
        return report_refuse(r, "not a size report: \"format\" is not \"dataloop-size-report\"");
    if (!get_number(r, r->document, "version", REQUIRED, &version))
        return false;
    if (version < 1 || version > REPORT_VERSION)
        return report_refuse(r,
                             "format version %lld is unknown to this release, which reads up to %d",
                             (long long)version, REPORT_VERSION);
    return get_text(r, r->document, "program", &r->program) &&
           get_text(r, r->document, "mpi", &r->mpi) &&
           get_number(r, r->document, "ranks", REQUIRED, &r->ranks) &&
           get_truth(r, "complete", &r->complete) &&
           get_truth(r, "datatypes_exact", &r->datatypes_exact);
}

static bool read_sizes(struct report *r, const json_t *function, const char *name,
                       double operations[SIZE_CLASSES])
{
    const json_t *sizes = json_object_get(function, name);
    bool good = !sizes || json_is_array(sizes);
    for (size_t i = 0; good && i < json_array_size(sizes); i++) {
        json_int_t from, count;
        good = json_unpack(json_array_get(sizes, i), "[II]", &from, &count) == 0 && from >= 0 &&
               (from & (from - 1)) == 0 && count >= 0;
        if (good)
            operations[__builtin_ffsll(from)] += (double)count;
    }
    return good || report_refuse(r, "\"%s\" must list [0 or a power of two, operations]", name);
}

static bool read_function(struct report *r, const json_t *value, struct function *f)
{
    return get_number(r, value, "calls", REQUIRED, &f->calls) &&
           get_number(r, value, "bytes_out", REQUIRED, &f->bytes[OUT]) &&
           get_number(r, value, "bytes_in", REQUIRED, &f->bytes[IN]) &&
           get_number(r, value, "bytes_packed", OPTIONAL, &f->packed) &&
           get_number(r, value, "bytes_unpacked", OPTIONAL, &f->unpacked) &&
           get_number(r, value, "unknown", OPTIONAL, &f->unknown) &&
           get_number(r, value, "upper_bound", OPTIONAL, &f->upper_bound) &&
           get_number(r, value, "nanoseconds", OPTIONAL, &f->nanoseconds) &&
           read_sizes(r, value, "sizes_out", f->sizes.operations[OUT]) &&
           read_sizes(r, value, "sizes_in", f->sizes.operations[IN]);
}

static int descending(double a, double b)
{
    return (a < b) - (a > b);
}

static int heavier_function_first(const void *left, const void *right)
{
    const struct function *a = left, *b = right;
    int order = descending(traffic_of(a), traffic_of(b));
    return order ? order : strcmp(a->name, b->name);
}

static bool read_functions(struct report *r)
{
    json_t *functions = get_collection(r, "functions", JSON_OBJECT), *value;
    if (json_object_size(functions) > MAX_FUNCTIONS)
        return report_refuse(r, "more functions than the limit of %d", MAX_FUNCTIONS);
    if (!functions ||
        !(r->functions = make_room(r, json_object_size(functions), sizeof *r->functions)))
        return false;
    const char *name;
    json_object_foreach(functions, name, value)
    {
        struct function *function = &r->functions[r->function_count++];
        function->name = name;
        if (!read_function(r, value, function))
            return false;
    }
    qsort(r->functions, r->function_count, sizeof *r->functions, heavier_function_first);
    return true;
}

static bool read_loads(struct report *r)
{
    const json_t *list = get_collection(r, "per_rank", JSON_ARRAY);
    if (!list)
        return false;
    if (r->ranks == 0 || (int64_t)json_array_size(list) != r->ranks)
        return report_refuse(r, "\"per_rank\" must have an entry for each of at least one rank");
    bool good = (r->loads = make_room(r, (size_t)r->ranks, sizeof *r->loads));
    for (size_t i = 0; good && i < (size_t)r->ranks; i++) {
        int64_t out = 0, in = 0;
        good = get_number(r, json_array_get(list, i), "bytes_out", REQUIRED, &out) &&
               get_number(r, json_array_get(list, i), "bytes_in", REQUIRED, &in);
        r->loads[i] = (double)out + (double)in;
    }
    return good;
}

static bool read_pairs(struct report *r)
{
    const json_t *list = get_collection(r, "pairs", JSON_ARRAY);
    r->pair_count = json_array_size(list);
    bool good = list && (r->pairs = make_room(r, r->pair_count, sizeof *r->pairs));
    for (size_t i = 0; good && i < r->pair_count; i++) {
        const json_t *value = json_array_get(list, i);
        good = get_rank(r, value, "heavy", &r->pairs[i].heavy) &&
               get_rank(r, value, "light", &r->pairs[i].light) &&
               get_number(r, value, "bytes", REQUIRED, &r->pairs[i].bytes);
    }
    return good;
}

static bool read_datatype(struct report *r, const json_t *value, struct datatype *d)
{
    const json_t *mean_run = json_object_get(value, "mean_run");
    d->mean_run = json_number_value(mean_run);
    if (!json_is_number(mean_run) || d->mean_run < 0 || d->mean_run > (double)INT64_MAX)
        return report_refuse(r, "\"mean_run\" must be a number of bytes");
    return get_text(r, value, "name", &d->name) &&
           get_text(r, value, "expression", &d->expression) &&
           get_number(r, value, "size", REQUIRED, &d->size) &&
           get_number(r, value, "bytes", REQUIRED, &d->bytes) &&
           get_number(r, value, "bytes_packed", OPTIONAL, &d->packed);
}

static bool read_datatypes(struct report *r)
{
    const json_t *list = get_collection(r, "datatypes", JSON_ARRAY);
    r->datatype_count = json_array_size(list);
    bool good = list && (r->datatypes = make_room(r, r->datatype_count, sizeof *r->datatypes));
    for (size_t i = 0; good && i < r->datatype_count; i++)
        good = read_datatype(r, json_array_get(list, i), &r->datatypes[i]);
    return good;
}

static int by_ranks(const void *left, const void *right)
{
    const struct flow *a = left, *b = right;
    return a->source != b->source ? descending(b->source, a->source)
                                  : descending(b->destination, a->destination);
}

static int heavier_flow_first(const void *left, const void *right)
{
    const struct flow *a = left, *b = right;
    return a->bytes != b->bytes ? descending(a->bytes, b->bytes) : by_ranks(a, b);
}

static bool merge_flows(struct report *r, struct flows *layer)
{
    if (layer->count == 0)
        return true;
    qsort(layer->list, layer->count, sizeof *layer->list, by_ranks);
    size_t kept = 0;
    for (const struct flow *f = layer->list; f < layer->list + layer->count; f++) {
        if (f->source >= r->ranks || f->destination >= r->ranks)
            return report_refuse(r, "the matrix names a rank that this job does not have");
        if (kept > 0 && by_ranks(f, &layer->list[kept - 1]) == 0)
            layer->list[kept - 1].bytes += f->bytes;
        else
            layer->list[kept++] = *f;
    }
    layer->count = kept;
    qsort(layer->list, layer->count, sizeof *layer->list, heavier_flow_first);
    return true;
}

bool report_read(const char *bytes, size_t length, struct report *report)
{
    *report = (struct report){0};
    bool good = report_scan(bytes, length, report) && read_heading(report) &&
                read_functions(report) && read_loads(report) && read_pairs(report) &&
                read_datatypes(report) && get_collection(report, "matrix", JSON_OBJECT);
    for (int i = 0; good && i < LAYERS; i++)
        good = merge_flows(report, &report->layers[i]);
    return good;
}

void report_free(struct report *report)
{
    for (int i = 0; i < LAYERS; i++)
        free(report->layers[i].list);
    free(report->functions);
    free(report->loads);
    free(report->pairs);
    free(report->datatypes);
    json_decref(report->document);
}
