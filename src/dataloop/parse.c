/* From an expression to its type, by recursive descent. Each function pushes what it has read. */
#include "dataloop/build.h"
#include "dataloop/notation.h"
#include "dataloop/operands.h"

#include <stdarg.h>
#include <stdio.h>

struct parser {
    const char *text;
    size_t length;
    struct token token;       /* the next one */
    size_t read;              /* where the one before it ends */
    const char *name, *usage; /* of the innermost call */
    int depth;
    int64_t budget; /* left for generators */
    struct operands operands;
    dloop_parse_error fault;
};

static void advance(struct parser *p)
{
    p->read = p->token.offset + p->token.length;
    dloopi_next_token(p->text, p->length, &p->token);
}

/* Blames the text from an offset to the last token read, or the next token if it begins there. */
__attribute__((format(printf, 4, 5))) static int fail(struct parser *p, int error, size_t offset,
                                                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->fault.message, sizeof p->fault.message, format, arguments);
    va_end(arguments);
    p->fault.offset = offset;
    p->fault.length = offset == p->token.offset ? p->token.length : p->read - offset;
    return error;
}

static int expected(struct parser *p, const char *wanted)
{
    char found[48];
    dloopi_describe_token(&p->token, found, sizeof found);
    if (!p->name)
        return fail(p, DLOOP_ERR_SYNTAX, p->token.offset, "expected %s but found %s", wanted,
                    found);
    return fail(p, DLOOP_ERR_SYNTAX, p->token.offset, "expected %s but found %s in %s(%s)", wanted,
                found, p->name, p->usage);
}

static bool accept(struct parser *p, char sign)
{
    bool found = p->token.kind == TOKEN_SIGN && p->token.number == sign;
    if (found)
        advance(p);
    return found;
}

static int require(struct parser *p, char sign)
{
    return accept(p, sign) ? DLOOP_OK : expected(p, (char[]){'\'', sign, '\'', '\0'});
}

static int read_name(struct parser *p, char argument, const char *wanted, struct name *name)
{
    if (p->token.kind != TOKEN_WORD)
        return expected(p, wanted);
    if (dloopi_find_name(p->token.word, argument, name)) {
        advance(p);
        return DLOOP_OK;
    }
    const char *nearest = dloopi_nearest_name(p->token.word, argument);
    if (!nearest)
        return expected(p, wanted);
    return fail(p, DLOOP_ERR_SYNTAX, p->token.offset,
                "expected %s but found '%s'; did you mean '%s'?", wanted, p->token.word, nearest);
}

static int read_number(struct parser *p, int64_t *value)
{
    if (p->token.kind == TOKEN_HUGE_NUMBER)
        return fail(p, DLOOP_ERR_OVERFLOW, p->token.offset, "the number does not fit in 64 bits");
    if (p->token.kind != TOKEN_NUMBER)
        return expected(p, "a number");
    *value = p->token.number;
    advance(p);
    return DLOOP_OK;
}

static int parse_integer(struct parser *p, char argument)
{
    struct name name = {0};
    int error;
    if (argument == ARGUMENT_ORDER)
        error = read_name(p, argument, "c or fortran", &name);
    else if (argument == ARGUMENT_DISTRIBUTIONS)
        error = read_name(p, argument, "block, cyclic or none", &name);
    else if (argument == ARGUMENT_DARGS && p->token.kind == TOKEN_WORD)
        error = read_name(p, argument, "a number or default", &name);
    else
        error = read_number(p, &name.value);
    return error ? error : dloopi_push_integer(&p->operands, name.value);
}

static int read_generator_arguments(struct parser *p, bool seeded, int64_t arguments[4])
{
    int error = DLOOP_OK;
    for (int i = 0; i < 3 && !error; i++)
        if (!(error = require(p, i ? ',' : '(')))
            error = read_number(p, &arguments[i]);
    if (!error && seeded && accept(p, ','))
        error = read_number(p, &arguments[3]);
    return error ? error : require(p, ')');
}

static int parse_generator(struct parser *p)
{
    static const char *const usages[] = {[GENERATE_STEPS] = "n, first, step",
                                         [GENERATE_BETWEEN] = "n, low, high, seed",
                                         [GENERATE_SHUFFLED] = "n, pool, scale, seed",
                                         [GENERATE_SORTED] = "n, pool, scale, seed"};
    size_t offset = p->token.offset;
    int64_t arguments[4] = {[3] = 1};
    struct name name = {0};
    const char *why;
    int error = read_name(p, ARGUMENT_NUMBERS, "a list", &name);
    if (error)
        return error;
    p->name = name.word;
    p->usage = usages[name.value];
    if ((error = read_generator_arguments(p, name.value != GENERATE_STEPS, arguments)))
        return error;
    error = dloopi_generate((enum generator)name.value, arguments, &p->budget,
                            &p->operands.integers, &why);
    return error ? fail(p, error, offset, "%s: %s", name.word, why) : DLOOP_OK;
}

static int parse_type(struct parser *p);

/* A call nested in the item may change which call is the innermost, so that is put back. */
static int parse_item(struct parser *p, char argument, bool generated)
{
    const char *name = p->name, *usage = p->usage;
    int error = generated           ? parse_generator(p)
                : is_type(argument) ? parse_type(p)
                                    : parse_integer(p, argument);
    p->name = name;
    p->usage = usage;
    return error;
}

static int parse_items(struct parser *p, char argument)
{
    if (!accept(p, '[')) {
        bool numbers = argument == ARGUMENT_NUMBERS || argument == ARGUMENT_DARGS;
        return numbers ? parse_item(p, argument, true) : expected(p, "a list");
    }
    while (!accept(p, ']')) {
        int error = parse_item(p, argument, false);
        if (error)
            return error;
        if (!accept(p, ','))
            return accept(p, ']') ? DLOOP_OK : expected(p, "',' or ']'");
    }
    return DLOOP_OK;
}

/* The call's first list sets the count, which is -1 until then, and the others must agree. */
static int parse_list(struct parser *p, char argument, size_t count_at)
{
    const struct stack *stack = is_type(argument) ? &p->operands.types : &p->operands.integers;
    size_t offset = p->token.offset, before = stack->count;
    int error = parse_items(p, argument);
    if (error)
        return error;
    int64_t *count = (int64_t *)p->operands.integers.items + count_at;
    size_t found = stack->count - before;
    if (*count >= 0 && (size_t)*count != found)
        return fail(p, DLOOP_ERR_SYNTAX, offset,
                    "this list has length %zu, but the first of %s has %zu", found, p->name,
                    (size_t)*count);
    *count = (int64_t)found;
    return DLOOP_OK;
}

static int parse_arguments(struct parser *p, const char *form)
{
    size_t count_at = 0;
    int error = require(p, '(');
    for (; *form && !error; form++) {
        if (*form == ARGUMENT_COUNT) {
            count_at = p->operands.integers.count;
            error = dloopi_push_integer(&p->operands, -1);
            continue;
        }
        error = is_list(*form) ? parse_list(p, *form, count_at) : parse_item(p, *form, false);
        if (!error)
            error = require(p, form[1] ? ',' : ')');
    }
    return error;
}

static int parse_call(struct parser *p, dloop_combiner combiner, size_t offset)
{
    const struct combiner_info *info = dloopi_combiner_info(combiner);
    size_t integers = p->operands.integers.count, types = p->operands.types.count;
    if (++p->depth > DLOOP_MAX_DEPTH)
        return fail(p, DLOOP_ERR_DEPTH, offset, "%s", dloop_strerror(DLOOP_ERR_DEPTH));
    p->name = info->name;
    p->usage = info->usage;
    int error = parse_arguments(p, info->form);
    if (error)
        return error;
    p->depth--;
    error = dloopi_apply(&p->operands, combiner, integers, types);
    return error ? fail(p, error, offset, "%s: %s", info->name, dloop_strerror(error)) : DLOOP_OK;
}

static int parse_type(struct parser *p)
{
    size_t offset = p->token.offset;
    struct name name = {0};
    int error = read_name(p, ARGUMENT_TYPE, "a type", &name);
    if (error)
        return error;
    return name.kind == NAME_BASIC ? dloopi_push_basic(&p->operands, (dloop_basic)name.value)
                                   : parse_call(p, (dloop_combiner)name.value, offset);
}

static int parse_all(struct parser *p)
{
    advance(p);
    int error = parse_item(p, ARGUMENT_TYPE, false);
    return !error && p->token.kind != TOKEN_END ? expected(p, "the end") : error;
}

int dloop_type_parse(const char *text, size_t length, const dloop_allocator *allocator,
                     dloop_type **out, dloop_parse_error *error)
{
    struct parser p = {.text = text, .length = length, .budget = MAX_GENERATED};
    dloopi_operands_init(&p.operands, allocator);
    int code = out && (text || !length) && is_usable(allocator) ? parse_all(&p) : DLOOP_ERR_ARG;
    if (code && !*p.fault.message)
        fail(&p, code, p.token.offset, "%s", dloop_strerror(code));
    if (!code)
        *out = dloop_type_retain(operand_types(&p.operands)[0]);
    else if (error)
        *error = p.fault;
    dloopi_operands_destroy(&p.operands);
    return code;
}
