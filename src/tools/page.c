#include "page.h"

#include "text.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT = 2048 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv='Content-Security-Policy'"
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#1c2430;background:#fff;"
    "max-width:77em;margin:2em auto;padding:0 1em}\n"
    "h1{font-size:1.6em;margin-bottom:.2em;overflow-wrap:anywhere}\n"
    "h2{font-size:1.15em;margin:1.8em 0 .4em;border-bottom:1px solid #d5dae1}\n"
    "p{margin:.4em 0;color:#46505e;overflow-wrap:anywhere}\n"
    ".table{overflow-x:auto}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.15em .7em;text-align:right;white-space:nowrap}\n"
    "tr:nth-child(even){background:#f3f5f8}\n"
    ".left{text-align:left}\n"
    "td.left:last-child{white-space:normal;overflow-wrap:anywhere;min-width:10em}\n"
    ".bar{width:10em;height:.75em}\n"
    ".bar div{height:100%;background:#2a6f97}\n"
    "svg{max-width:100%;height:auto;font-size:12px}\n"
    "</style>\n";

/* Cuts long text between characters. */
static void format_text(char text[MAX_TEXT], const char *format, va_list arguments)
{
    if (vsnprintf(text, MAX_TEXT, format, arguments) < MAX_TEXT)
        return;
    char *end = text + MAX_TEXT - sizeof "...";
    while (continues_character(*end))
        end--;
    memcpy(end, "...", sizeof "...");
}

#define FORMAT_TEXT(text, format)                                                                  \
    char text[MAX_TEXT];                                                                           \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    format_text(text, format, arguments);                                                          \
    va_end(arguments)

static void put_element(struct page *page, const char *tag, const char *text)
{
    if (page->html) {
        fprintf(page->out, "<%s>", tag);
        put_markup(page->out, text);
        fprintf(page->out, "</%s>", tag);
    } else {
        put_plain(page->out, text, strlen(text));
    }
    fputc('\n', page->out);
}

void page_begin(struct page *page, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    if (page->html) {
        fputs(HEAD, page->out);
        put_element(page, "title", text);
        fputs("</head><body>\n", page->out);
    }
    put_element(page, "h1", text);
}

void page_heading(struct page *page, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    fputs(page->html ? "" : "\n== ", page->out);
    put_element(page, "h2", text);
}

void page_note(struct page *page, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    put_element(page, "p", text);
}

void page_end(struct page *page)
{
    fputs(page->html ? "</body></html>\n" : "", page->out);
}

static void begin_html_cell(struct page *page, const char *tag)
{
    fprintf(page->out, "%s<%s%s>", page->column == page->columns ? "<tr>" : "", tag,
            page->column->width < 0 ? " class='left'" : "");
}

static void next_cell(struct page *page)
{
    if ((++page->column)->title)
        return;
    page->column = page->columns;
    page->spaces = 0;
    fputc('\n', page->out);
}

static void put_cell(struct page *page, const char *tag, const char *text)
{
    size_t length = strlen(text);
    int width = page->column->width, slack = abs(width) - (int)characters(text, text + length);
    slack = slack < 0 ? 0 : slack;
    if (page->html) {
        begin_html_cell(page, tag);
        put_markup(page->out, text);
    } else if (length == 0) {
        page->spaces += 2 + slack;
    } else {
        fprintf(page->out, "%*s", page->spaces + (width > 0 ? slack : 0), "");
        put_plain(page->out, text, length);
        page->spaces = 2 + (width > 0 ? 0 : slack);
    }
    next_cell(page);
}

void table_begin(struct page *page, const struct column columns[])
{
    page->columns = page->column = columns;
    fputs(page->html ? "<div class='table'><table>\n" : "", page->out);
    for (const struct column *column = columns; column->title; column++)
        put_cell(page, "th", column->title);
}

void table_cell(struct page *page, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    put_cell(page, "td", text);
}

void table_bar(struct page *page, double share)
{
    share = share > 0 ? share : 0; /* also for 0 of 0 */
    if (!page->html) {
        table_cell(page, "%.*s", (int)ceil(share * abs(page->column->width)), "################");
        return;
    }
    begin_html_cell(page, "td");
    fprintf(page->out, "<div class='bar'><div style='width:%.0f%%'></div></div>",
            ceil(100 * share));
    next_cell(page);
}

void table_end(struct page *page)
{
    fputs(page->html ? "</table></div>\n" : "", page->out);
}
