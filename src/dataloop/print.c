/* From a type to its expression. */
#include "dataloop/build.h"
#include "dataloop/combiner.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct page {
    char *text;
    size_t used, room;
    bool full;
};

static void put(struct page *page, const char *words)
{
    for (; *words && !page->full; words++) {
        page->full = page->used + 1 == page->room;
        if (!page->full)
            page->text[page->used++] = *words;
    }
}

static void put_integer(struct page *page, char argument, int64_t value)
{
    const struct keyword *keyword;
    for (size_t i = 0; (keyword = dloopi_keyword(i)); i++) {
        if (keyword->argument == argument && keyword->value == value) {
            put(page, keyword->word);
            return;
        }
    }
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    put(page, digits);
}

static void put_type(struct page *page, const dloop_type *type, bool markers_matter);

static void put_call(struct page *page, dloop_contents call, bool markers_matter)
{
    const struct combiner_info *info = dloopi_combiner_info(call.combiner);
    int64_t count = 0;
    put(page, info->name);
    put(page, "(");
    for (const char *argument = info->form; *argument && !page->full; argument++) {
        if (*argument == ARGUMENT_COUNT) {
            count = *call.integers++;
            continue;
        }
        put(page, is_list(*argument) ? "[" : "");
        for (int64_t i = 0; i < (is_list(*argument) ? count : 1) && !page->full; i++) {
            put(page, i ? "," : "");
            if (is_type(*argument))
                put_type(page, *call.types++, markers_matter);
            else
                put_integer(page, *argument, *call.integers++);
        }
        put(page, is_list(*argument) ? "]" : "");
        put(page, argument[1] ? "," : ")");
    }
}

static bool sets_markers(dloop_combiner combiner)
{
    return combiner == DLOOP_COMBINER_RESIZED || combiner == DLOOP_COMBINER_SUBARRAY ||
           combiner == DLOOP_COMBINER_DARRAY;
}

/* A twin appears as resized if its bounds are not its original's, or if they are markers that an
 * enclosing type derives its bounds from. */
static void put_type(struct page *page, const dloop_type *type, bool markers_matter)
{
    const dloop_type *original = type->original;
    if (has_own_bounds(type) &&
        (markers_matter || type->lb != original->lb || type->extent != original->extent)) {
        put(page, "resized(");
        put_integer(page, ARGUMENT_NUMBER, type->lb);
        put(page, ",");
        put_integer(page, ARGUMENT_NUMBER, type->extent);
        put(page, ",");
        put_type(page, original, false);
        put(page, ")");
    } else if (type->basic != DLOOP_NO_BASIC) {
        put(page, dloop_basic_name(type->basic));
    } else {
        put_call(page, type->contents, !sets_markers(type->contents.combiner));
    }
}

bool dloop_type_print(const dloop_type *type, char *text, size_t room)
{
    if (!room)
        return false;
    struct page page = {.text = text, .room = room};
    put_type(&page, type, false);
    size_t dots = !page.full ? 0 : page.used < 3 ? page.used : 3;
    memset(text + page.used - dots, '.', dots);
    text[page.used] = '\0';
    return !page.full;
}
