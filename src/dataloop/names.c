/* The words of the notation, and the spellings that MPI has for them. */
#include "dataloop/notation.h"

#include <string.h>

static const struct name aliases[] = {
    {NAME_BASIC, "long_long_int", DLOOP_LONG_LONG},
    {NAME_BASIC, "unsigned_int", DLOOP_UNSIGNED},
    {NAME_BASIC, "c_bool", DLOOP_BOOL},
    {NAME_BASIC, "c_complex", DLOOP_FLOAT_COMPLEX},
    {NAME_BASIC, "c_float_complex", DLOOP_FLOAT_COMPLEX},
    {NAME_BASIC, "c_double_complex", DLOOP_DOUBLE_COMPLEX},
    {NAME_BASIC, "c_long_double_complex", DLOOP_LONG_DOUBLE_COMPLEX},
    {NAME_BASIC, "cxx_bool", DLOOP_BOOL},
    {NAME_BASIC, "cxx_float_complex", DLOOP_FLOAT_COMPLEX},
    {NAME_BASIC, "cxx_double_complex", DLOOP_DOUBLE_COMPLEX},
    {NAME_BASIC, "cxx_long_double_complex", DLOOP_LONG_DOUBLE_COMPLEX},
    {NAME_BASIC, "integer", DLOOP_INTEGER4},
    {NAME_BASIC, "logical", DLOOP_LOGICAL4},
    {NAME_BASIC, "real", DLOOP_REAL4},
    {NAME_BASIC, "double_precision", DLOOP_REAL8},
    {NAME_BASIC, "complex", DLOOP_COMPLEX8},
    {NAME_BASIC, "two_int", DLOOP_2INT}};

static const struct name generators[] = {{NAME_GENERATOR, "steps", GENERATE_STEPS},
                                         {NAME_GENERATOR, "between", GENERATE_BETWEEN},
                                         {NAME_GENERATOR, "shuffled", GENERATE_SHUFFLED},
                                         {NAME_GENERATOR, "sorted", GENERATE_SORTED}};

static bool type_name(size_t i, struct name *name)
{
    const size_t first_combiner = DLOOP_BASIC_COUNT;
    const size_t first_alias = first_combiner + COMBINER_COUNT - 1;
    if (i < first_combiner) {
        *name = (struct name){NAME_BASIC, dloop_basic_name((dloop_basic)i), (int64_t)i};
    } else if (i < first_alias) {
        dloop_combiner combiner = (dloop_combiner)(DLOOP_COMBINER_CONTIGUOUS + i - first_combiner);
        *name = (struct name){NAME_COMBINER, dloopi_combiner_info(combiner)->name, combiner};
    } else if (i - first_alias < sizeof aliases / sizeof *aliases) {
        *name = aliases[i - first_alias];
    } else {
        return false;
    }
    return true;
}

/* Sets *name to the i-th name that may stand for an argument, if there are that many. */
static bool nth_name(char argument, size_t i, struct name *name)
{
    if (argument == ARGUMENT_TYPE)
        return type_name(i, name);
    if (argument == ARGUMENT_NUMBERS && i < sizeof generators / sizeof *generators) {
        *name = generators[i];
        return true;
    }
    const struct keyword *keyword;
    for (size_t k = 0; (keyword = dloopi_keyword(k)); k++) {
        if (keyword->argument == argument && !i--) {
            *name = (struct name){NAME_KEYWORD, keyword->word, keyword->value};
            return true;
        }
    }
    return false;
}

static const char *without_prefixes(const char *word)
{
    static const char *const prefixes[] = {"mpi_", "type_", "create_", "order_", "distribute_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (*word == *prefixes[i] && !strncmp(word, prefixes[i], strlen(prefixes[i])))
            word += strlen(prefixes[i]);
    return word;
}

/* A constructor may also go by its large-count name. */
static bool spells(const char *word, const struct name *name)
{
    size_t length = strlen(name->word);
    return !strncmp(word, name->word, length) &&
           (!word[length] || (name->kind == NAME_COMBINER && !strcmp(word + length, "_c")));
}

bool dloopi_find_name(const char *word, char argument, struct name *name)
{
    word = without_prefixes(word);
    for (size_t i = 0; nth_name(argument, i, name); i++)
        if (*word == *name->word && spells(word, name))
            return true;
    return false;
}

/* The letters to insert, delete, replace or swap with a neighbour to turn one into the other. */
static int64_t edit_distance(const char *a, const char *b)
{
    enum { ROOM = sizeof((struct token *)0)->word };
    unsigned char cost[ROOM][ROOM];
    size_t m = strlen(a), n = strlen(b);
    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            int64_t least = (int64_t)(i + j);
            if (i && j)
                least = lesser(lesser(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = lesser(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)least;
        }
    }
    return cost[m][n];
}

const char *dloopi_nearest_name(const char *word, char argument)
{
    const char *nearest = NULL;
    int64_t least = INT64_MAX;
    struct name name;
    word = without_prefixes(word);
    for (size_t i = 0; nth_name(argument, i, &name); i++) {
        bool abbreviated = strlen(word) > 2 && !strncmp(word, name.word, strlen(word));
        int64_t distance = abbreviated ? 1 : edit_distance(word, name.word);
        if (distance < least) {
            least = distance;
            nearest = name.word;
        }
    }
    return nearest;
}
