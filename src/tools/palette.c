#include "palette.h"

unsigned colour_at(double level)
{
    static const unsigned stops[] = {0xf7e07a, 0x8fd08a, 0x35a5a5, 0x2a6f97, 0x2d2a6e};
    enum { SPANS = sizeof stops / sizeof *stops - 1 };
    int span = level < 1 ? (int)(level * SPANS) : SPANS - 1;
    double mix = level * SPANS - span;
    unsigned colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= (unsigned)((stops[span] >> shift & 0xff) * (1 - mix) +
                             (stops[span + 1] >> shift & 0xff) * mix)
                  << shift;
    return colour;
}

unsigned ink_at(double level)
{
    return level < 0.6 ? 0x000000 : 0xffffff;
}

void draw_scale(FILE *out, int x, int y, const char *light, const char *dark)
{
    enum { STEPS = 24, STEP = SCALE_WIDTH / STEPS };
    for (int i = 0; i < STEPS; i++)
        fprintf(out, "<rect x='%d' y='%d' width='%d' height='10' fill='#%06x'/>\n", x + i * STEP, y,
                STEP, colour_at(i / (STEPS - 1.0)));
    fprintf(out, "<text x='%d' y='%d'>%s</text><text x='%d' y='%d' text-anchor='end'>%s</text>\n",
            x, y + 24, light, x + SCALE_WIDTH, y + 24, dark);
}
