/* The sections of a report. */
#include "page.h"
#include "report_charts.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

enum { TOP_ROWS = 10, FUNCTION_HISTOGRAMS = 4, SHORT_RUN_BYTES = 64 };

static void bytes_cell(struct page *page, double bytes)
{
    table_cell(page, "%s", bytes_figure(bytes).text);
}

static void print_summary(const struct report *r, struct page *page)
{
    double calls = 0, bytes[DIRECTIONS] = {0};
    for (const struct function *f = r->functions; f < r->functions + r->function_count; f++) {
        calls += (double)f->calls;
        bytes[OUT] += (double)f->bytes[OUT];
        bytes[IN] += (double)f->bytes[IN];
    }
    page_begin(page, "%s on %" PRId64 " rank%s", r->program, r->ranks, plural(r->ranks));
    page_note(page, "%s", r->mpi);
    page_note(page, "%.0f calls moved %s out and %s in.", calls, bytes_figure(bytes[OUT]).text,
              bytes_figure(bytes[IN]).text);
    if (!r->complete)
        page_note(page, "Warning: figures are missing, since a rank had no memory to count in.");
}

static void print_function_notes(const struct function *f, struct page *page)
{
    if (f->packed)
        page_note(page, "%s packed %" PRId64 " bytes, which is not traffic.", f->name, f->packed);
    if (f->unpacked)
        page_note(page, "%s unpacked %" PRId64 " bytes, which is not traffic.", f->name,
                  f->unpacked);
    if (f->unknown)
        page_note(page, "%s: %" PRId64 " operation%s without a status could not be counted.",
                  f->name, f->unknown, plural(f->unknown));
    if (f->upper_bound)
        page_note(page, "%s: the bytes in of %" PRId64 " operation%s may be too high.", f->name,
                  f->upper_bound, plural(f->upper_bound));
}

static void print_functions(const struct report *r, struct page *page)
{
    const struct function *end = r->functions + r->function_count;
    bool timed = false;
    for (const struct function *f = r->functions; f < end; f++)
        timed |= f->nanoseconds > 0;
    const struct column columns[] = {{"function", -26},
                                     {"calls", 11},
                                     {"bytes out", 15},
                                     {"bytes in", 15},
                                     {"", -8},
                                     {timed ? "time" : NULL, 9},
                                     {0}};
    page_heading(page, "Functions, summed over ranks");
    table_begin(page, columns);
    for (const struct function *f = r->functions; f < end; f++) {
        table_cell(page, "%s", f->name);
        table_cell(page, "%" PRId64, f->calls);
        table_cell(page, "%" PRId64, f->bytes[OUT]);
        table_cell(page, "%" PRId64, f->bytes[IN]);
        table_bar(page, traffic_of(f) / MAX(traffic_of(r->functions), 1));
        if (timed)
            table_cell(page, "%s", seconds_figure((double)f->nanoseconds / 1e9).text);
    }
    table_end(page);
    for (const struct function *f = r->functions; f < end; f++)
        print_function_notes(f, page);
}

static void print_histogram(const struct histogram *h, const char *subject, struct page *page)
{
    static const struct column columns[] = {{"from", 9}, {"below", 9},        {"messages out", 12},
                                            {"", -12},   {"messages in", 12}, {"", -12},
                                            {0}};
    double most = 0;
    for (int i = 0; i < SIZE_CLASSES; i++)
        most = MAX(most, MAX(h->operations[OUT][i], h->operations[IN][i]));
    if (most == 0)
        return;
    page_heading(page, "Message sizes of %s", subject);
    table_begin(page, columns);
    for (int i = 0; i < SIZE_CLASSES; i++) {
        if (h->operations[OUT][i] + h->operations[IN][i] == 0)
            continue;
        bytes_cell(page, floor(ldexp(1, i - 1)));
        bytes_cell(page, ldexp(1, i));
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            table_cell(page, "%.0f", h->operations[direction][i]);
            table_bar(page, h->operations[direction][i] / most);
        }
    }
    table_end(page);
}

static void print_all_sizes(const struct report *r, struct page *page)
{
    struct histogram all = {0};
    for (const struct function *f = r->functions; f < r->functions + r->function_count; f++)
        for (int direction = 0; direction < DIRECTIONS; direction++)
            for (int i = 0; i < SIZE_CLASSES; i++)
                all.operations[direction][i] += f->sizes.operations[direction][i];
    print_histogram(&all, "all functions", page);
}

static void print_heaviest_flows(const struct report *r, struct page *page)
{
    static const struct column columns[] = {{"kind", -14}, {"from", 8}, {"to", 8},
                                            {"bytes", 10}, {"", -12},   {0}};
    size_t next[LAYERS] = {0};
    double most = 0;
    table_begin(page, columns);
    for (int row = 0; row < TOP_ROWS; row++) {
        const struct flow *flow = NULL;
        int layer = 0;
        for (int i = 0; i < LAYERS; i++)
            if (next[i] < r->layers[i].count &&
                (!flow || r->layers[i].list[next[i]].bytes > flow->bytes))
                flow = &r->layers[layer = i].list[next[i]];
        if (!flow)
            break;
        next[layer]++;
        most = MAX(most, flow->bytes);
        table_cell(page, "%s", layer_names[layer]);
        table_cell(page, flow->source == OUTSIDE ? "outside" : "%d", flow->source);
        table_cell(page, flow->destination == OUTSIDE ? "outside" : "%d", flow->destination);
        bytes_cell(page, flow->bytes);
        table_bar(page, flow->bytes / most);
    }
    table_end(page);
}

static void print_matrix(const struct report *r, struct page *page)
{
    size_t count = 0;
    for (int layer = 0; layer < LAYERS; layer++)
        count += r->layers[layer].count;
    if (count == 0)
        return;
    page_heading(page, "Between ranks");
    if (page->html)
        draw_heat_maps(r, page->out);
    page_note(page, "The heaviest of %zu flow%s. Reductions, scans and files are in none.", count,
              plural((long long)count));
    print_heaviest_flows(r, page);
}

static void print_pairs(const struct report *r, struct page *page)
{
    static const struct column columns[] = {{"heavy rank", 10},       {"load", 10},
                                            {"light rank", 10},       {"load", 10},
                                            {"move to even out", 16}, {0}};
    if (r->pair_count == 0 || r->pairs[0].bytes == 0)
        return;
    table_begin(page, columns);
    for (const struct pair *p = r->pairs; p < r->pairs + MIN(r->pair_count, TOP_ROWS) && p->bytes;
         p++) {
        table_cell(page, "%" PRId64, p->heavy);
        bytes_cell(page, r->loads[p->heavy]);
        table_cell(page, "%" PRId64, p->light);
        bytes_cell(page, r->loads[p->light]);
        bytes_cell(page, (double)p->bytes);
    }
    table_end(page);
}

static void print_imbalance(const struct report *r, struct page *page)
{
    int64_t heaviest = 0, lightest = 0;
    double sum = 0;
    for (int64_t rank = 0; rank < r->ranks; rank++) {
        sum += r->loads[rank];
        heaviest = r->loads[rank] > r->loads[heaviest] ? rank : heaviest;
        lightest = r->loads[rank] < r->loads[lightest] ? rank : lightest;
    }
    double mean = sum / (double)r->ranks, most = r->loads[heaviest];
    if (sum == 0)
        return;
    page_heading(page, "Imbalance");
    page_note(page, "A rank's load is its bytes out and in. The mean is %s.",
              bytes_figure(mean).text);
    if (heaviest == lightest) {
        page_note(page, "Every rank has the same load.");
        return;
    }
    page_note(page,
              "Rank %" PRId64 " has the most, %.2f times the mean; rank %" PRId64
              " the least, %.2f times.",
              heaviest, most / mean, lightest, r->loads[lightest] / mean);
    if (page->html)
        draw_loads(r, mean, most, page->out);
    print_pairs(r, page);
}

static void print_datatypes(const struct report *r, struct page *page)
{
    static const struct column columns[] = {{"name", -16},
                                            {"carried", 9},
                                            {"packed", 9},
                                            {"size", 9},
                                            {"mean run", 10},
                                            {"expression", -10},
                                            {0}};
    bool any_short = false;
    if (r->datatype_count == 0)
        return;
    page_heading(page, "Derived datatypes");
    table_begin(page, columns);
    for (const struct datatype *d = r->datatypes; d < r->datatypes + r->datatype_count; d++) {
        bool is_short = d->mean_run > 0 && d->mean_run < SHORT_RUN_BYTES;
        any_short |= is_short;
        table_cell(page, "%s", *d->name ? d->name : "(unnamed)");
        bytes_cell(page, (double)d->bytes);
        bytes_cell(page, (double)d->packed);
        bytes_cell(page, (double)d->size);
        table_cell(page, "%s%s", is_short ? "* " : "",
                   d->mean_run > 0 ? bytes_figure(d->mean_run).text : "unknown");
        table_cell(page, "%s", *d->expression ? d->expression : "(unknown)");
    }
    table_end(page);
    if (any_short)
        page_note(page, "* Runs under %d bytes are slow to pack: try 'dataloop bench' on the type.",
                  SHORT_RUN_BYTES);
    if (!r->datatypes_exact)
        page_note(page,
                  "There were too many datatypes to keep, so these figures are lower bounds.");
}

void report_print(const struct report *r, bool html, FILE *out)
{
    struct page page = {.out = out, .html = html};
    print_summary(r, &page);
    print_functions(r, &page);
    print_matrix(r, &page);
    print_imbalance(r, &page);
    print_datatypes(r, &page);
    print_all_sizes(r, &page);
    for (size_t i = 0; html && i < MIN(r->function_count, FUNCTION_HISTOGRAMS); i++)
        print_histogram(&r->functions[i].sizes, r->functions[i].name, &page);
    page_end(&page);
}
