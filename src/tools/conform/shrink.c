/* Simplifies a failing type step by step. Each step takes away a node, a block or a dimension, or
 * moves a number or a predefined type down a fixed order, so the search ends. */
#include "arguments.h"
#include "checks/trial.h"
#include "types.h"

#include <ctype.h>

struct search {
    type_test *holds;
    void *context;
    unsigned forbidden; /* traits that would lead to another fault */
    dloop_type *found;
};

/* The way from a subtype up to the root, whose own site has no parent. */
struct site {
    struct search *search;
    const struct site *up;
    const dloop_contents *parent;
    int64_t member;
};

static bool try_call(const struct site *site, const dloop_contents *call);

static void *copy_of(const void *items, int64_t count, size_t size)
{
    void *copy = zeroed(count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

/* Tests the whole type with this subtype at the site. */
static bool try_type(const struct site *site, const dloop_type *type)
{
    struct search *search = site->search;
    if (!site->parent) {
        if (traits_of(type) & search->forbidden || !search->holds(search->context, type))
            return false;
        search->found = dloop_type_retain(type);
        return true;
    }
    dloop_contents call = *site->parent;
    const dloop_type **types = copy_of(call.types, call.type_count, sizeof(const dloop_type *));
    types[site->member] = type;
    call.types = types;
    bool found = try_call(site->up, &call);
    free(types);
    return found;
}

static bool try_call(const struct site *site, const dloop_contents *call)
{
    dloop_type *type = NULL;
    bool found = dloop_type_create(call, &type) == DLOOP_OK && try_type(site, type);
    dloop_type_free(type);
    return found;
}

static bool look_alike(const dloop_type *a, const dloop_type *b)
{
    int64_t external[2];
    dloop_pack_external32_size(a, 1, &external[0]);
    dloop_pack_external32_size(b, 1, &external[1]);
    return dloop_type_size(a) == dloop_type_size(b) &&
           dloop_type_alignment(a) == dloop_type_alignment(b) && external[0] == external[1];
}

/* char, int and double come first. After them, the first predefined type of the same shape. */
static bool try_basics(const struct site *site, const dloop_type *type, bool named)
{
    static const dloop_basic plain[] = {DLOOP_CHAR, DLOOP_INT, DLOOP_DOUBLE};
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++) {
        if (type == dloop_type_basic(plain[i]))
            return false;
        if (try_type(site, dloop_type_basic(plain[i])))
            return true;
    }
    for (dloop_basic basic = DLOOP_CHAR; named && basic < dloop_type_single_basic(type); basic++)
        if (look_alike(dloop_type_basic(basic), type) && try_type(site, dloop_type_basic(basic)))
            return true;
    return false;
}

/* Leaves out `gone` blocks or dimensions, from the first one on. */
static bool try_without(const struct site *site, dloop_contents call, int64_t first, int64_t gone)
{
    int64_t n = array_length(&call), *integers = zeroed(call.integer_count, sizeof(int64_t)),
            kept = 0;
    const int64_t *next = call.integers;
    for (const char *letter = constructors[call.combiner].arguments; *letter; letter++)
        for (int64_t i = 0; i < (isupper(*letter) ? n : 1); i++, next++)
            if (islower(*letter) || i < first || i >= first + gone)
                integers[kept++] = *letter == 'n' ? n - gone : *next;
    const dloop_type **types = copy_of(call.types, call.type_count, sizeof(const dloop_type *));
    if (call.combiner == DLOOP_COMBINER_STRUCT) {
        call.type_count -= gone;
        for (int64_t i = first; i < call.type_count; i++)
            types[i] = types[i + gone];
    }
    bool found =
        try_call(site, &(dloop_contents){call.combiner, kept, call.type_count, integers, types});
    free(integers);
    free(types);
    return found;
}

static bool try_shorter(const struct site *site, const dloop_contents *call)
{
    int64_t n = array_length(call);
    for (int64_t gone = (n + 1) / 2; gone > 0; gone /= 2)
        for (int64_t first = 0; first + gone <= n; first += gone)
            if (try_without(site, *call, first, gone))
                return true;
    return false;
}

/* Nearer to zero, or as near and positive. */
static bool is_simpler(int64_t a, int64_t b)
{
    return b > 0 ? a >= 0 && a < b : a > b && a + b <= 0;
}

static bool try_numbers(const struct site *site, dloop_contents call)
{
    int64_t *integers = copy_of(call.integers, call.integer_count, sizeof(int64_t));
    bool found = false;
    call.integers = integers;
    for (int64_t i = 0; i < call.integer_count && !found; i++) {
        int64_t value = integers[i], sign = value < 0 ? -1 : 1;
        int64_t tries[] = {0,
                           1,
                           -1,
                           2,
                           value == INT64_MIN ? 0 : -value,
                           value / 2,
                           value - 8 * sign,
                           value - 4 * sign,
                           value - sign};
        for (size_t k = 0; k < sizeof tries / sizeof *tries && !found; k++) {
            integers[i] = tries[k];
            found = is_simpler(tries[k], value) && try_call(site, &call);
        }
        integers[i] = value;
    }
    free(integers);
    return found;
}

static bool try_simpler(const struct site *site, const dloop_type *type)
{
    dloop_contents call = dloop_type_contents(type);
    if (call.combiner == DLOOP_COMBINER_NAMED)
        return try_basics(site, type, true);
    for (int64_t i = 0; i < call.type_count; i++)
        if (try_type(site, call.types[i]))
            return true;
    if (try_basics(site, type, false) || try_shorter(site, &call))
        return true;
    for (int64_t i = 0; i < call.type_count; i++)
        if (try_simpler(&(struct site){site->search, site, &call, i}, call.types[i]))
            return true;
    if (try_numbers(site, call))
        return true;
    if (call.combiner != DLOOP_COMBINER_HVECTOR)
        return false;
    call.combiner = DLOOP_COMBINER_VECTOR;
    return try_call(site, &call);
}

void shrink(dloop_type **type, type_test *holds, void *context)
{
    struct search search = {holds, context, 0, NULL};
    for (;;) {
        search.forbidden = ~traits_of(*type) & (1 << EMPTY | 1 << UNALIGNED);
        if (!try_simpler(&(struct site){.search = &search}, *type))
            return;
        dloop_type_free(*type);
        *type = search.found;
    }
}
