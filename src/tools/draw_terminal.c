/* A picture in plain ASCII. Colour adds nothing that the characters do not say. */
#include "palette.h"
#include "picture.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { LINE_WIDTH = 80, NUMBERED_WIDTH = 4, PANEL_GAP = 2 };

struct screen {
    const struct picture *picture;
    bool colour;
    FILE *out;
    int margin, cell_width, panel_width;
};

/* The nearest of the 6x6x6 colours that every terminal has. */
static unsigned cube_colour(unsigned rgb)
{
    unsigned index = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        unsigned level = rgb >> shift & 0xff;
        index = 6 * index + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
    }
    return 16 + index;
}

static void draw_cell(const struct screen *s, const struct cell *cell)
{
    if (cell->fill == FILL_NONE) {
        fputs(s->picture->numbered ? "  . " : ".", s->out);
        return;
    }
    double order = cell_order(s->picture, cell);
    int tenth = cell->number * 10 / s->picture->taken;
    bool part = cell->fill == FILL_PART, overlap = cell->fill == FILL_OVERLAP;
    if (s->colour)
        fprintf(s->out, "\033[38;5;%u;48;5;%um", cube_colour(ink_at(order)),
                cube_colour(colour_at(order)));
    if (s->picture->numbered)
        fprintf(s->out, "%3d%c", cell->number, overlap ? '#' : part ? '~' : ' ');
    else
        fputc(overlap ? '#' : (part ? 'a' : '0') + tenth, s->out);
    if (s->colour)
        fputs("\033[m", s->out);
}

static void draw_markers(const struct screen *s, int row)
{
    for (int i = 0; i < s->picture->marker_count; i++) {
        const struct marker *m = &s->picture->markers[i];
        if (m->row != row)
            continue;
        char label[32];
        int length = snprintf(label, sizeof label, "%s %" PRId64, m->name, m->offset);
        int x = s->margin + 1 + (int)floor(m->column * s->cell_width);
        if (x + 2 + length <= LINE_WIDTH)
            fprintf(s->out, "%*s^ %s\n", x, "", label);
        else
            fprintf(s->out, "%*s ^\n", x - 1, label);
    }
}

/* Panels from first to before end, side by side. */
static void draw_band(const struct screen *s, int first, int end)
{
    const struct picture *p = s->picture;
    fputc('\n', s->out);
    for (int panel = first; panel < end && p->panels.units > 1; panel++) {
        char name[LABEL_ROOM];
        name_panel(p, panel, name);
        fprintf(s->out, "%*s%-*s%s", panel == first ? s->margin + 1 : PANEL_GAP, "",
                panel + 1 < end ? s->panel_width : 0, name, panel + 1 < end ? "" : "\n");
    }
    for (int row = 0; row < p->rows.steps; row++) {
        fprintf(s->out, "%*" PRId64 " ", s->margin, step_start(&p->rows, row));
        for (int panel = first; panel < end; panel++) {
            if (panel > first)
                fprintf(s->out, "%*s",
                        PANEL_GAP + s->panel_width - p->columns.steps * s->cell_width, "");
            for (int column = 0; column < p->columns.steps && cell_at(p, panel, row, column);
                 column++)
                draw_cell(s, cell_at(p, panel, row, column));
        }
        fputc('\n', s->out);
        draw_markers(s, row);
    }
}

static void draw_key(const struct picture *p, FILE *out)
{
    fputs(p->numbered ? "\nNumbers give the packed order.  . not taken"
                      : "\n0 to 9: packed first to last    . not taken",
          out);
    if (has_fill(p, FILL_PART))
        fputs(p->numbered ? "    ~ partly taken" : "    a to j: partly taken", out);
    fputs(has_fill(p, FILL_OVERLAP) ? "    # overlap\n" : "\n", out);
}

void draw_in_terminal(const struct picture *p, bool colour, FILE *out)
{
    char longest[LABEL_ROOM];
    struct screen s = {p, colour, out, row_label_length(p), p->numbered ? NUMBERED_WIDTH : 1, 0};
    name_panel(p, p->panels.steps - 1, longest);
    s.panel_width = MAX(p->columns.steps * s.cell_width, (int)strlen(longest));
    int across = MAX((LINE_WIDTH - 1 - s.margin + PANEL_GAP) / (s.panel_width + PANEL_GAP), 1);
    for (int i = 0; i < p->caption_count; i++)
        fprintf(out, "%s\n", p->captions[i]);
    for (int first = 0; first < p->panels.steps; first += across)
        draw_band(&s, first, MIN(first + across, p->panels.steps));
    draw_key(p, out);
}
