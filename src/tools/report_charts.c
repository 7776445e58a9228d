#include "report_charts.h"

#include "palette.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

enum { MAX_MAP_GROUPS = 100, MAX_LOAD_GROUPS = 200, MAX_TICKS = 5 };
enum { LEFT = 70, TOP = 44, MAP_SIDE = 300, LOADS_WIDTH = 800, LOADS_HEIGHT = 140 };

struct axis {
    int64_t ranks, per_group;
    int groups;
    double step; /* pixels for a group */
};

static struct axis make_axis(int64_t ranks, int max_groups, int pixels)
{
    int64_t per_group = howmany(ranks, max_groups);
    int groups = (int)howmany(ranks, per_group);
    return (struct axis){ranks, per_group, groups, (double)pixels / groups};
}

static void name_group(const struct axis *axis, int group, FILE *out)
{
    int64_t first = group * axis->per_group, last = MIN(first + axis->per_group, axis->ranks) - 1;
    fprintf(out, "rank%s %" PRId64, plural(last - first + 1), first);
    if (last > first)
        fprintf(out, "-%" PRId64, last);
}

/* Labels some groups with their first rank, from x and y on, across or down. */
static void draw_ticks(const struct axis *axis, int x, int y, bool across, FILE *out)
{
    for (int group = 0; group < axis->groups; group += howmany(axis->groups, MAX_TICKS)) {
        double along = (group + 0.5) * axis->step;
        fprintf(out, "<text x='%.1f' y='%.1f' text-anchor='%s'>%" PRId64 "</text>\n",
                across ? x + along : x, across ? y : y + along + 4, across ? "middle" : "end",
                group * axis->per_group);
    }
}

static void begin_chart(int width, int height, FILE *out)
{
    fprintf(out, "<svg width='%d' height='%d' viewBox='0 0 %d %d' role='img'>\n", width, height,
            width, height);
}

struct heat {
    double bytes[MAX_MAP_GROUPS * MAX_MAP_GROUPS], least, most;
};

static void add_up(const struct flows *layer, const struct axis *axis, struct heat *heat)
{
    for (size_t i = 0; i < layer->count; i++) {
        const struct flow *f = &layer->list[i];
        if (f->source != OUTSIDE && f->destination != OUTSIDE)
            heat->bytes[f->source / axis->per_group * axis->groups +
                        f->destination / axis->per_group] += f->bytes;
    }
    for (int i = 0; i < axis->groups * axis->groups; i++) {
        if (heat->bytes[i] > 0 && (heat->least == 0 || heat->bytes[i] < heat->least))
            heat->least = heat->bytes[i];
        heat->most = MAX(heat->most, heat->bytes[i]);
    }
}

static void draw_spot(const struct heat *heat, const struct axis *axis, int spot, FILE *out)
{
    int row = spot / axis->groups, column = spot % axis->groups;
    double bytes = heat->bytes[spot], x = LEFT + column * axis->step, y = TOP + row * axis->step;
    double level =
        bytes < heat->most ? log(bytes / heat->least) / log(heat->most / heat->least) : 1;
    fprintf(out, "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f' fill='#%06x'><title>", x, y,
            axis->step, axis->step, colour_at(level));
    name_group(axis, row, out);
    fputs(" to ", out);
    name_group(axis, column, out);
    fprintf(out, ": %s</title></rect>\n", bytes_figure(bytes).text);
    if (axis->step >= 60)
        fprintf(out, "<text x='%.1f' y='%.1f' text-anchor='middle' fill='#%06x'>%s</text>\n",
                x + axis->step / 2, y + axis->step / 2 + 4, ink_at(level),
                bytes_figure(bytes).text);
}

static void draw_heat_map(const struct report *report, enum layer layer, FILE *out)
{
    struct axis axis = make_axis(report->ranks, MAX_MAP_GROUPS, MAP_SIDE);
    struct heat heat = {0};
    add_up(&report->layers[layer], &axis, &heat);
    if (heat.most == 0)
        return;
    begin_chart(LEFT + MAP_SIDE + 6, TOP + MAP_SIDE + SCALE_HEIGHT + 16, out);
    fprintf(out, "<text x='%d' y='18'><tspan font-weight='bold'>%s</tspan>, to rank</text>\n", LEFT,
            layer_names[layer]);
    fprintf(out,
            "<text transform='translate(16 %d) rotate(-90)' text-anchor='middle'>from rank"
            "</text>\n",
            TOP + MAP_SIDE / 2);
    draw_ticks(&axis, LEFT, TOP - 6, true, out);
    draw_ticks(&axis, LEFT - 6, TOP, false, out);
    fprintf(out, "<g shape-rendering='crispEdges'><path d='M%d %dh%dv%dH%dz' fill='#f3f5f8'/>\n",
            LEFT, TOP, MAP_SIDE, MAP_SIDE, LEFT);
    for (int spot = 0; spot < axis.groups * axis.groups; spot++)
        if (heat.bytes[spot] > 0)
            draw_spot(&heat, &axis, spot, out);
    draw_scale(out, LEFT, TOP + MAP_SIDE + 10,
               heat.least < heat.most ? bytes_figure(heat.least).text : "",
               bytes_figure(heat.most).text);
    fputs("</g></svg>\n", out);
}

void draw_heat_maps(const struct report *report, FILE *out)
{
    int64_t per_group = howmany(report->ranks, MAX_MAP_GROUPS);
    fputs("<p>Each map has a logarithmic scale of its own. Point at a spot for its figure.", out);
    if (per_group > 1)
        fprintf(out, " A spot adds up %" PRId64 " ranks each way.", per_group);
    fputs("</p>\n", out);
    for (int layer = 0; layer < LAYERS; layer++)
        draw_heat_map(report, layer, out);
}

/* A group's bar is dark up to its lightest rank, and light up to its heaviest. */
static void draw_load(const struct report *report, const struct axis *axis, int group, double most,
                      FILE *out)
{
    int64_t first = group * axis->per_group;
    double high = report->loads[first], low = high;
    for (int64_t rank = first; rank < MIN(first + axis->per_group, axis->ranks); rank++) {
        high = MAX(high, report->loads[rank]);
        low = MIN(low, report->loads[rank]);
    }
    fputs("<g><title>", out);
    name_group(axis, group, out);
    fprintf(out, ": %s%s</title>", high > low ? "up to " : "", bytes_figure(high).text);
    for (int dark = 0; dark < 2; dark++) {
        double height = (dark ? low : high) / most * LOADS_HEIGHT;
        fprintf(out, "<rect x='%.2f' y='%.1f' width='%.2f' height='%.1f' fill='#%06x'/>",
                LEFT + (group + 0.1) * axis->step, TOP + LOADS_HEIGHT - height, 0.8 * axis->step,
                height, colour_at(dark ? 0.75 : 0.25));
    }
    fputs("</g>\n", out);
}

void draw_loads(const struct report *report, double mean, double most, FILE *out)
{
    struct axis axis = make_axis(report->ranks, MAX_LOAD_GROUPS, LOADS_WIDTH);
    double mean_y = TOP + LOADS_HEIGHT * (1 - mean / most);
    begin_chart(LEFT + LOADS_WIDTH + 44, TOP + LOADS_HEIGHT + 28, out);
    fprintf(out, "<text x='%d' y='28'><tspan font-weight='bold'>load by rank</tspan>", LEFT);
    if (axis.per_group > 1)
        fprintf(out, ": each bar shows the lightest and the heaviest of %" PRId64, axis.per_group);
    fprintf(out, "</text>\n<g text-anchor='end'><text x='%d' y='%d'>%s</text>", LEFT - 6, TOP + 8,
            bytes_figure(most).text);
    fprintf(out, "<text x='%d' y='%d'>0</text></g>\n", LEFT - 6, TOP + LOADS_HEIGHT);
    for (int group = 0; group < axis.groups; group++)
        draw_load(report, &axis, group, most, out);
    fprintf(out, "<path d='M%d %.1fh%d' stroke='#c2410c' stroke-dasharray='5 3'/>", LEFT, mean_y,
            LOADS_WIDTH);
    fprintf(out, "<text x='%d' y='%.1f' fill='#c2410c'>mean</text>\n", LEFT + LOADS_WIDTH + 4,
            mean_y + 4);
    draw_ticks(&axis, LEFT, TOP + LOADS_HEIGHT + 16, true, out);
    fputs("</svg>\n", out);
}
