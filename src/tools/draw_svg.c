/* A picture as a standalone SVG image. */
#include "palette.h"
#include "picture.h"
#include "text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum { BORDER = 16, LINE = 18, CHARACTER = 8, PANEL_GAP = 20, MAX_PANELS_WIDTH = 840 };
enum { NUMBERED_SIDE = 28, PLAIN_SIDE = 11, MIN_WIDTH = 560 };

static const char EMPTY[] = "#e9ecf1", ACCENT[] = "#c2410c";

struct sheet {
    const struct picture *picture;
    FILE *out;
    int side, row_height; /* of a cell, and with the room above it for markers */
    int left, top, panel_width, panel_height, across;
};

static void begin_square(FILE *out, int x, int y, int side, int inset)
{
    fprintf(out, "<rect x='%d' y='%d' width='%d' height='%d' ", x + inset, y + inset,
            side - 2 * inset, side - 2 * inset);
}

static void draw_box(FILE *out, int x, int y, int side, enum fill fill, double order)
{
    if (fill <= FILL_PART) {
        begin_square(out, x, y, side, 0);
        fprintf(out, "fill='%s'/>", EMPTY);
    }
    if (fill == FILL_NONE)
        return;
    begin_square(out, x, y, side, fill == FILL_PART ? side / 5 : fill == FILL_OVERLAP);
    if (fill == FILL_OVERLAP)
        fprintf(out, "stroke='%s' stroke-width='2' ", ACCENT);
    fprintf(out, "fill='#%06x'/>", colour_at(order));
}

static void draw_cell(const struct sheet *s, int x, int y, const struct cell *cell)
{
    double order = cell_order(s->picture, cell);
    draw_box(s->out, x, y, s->side - 1, cell->fill, order);
    if (s->picture->numbered && cell->fill != FILL_NONE)
        fprintf(s->out, "<text x='%d' y='%d' text-anchor='middle' fill='#%06x'>%d</text>",
                x + s->side / 2, y + s->side / 2 + 4, ink_at(order), cell->number);
    fputc('\n', s->out);
}

static void draw_labels(const struct sheet *s, int panel, int x, int y)
{
    const struct picture *p = s->picture;
    char name[LABEL_ROOM];
    name_panel(p, panel, name);
    if (*name)
        fprintf(s->out, "<text x='%d' y='%d' font-weight='bold'>%s</text>\n", x, y - LINE - 4,
                name);
    for (int column = 0; p->is_grid && column < p->columns.steps; column += p->numbered ? 2 : 8)
        fprintf(s->out, "<text x='%d' y='%d'>%" PRId64 "</text>\n",
                x + column * s->side + (p->numbered ? CHARACTER : 0), y - 5,
                step_start(&p->columns, column));
    for (int row = 0; panel % s->across == 0 && row < p->rows.steps;
         row += s->row_height < LINE ? 4 : 1)
        fprintf(s->out, "<text x='%d' y='%d' text-anchor='end'>%" PRId64 "</text>\n", x - 8,
                y + row * s->row_height + s->side / 2 + 4, step_start(&p->rows, row));
}

static void draw_panel(const struct sheet *s, int panel)
{
    const struct picture *p = s->picture;
    int x = s->left + panel % s->across * s->panel_width;
    int y = s->top + panel / s->across * s->panel_height;
    draw_labels(s, panel, x, y);
    for (int row = 0; row < p->rows.steps; row++)
        for (int column = 0; column < p->columns.steps && cell_at(p, panel, row, column); column++)
            draw_cell(s, x + column * s->side, y + row * s->row_height,
                      cell_at(p, panel, row, column));
}

/* The first marker is labelled above its row and the second below, so the two never collide. */
static void draw_marker(const struct sheet *s, const struct marker *m, bool above)
{
    double x = s->left + m->column * s->side - 0.5;
    int y = s->top + m->row * s->row_height;
    bool in_right_half = 2 * m->column > s->picture->columns.steps;
    fprintf(s->out, "<path d='M%.1f %dv%d' stroke='%s' stroke-width='2'/>", x, above ? y - 12 : y,
            s->side + 11, ACCENT);
    fprintf(s->out, "<text x='%.1f' y='%d' fill='%s' text-anchor='%s'>%s %" PRId64 "</text>\n",
            in_right_half ? x - 4 : x + 4, above ? y - 3 : y + s->side + 10, ACCENT,
            in_right_half ? "end" : "start", m->name, m->offset);
}

static void draw_key(const struct sheet *s, int y)
{
    static const char *const meanings[] = {
        [FILL_NONE] = "not taken", [FILL_PART] = "partly taken", [FILL_OVERLAP] = "overlap"};
    int x = BORDER + SCALE_WIDTH + PANEL_GAP;
    draw_scale(s->out, BORDER, y, "packed first", "last");
    for (enum fill fill = FILL_NONE; fill <= FILL_OVERLAP; fill++) {
        if (!meanings[fill] || !has_fill(s->picture, fill))
            continue;
        draw_box(s->out, x, y, PLAIN_SIDE - 1, fill, 0.5);
        fprintf(s->out, "<text x='%d' y='%d'>%s</text>\n", x + 16, y + 9, meanings[fill]);
        x += 24 + CHARACTER * (int)strlen(meanings[fill]);
    }
}

static struct sheet lay_out(const struct picture *p, FILE *out)
{
    char longest[LABEL_ROOM];
    name_panel(p, p->panels.steps - 1, longest);
    struct sheet s = {.picture = p, .out = out, .side = p->numbered ? NUMBERED_SIDE : PLAIN_SIDE};
    int heading = *longest ? 2 * LINE : LINE;
    s.row_height = s.side + (p->is_grid ? 0 : 13);
    s.left = BORDER + CHARACTER * (row_label_length(p) + 1);
    s.top = BORDER + p->caption_count * LINE + heading + 4;
    s.panel_width = MAX(p->columns.steps * s.side, CHARACTER * (int)strlen(longest)) + PANEL_GAP;
    s.panel_height = p->rows.steps * s.row_height + heading + 8;
    s.across = MAX(MIN(MAX_PANELS_WIDTH / s.panel_width, p->panels.steps), 1);
    return s;
}

void draw_in_svg(const struct picture *p, FILE *out)
{
    struct sheet s = lay_out(p, out);
    int bands = howmany(p->panels.steps, s.across);
    int key = s.top + (bands - 1) * s.panel_height + p->rows.steps * s.row_height + BORDER;
    int width = MAX(s.left + s.across * s.panel_width, MIN_WIDTH);
    for (int i = 0; i < p->caption_count; i++)
        width = MAX(width, 2 * BORDER + (int)strlen(p->captions[i]) * 29 / 4);
    int height = key + SCALE_HEIGHT + BORDER;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'"
            " font-family='monospace' font-size='12' fill='#1c2430'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n",
            width, height, width, height);
    for (int i = 0; i < p->caption_count; i++) {
        fprintf(out, "<text x='%d' y='%d'%s>", BORDER, BORDER + 10 + i * LINE,
                i ? "" : " font-weight='bold'");
        put_markup(out, p->captions[i]);
        fputs("</text>\n", out);
    }
    for (int panel = 0; panel < p->panels.steps; panel++)
        draw_panel(&s, panel);
    for (int i = 0; i < p->marker_count; i++)
        draw_marker(&s, &p->markers[i], i == 0);
    draw_key(&s, key);
    fputs("</svg>\n", out);
}
