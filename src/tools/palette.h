/* One scale of colours for all pictures. It darkens steadily, so it needs no colour vision. */
#ifndef TOOLS_PALETTE_H
#define TOOLS_PALETTE_H

#include <stdio.h>

/* 0xRRGGBB for a level from 0 (light) to 1 (dark). */
unsigned colour_at(double level);

/* Black or white, whichever can be read on that colour. */
unsigned ink_at(double level);

enum { SCALE_WIDTH = 192, SCALE_HEIGHT = 28 };

/* Draws the scale in SVG, with a label under each end. */
void draw_scale(FILE *out, int x, int y, const char *light, const char *dark);

#endif
