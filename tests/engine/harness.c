#define _GNU_SOURCE /* for vasprintf */
#include "engine.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool light(void)
{
    return getenv("DLOOP_TEST_LIGHT") != NULL;
}

ref_random seeded(uint64_t test)
{
    const char *seed = getenv("DLOOP_TEST_SEED");
    return (ref_random){.state = ((seed ? strtoull(seed, NULL, 10) : 0) << 32) + test};
}

static dloop_type *parse_formatted(const char *format, va_list arguments)
{
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0)
        abort();
    dloop_type *type = NULL;
    dloop_parse_error error;
    if (dloop_type_parse(text, length, NULL, &type, &error) != DLOOP_OK)
        ck_abort_msg("%s in %.500s", error.message, text);
    free(text);
    return type;
}

dloop_type *parsed(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    dloop_type *type = parse_formatted(format, arguments);
    va_end(arguments);
    return type;
}

ref_type *described(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    dloop_type *type = parse_formatted(format, arguments);
    va_end(arguments);
    ref_type *description = ref_describe(type);
    dloop_type_free(type);
    return description;
}

ref_type *struct_chain(int depth)
{
    ref_type *chain = described("float");
    for (int level = 1; level <= depth; level++) {
        ref_type *outer = ref_new(DLOOP_COMBINER_STRUCT, 2);
        int inner = level % 2 != 0;
        outer->children[inner] = chain;
        outer->blocklens[inner] = level % 3 == 0 && level <= 18 ? 2 : 1;
        outer->children[!inner] = described("float");
        outer->blocklens[!inner] = 1;
        outer->displacements[inner] = 8;
        chain = outer;
    }
    return chain;
}

static const ref_type *current;
static int64_t current_count;

/* In full, since Check cuts long messages. */
static void print_current(void)
{
    char *text = ref_text(current);
    (void)fprintf(stderr, "To repeat: DATALOOP_ISA=%s tests/engine/engine %" PRId64 " '%s'\n",
                  dloop_isa(), current_count, text);
    free(text);
}

static struct sigaction former_action;

/* The access is tried again on return, and then meets the former action. */
static void on_stray_access(int number)
{
    print_current();
    sigaction(number, &former_action, NULL);
}

static const char *compare(const ref_type *description, int64_t count, unsigned topics,
                           ref_placement placement, ref_random *random)
{
    current = description;
    current_count = count;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_stray_access}, &former_action);
    const char *difference = ref_compare_topics(description, count, topics, placement, random);
    sigaction(SIGSEGV, &former_action, NULL);
    return difference;
}

void assert_topics(const ref_type *description, int64_t count, unsigned topics,
                   ref_placement placement, ref_random *random)
{
    const char *difference = compare(description, count, topics, placement, random);
    if (!difference)
        return;
    char message[500];
    (void)snprintf(message, sizeof message, "%s", difference);
    if (count > 1)
        assert_topics(description, 1, topics, placement, random);
    for (int64_t i = 0; i < description->child_count; i++)
        assert_topics(description->children[i], count, topics, placement, random);
    current = description;
    current_count = count;
    print_current();
    ck_abort_msg("%s", message);
}

void assert_like_reference(ref_type *description, int64_t count, ref_random *random)
{
    for (int placement = REF_FLUSH_LOW; placement <= REF_FLUSH_NEITHER; placement++)
        assert_topics(description, count, REF_ALL_TOPICS, placement, random);
    ref_free(description);
}

void assert_same_value(dloop_basic basic, const void *got, const void *want)
{
    for (int i = 0; i < dloop_type_size(dloop_type_basic(basic)); i++)
        if (!ref_is_padding(basic, i))
            ck_assert_int_eq(*ref_at(got, i), *ref_at(want, i));
}
