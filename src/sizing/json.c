/* No JSON library: the matrix is streamed, and a preloaded library should bring no names into the
 * program that could clash with those of its own JSON library. */
#define _GNU_SOURCE
#include "json.h"

#include <errno.h>
#include <inttypes.h>

enum { FORMAT_VERSION = 1, LISTED_DATATYPES = 20 };

/* The length of the valid UTF-8 sequence of two or more bytes at text, or 0. */
static int sequence_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    int length = text[0] >= 0xf8 ? 0 : text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    uint32_t point = text[0] & (0x7f >> length);
    if (text[0] < 0xc0 || !length)
        return 0;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (text[i] & 0x3f);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point >= least[length] && point <= 0x10ffff && !surrogate ? length : 0;
}

static void write_text(FILE *file, const char *member, const char *text)
{
    fprintf(file, "\"%s\": \"", member);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int length = sequence_length(at);
        if (length == 2 && at[0] == 0xc2 && at[1] < 0xa0) /* the second block of controls */
            fprintf(file, "\\u%04x", at[1]);
        else if (length)
            fwrite(at, 1, length, file);
        else if (*at >= 0x80)
            fputs("\\ufffd", file);
        else if (*at < ' ' || *at == 0x7f)
            fprintf(file, "\\u%04x", *at);
        else
            fprintf(file, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
        at += length ? length : 1;
    }
    fputc('"', file);
}

/* The items of an array or an object, one to a line. */
struct list {
    FILE *file;
    const char *indent;
    bool has_items;
};

static struct list open_list(FILE *file, const char *indent, const char *member, char bracket)
{
    fprintf(file, "\n%s\"%s\": %c", indent, member, bracket);
    return (struct list){file, indent, false};
}

static void next_item(struct list *list)
{
    fprintf(list->file, "%s\n%s  ", list->has_items ? "," : "", list->indent);
    list->has_items = true;
}

static void close_list(const struct list *list, const char *ending)
{
    if (list->has_items)
        fprintf(list->file, "\n%s", list->indent);
    fputs(ending, list->file);
}

static void write_optional(FILE *file, const char *member, int64_t value)
{
    if (value > 0)
        fprintf(file, ", \"%s\": %" PRId64, member, value);
}

static void write_sizes(FILE *file, const char *member, const int64_t sizes[SIZE_CLASSES])
{
    bool begun = false;
    for (int class = 0; class < SIZE_CLASSES; class ++) {
        if (!sizes[class])
            continue;
        if (begun)
            fputs(", ", file);
        else
            fprintf(file, ", \"%s\": [", member);
        begun = true;
        fprintf(file, "[%" PRIu64 ", %" PRId64 "]", UINT64_C(1) << class >> 1, sizes[class]);
    }
    if (begun)
        fputc(']', file);
}

static void write_traffic(FILE *file, const int64_t bytes[SIDES])
{
    fprintf(file, "\"bytes_out\": %" PRId64 ", \"bytes_in\": %" PRId64, bytes[SIDE_OUT],
            bytes[SIDE_IN]);
}

static void write_functions(FILE *file, const struct tally tallies[FUNCTIONS])
{
    struct list list = open_list(file, "  ", "functions", '{');
    for (int function = 0; function < FUNCTIONS; function++) {
        const struct tally *tally = &tallies[function];
        if (!tally_is_used(tally))
            continue;
        next_item(&list);
        fprintf(file, "\"%s\": {\"calls\": %" PRId64 ", ", function_names[function], tally->calls);
        write_traffic(file, tally->bytes);
        write_sizes(file, "sizes_out", tally->sizes[SIDE_OUT]);
        write_sizes(file, "sizes_in", tally->sizes[SIDE_IN]);
        write_optional(file, "bytes_packed", tally->packed[SIDE_OUT]);
        write_optional(file, "bytes_unpacked", tally->packed[SIDE_IN]);
        write_optional(file, "unknown", tally->unknown);
        write_optional(file, "upper_bound", tally->upper_bound);
        write_optional(file, "nanoseconds", tally->nanoseconds);
        fputc('}', file);
    }
    close_list(&list, "},");
}

static void write_per_rank(FILE *file, const struct job *job)
{
    struct list list = open_list(file, "  ", "per_rank", '[');
    for (int rank = 0; rank < job->ranks; rank++) {
        next_item(&list);
        fputc('{', file);
        write_traffic(file, job->per_rank[rank]);
        fputc('}', file);
    }
    close_list(&list, "],");
}

static void write_matrix_entry(void *context, const struct matrix_entry *entry)
{
    struct list *list = context;
    next_item(list);
    fprintf(list->file, "[%d, %d, %" PRId64 "]", entry->source, entry->destination, entry->bytes);
}

static void write_matrix(FILE *file, const struct job *job)
{
    static const char *const names[LAYERS] = {"point_to_point", "collective", "one_sided"};
    fputs("\n  \"matrix\": {", file);
    for (int layer = 0; layer < LAYERS; layer++) {
        struct list list = open_list(file, "    ", names[layer], '[');
        gather_layer(job, layer, write_matrix_entry, &list);
        close_list(&list, layer + 1 < LAYERS ? "]," : "]\n  },");
    }
}

static void write_pairs(FILE *file, const struct job *job)
{
    struct list list = open_list(file, "  ", "pairs", '[');
    for (int heavy = 0, light = job->ranks - 1; heavy <= light; heavy++, light--) {
        next_item(&list);
        fprintf(file, "{\"heavy\": %d, \"light\": %d, \"bytes\": %" PRId64 "}",
                job->loads[heavy].rank, job->loads[light].rank,
                (job->loads[heavy].bytes - job->loads[light].bytes) / 2);
    }
    close_list(&list, "],");
}

static void write_datatype(FILE *file, const struct carried *carried)
{
    /* As two integers, because the program's locale may have a decimal comma. */
    double mean_run = carried_mean_run(carried) + 0.005;
    int64_t whole = (int64_t)mean_run;
    fputc('{', file);
    write_text(file, "name", carried->type.name);
    fputs(", ", file);
    write_text(file, "expression", carried->type.expression);
    fprintf(file, ", \"size\": %" PRId64 ", \"bytes\": %" PRId64, carried->type.size,
            carried->bytes);
    write_optional(file, "bytes_packed", carried->packed);
    fprintf(file, ", \"mean_run\": %" PRId64 ".%02d}", whole,
            (int)((mean_run - (double)whole) * 100));
}

static void write_datatypes(FILE *file, const struct usages *usages)
{
    struct list list = open_list(file, "  ", "datatypes", '[');
    struct carried *order[MAX_USAGES];
    size_t count = usages_heaviest_first(usages, order), listed = 0;
    for (size_t place = 0; place < count && listed < LISTED_DATATYPES; place++) {
        const struct carried *carried = order[place];
        /* A trimmed table can be left with a take-back alone, or without the description. */
        if (carried->bytes < 0 || carried->bytes + carried->packed == 0 || !carried->type.size)
            continue;
        next_item(&list);
        write_datatype(file, carried);
        listed++;
    }
    close_list(&list, "],");
    fprintf(file, "\n  \"datatypes_exact\": %s", usages->trimmed ? "false" : "true");
}

static void write_heading(FILE *file, const struct job *job)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    PMPI_Get_library_version(library, &length);
    library[strcspn(library, "\n")] = '\0';
    fprintf(file, "\n  \"format\": \"dataloop-size-report\",\n  \"version\": %d,\n  ",
            FORMAT_VERSION);
    write_text(file, "program", program_invocation_short_name);
    fputs(",\n  ", file);
    write_text(file, "mpi", library);
    fprintf(file, ",\n  \"ranks\": %d,\n  \"complete\": %s,", job->ranks,
            job->complete ? "true" : "false");
}

void json_write_report(FILE *file, const struct job *job)
{
    fputc('{', file);
    write_heading(file, job);
    write_functions(file, job->ledger->tallies);
    write_per_rank(file, job);
    write_matrix(file, job);
    write_pairs(file, job);
    write_datatypes(file, &job->ledger->usages);
    fputs("\n}\n", file);
}
