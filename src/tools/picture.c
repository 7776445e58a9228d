/* Chooses the shape and scale of a type's picture, and fills in its cells. */
#include "picture.h"

#include "command.h"
#include "tally.h"
#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_COLUMNS = 64, MAX_ROWS = 32, MAX_NUMBERED_COLUMNS = 16, MAX_NUMBERED_CELLS = 256 };
enum { MAX_LINEAR_CELLS = 1024, MAX_PANELS = 8, MAX_PANEL_SIDE = 16 };

__attribute__((format(printf, 2, 3))) static void caption(struct picture *p, const char *format,
                                                          ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->captions[p->caption_count++], LABEL_ROOM, format, arguments);
    va_end(arguments);
}

static int64_t divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

static struct picture_axis make_axis(int64_t start, int64_t units, int64_t scale)
{
    return (struct picture_axis){(int)divide_up(units, scale), start, scale, units};
}

static void add_marker(struct picture *p, const char *name, int64_t offset)
{
    int64_t place = offset - p->rows.start;
    int row = (int)MIN(place / p->rows.scale, p->rows.steps - 1);
    double column = (double)(place - row * p->rows.scale) / (double)p->columns.scale;
    p->markers[p->marker_count++] = (struct marker){name, offset, row, column};
}

/* Memory from the lowest bound to the highest, wrapped into rows. */
static bool make_linear(const dloop_type *type, struct picture *p)
{
    int64_t lb = dloop_type_lb(type), ub = upper_bound(type), low = MIN(lb, ub), high = MAX(lb, ub);
    int64_t span, scale;
    if (dloop_type_size(type) > 0) {
        low = MIN(low, dloop_type_true_lb(type));
        high = MAX(high, true_upper_bound(type));
    }
    if (__builtin_sub_overflow(high, low, &span))
        return complain("the bounds and the data lie too far apart to be drawn");
    if (!find_unit(type, &scale))
        return false;
    span = MAX(span, 1);
    while (divide_up(span, scale) > MAX_LINEAR_CELLS)
        scale *= 2;
    struct picture_axis all = make_axis(low, span, scale);
    p->cell_count = all.steps;
    p->numbered = all.steps <= MAX_NUMBERED_CELLS;
    int width = MIN(all.steps, p->numbered ? MAX_NUMBERED_COLUMNS : MAX_COLUMNS);
    p->panels = make_axis(0, 1, 1);
    p->rows = make_axis(low, span, width * scale);
    p->columns = make_axis(0, width * scale, scale);
    add_marker(p, "lb", lb);
    add_marker(p, "ub", ub);
    caption(p, "A cell is %" PRId64 " byte%s; rows begin at the offsets on the left.", scale,
            plural(scale));
    if (is_sampled(type))
        caption(p, "Drawn from a sample, which can miss overlap and stray bytes.");
    return tally(type, &all, p->cells);
}

/* The arguments of a subarray or darray. */
struct array {
    bool distributed;
    int64_t rank, dimensions;
    const int64_t *lists; /* sizes first, then the other lists of one value a dimension */
    dloop_order order;
};

static struct array array_of(const dloop_type *type)
{
    dloop_contents made = dloop_type_contents(type);
    bool distributed = made.combiner == DLOOP_COMBINER_DARRAY;
    const int64_t *dimensions = made.integers + (distributed ? 2 : 0);
    return (struct array){distributed, distributed ? made.integers[1] : 0, *dimensions,
                          dimensions + 1, (dloop_order)made.integers[made.integer_count - 1]};
}

/* The same selection along n of the dimensions only, from an array of bytes. */
static int project(const struct array *a, int64_t from, int64_t n, dloop_type **out)
{
    const dloop_type *byte = dloop_type_basic(DLOOP_BYTE);
    const int64_t *lists = a->lists + from, d = a->dimensions;
    if (n == 0)
        return dloop_type_dup(byte, out);
    if (!a->distributed)
        return dloop_type_subarray(n, lists, lists + d, lists + 2 * d, a->order, byte, out);
    int64_t rank = a->rank, size = 1; /* process grids are in C order, whatever the array's */
    for (int64_t i = d - 1; i >= from + n; i--)
        rank /= a->lists[3 * d + i];
    for (int64_t i = 0; i < n; i++)
        size *= lists[3 * d + i];
    return dloop_type_darray(size, rank % size, n, lists, lists + d, lists + 2 * d, lists + 3 * d,
                             a->order, byte, out);
}

/* Tallies n dimensions, after skipping those that run faster. */
static bool tally_axis(const struct array *a, int64_t skip, int64_t n, int max_steps,
                       struct picture_axis *axis, struct cell cells[])
{
    dloop_type *line = NULL;
    if (!succeeded(
            project(a, a->order == DLOOP_ORDER_C ? a->dimensions - skip - n : skip, n, &line)))
        return false;
    int64_t units = dloop_type_extent(line);
    *axis = make_axis(0, units, divide_up(units, max_steps));
    bool done = tally(line, axis, cells);
    dloop_type_free(line);
    return done;
}

static void caption_grid(const struct array *a, struct picture *p)
{
    bool c_order = a->order == DLOOP_ORDER_C;
    caption(p, "Across: the %s dimension, %" PRId64 " long. Down: the %s, %" PRId64 " long.",
            c_order ? "last" : "first", p->columns.units, c_order ? "one before" : "second",
            p->rows.units);
    if (p->panels.scale > 1 || p->rows.scale > 1 || p->columns.scale > 1)
        caption(p, "A cell is %" PRId64 " element%s across and %" PRId64 " down.", p->columns.scale,
                plural(p->columns.scale), p->rows.scale);
}

/* An array's selection is the product of one along each axis, so it is drawn without listing it. */
static bool make_grid(const struct array *a, struct picture *p)
{
    struct cell across[MAX_COLUMNS] = {0}, down[MAX_ROWS] = {0}, deep[MAX_PANELS] = {0};
    if (!tally_axis(a, 2, a->dimensions - 2, MAX_PANELS, &p->panels, deep))
        return false;
    bool flat = p->panels.steps == 1;
    if (!tally_axis(a, 1, 1, flat ? MAX_ROWS : MAX_PANEL_SIDE, &p->rows, down) ||
        !tally_axis(a, 0, 1, flat ? MAX_COLUMNS : MAX_PANEL_SIDE, &p->columns, across))
        return false;
    for (int panel = 0; panel < p->panels.steps; panel++)
        for (int row = 0; row < p->rows.steps; row++)
            for (int column = 0; column < p->columns.steps; column++) {
                struct cell *cell = &p->cells[p->cell_count];
                cell->fill = MIN(MIN(deep[panel].fill, down[row].fill), across[column].fill);
                cell->first = p->cell_count++; /* arrays are packed in the order of memory */
            }
    p->is_grid = true;
    p->numbered = p->cell_count <= MAX_NUMBERED_CELLS && p->columns.steps <= MAX_NUMBERED_COLUMNS;
    caption_grid(a, p);
    return true;
}

static void number_cells(struct picture *p)
{
    const struct cell *end = p->cells + p->cell_count;
    for (struct cell *cell = p->cells; cell < end; cell++) {
        p->taken += cell->fill != FILL_NONE;
        for (const struct cell *other = p->cells; other < end; other++)
            cell->number += other->fill != FILL_NONE && other->first < cell->first;
    }
}

bool make_picture(const dloop_type *type, struct picture *p)
{
    struct array array = {0};
    if (is_array(type) && dloop_type_size(type) > 0)
        array = array_of(type);
    dloop_type_print(type, p->captions[p->caption_count++], LABEL_ROOM);
    caption(p, "size %" PRId64 ", lb %" PRId64 ", ub %" PRId64, dloop_type_size(type),
            dloop_type_lb(type), upper_bound(type));
    if (!(array.dimensions > 1 ? make_grid(&array, p) : make_linear(type, p)))
        return false;
    number_cells(p);
    return true;
}

const struct cell *cell_at(const struct picture *p, int panel, int row, int column)
{
    int index = (panel * p->rows.steps + row) * p->columns.steps + column;
    return index < p->cell_count ? &p->cells[index] : NULL;
}

double cell_order(const struct picture *p, const struct cell *cell)
{
    return (double)cell->number / MAX(p->taken - 1, 1);
}

int64_t step_start(const struct picture_axis *axis, int step)
{
    return axis->start + step * axis->scale;
}

bool has_fill(const struct picture *p, enum fill fill)
{
    for (int i = 0; i < p->cell_count; i++)
        if (p->cells[i].fill == fill)
            return true;
    return false;
}

int row_label_length(const struct picture *p)
{
    int first = snprintf(NULL, 0, "%" PRId64, p->rows.start);
    int last = snprintf(NULL, 0, "%" PRId64, step_start(&p->rows, p->rows.steps - 1));
    return MAX(first, last);
}

void name_panel(const struct picture *p, int panel, char name[LABEL_ROOM])
{
    int64_t first = step_start(&p->panels, panel);
    int64_t count = MIN(p->panels.scale, p->panels.units - first);
    if (count > 1)
        snprintf(name, LABEL_ROOM, "planes %" PRId64 "-%" PRId64, first, first + count - 1);
    else if (p->panels.units > 1)
        snprintf(name, LABEL_ROOM, "plane %" PRId64, first);
    else
        name[0] = '\0';
}
