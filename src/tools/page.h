/* Headings, notes and tables, written once for both the terminal and HTML. All text is escaped. */
#ifndef TOOLS_PAGE_H
#define TOOLS_PAGE_H

#include <stdbool.h>
#include <stdio.h>

/* As in printf, a negative width aligns left. A list of columns ends with a NULL title. */
struct column {
    const char *title;
    int width;
};

struct page {
    FILE *out;
    bool html;
    const struct column *columns, *column; /* of the open table, and of its next cell */
    int spaces;                            /* owed to the terminal if more follows in this line */
};

#define FORMATTED __attribute__((format(printf, 2, 3)))

void page_begin(struct page *page, const char *format, ...) FORMATTED;
void page_heading(struct page *page, const char *format, ...) FORMATTED;
void page_note(struct page *page, const char *format, ...) FORMATTED;
void page_end(struct page *page);

/* Cells fill a table row by row. A bar is a cell that shows a share from 0 to 1. */
void table_begin(struct page *page, const struct column columns[]);
void table_cell(struct page *page, const char *format, ...) FORMATTED;
void table_bar(struct page *page, double share);
void table_end(struct page *page);

#endif
