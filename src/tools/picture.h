/* A type as cells to be drawn: panels of rows of columns. */
#ifndef TOOLS_PICTURE_H
#define TOOLS_PICTURE_H

#include "dataloop.h"

#include <stdio.h>

enum { MAX_CELLS = 2048, MAX_CAPTIONS = 4, LABEL_ROOM = 96 };
enum fill { FILL_NONE, FILL_PART, FILL_WHOLE, FILL_OVERLAP };

struct cell {
    int64_t first; /* the position in the packed stream where the cell first occurs */
    int number;    /* its place in that order, among the cells that are taken */
    enum fill fill;
};

struct marker {
    const char *name;
    int64_t offset;
    int row;
    double column;
};

/* Each step along an axis stands for scale units, counted from start. */
struct picture_axis {
    int steps;
    int64_t start, scale, units;
};

struct picture {
    struct picture_axis panels, rows, columns;
    bool is_grid;  /* of an array's elements; otherwise the rows continue each other */
    bool numbered; /* there is room to write each cell's number */
    int cell_count, taken;
    struct cell cells[MAX_CELLS];
    int marker_count, caption_count;
    struct marker markers[2];
    char captions[MAX_CAPTIONS][LABEL_ROOM];
};

/* Fills a zeroed picture. False after a complaint. */
bool make_picture(const dloop_type *type, struct picture *picture);

/* NULL past the end of a short last row. */
const struct cell *cell_at(const struct picture *picture, int panel, int row, int column);

/* How early a cell is packed, from 0 to 1. */
double cell_order(const struct picture *picture, const struct cell *cell);

/* The offset or index at which a step begins. */
int64_t step_start(const struct picture_axis *axis, int step);

bool has_fill(const struct picture *picture, enum fill fill);

/* The characters in the longest label of a row. */
int row_label_length(const struct picture *picture);

/* Such as "planes 4-7"; empty if the picture has no planes. */
void name_panel(const struct picture *picture, int panel, char name[LABEL_ROOM]);

void draw_in_terminal(const struct picture *picture, bool colour, FILE *out);
void draw_in_svg(const struct picture *picture, FILE *out);

#endif
