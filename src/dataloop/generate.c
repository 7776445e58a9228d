/* The list generators. Their numbers are part of the notation: see docs/formats.md. */
#include "dataloop/notation.h"

/* Knuth's MMIX generator, of which the top 31 bits serve. A range of 0 stands for 2^64. */
static int64_t draw(uint64_t *state, uint64_t range)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int64_t)(range ? (*state >> 33) % range : *state >> 33);
}

/* Moves n random numbers below pool to the front of a list that has room for all of them. */
static void choose(int64_t *list, int64_t n, int64_t pool, uint64_t seed)
{
    for (int64_t i = 0; i < pool; i++)
        list[i] = i;
    for (int64_t i = 0; i < n; i++) {
        int64_t *other = &list[i + draw(&seed, (uint64_t)(pool - i))], chosen = *other;
        *other = list[i];
        list[i] = chosen;
    }
}

/* Sorts the chosen numbers in linear time, by flagging the places that they name. */
static void sort_chosen(int64_t *list, int64_t n, int64_t pool, bool downwards)
{
    const int64_t flag = MAX_GENERATED;
    for (int64_t i = 0; i < n; i++) {
        int64_t chosen = list[i] & ~flag;
        list[downwards ? pool - 1 - chosen : chosen] |= flag;
    }
    for (int64_t place = 0, found = 0; found < n; place++)
        if (list[place] & flag)
            list[found++] = downwards ? pool - 1 - place : place;
}

/* Returns whether every number fits. */
static bool fill(enum generator generator, const int64_t arguments[4], int64_t *list)
{
    const int64_t n = arguments[0], a = arguments[1], b = arguments[2];
    uint64_t seed = (uint64_t)arguments[3];
    bool overflow = false;
    if (generator == GENERATE_STEPS) {
        for (int64_t i = 0; i < n; i++)
            list[i] = i ? plus(list[i - 1], b, &overflow) : a;
    } else if (generator == GENERATE_BETWEEN) {
        for (int64_t i = 0; i < n; i++)
            list[i] = a + draw(&seed, (uint64_t)b - (uint64_t)a + 1);
    } else {
        choose(list, n, a, seed);
        if (generator == GENERATE_SORTED)
            sort_chosen(list, n, a, b < 0);
        for (int64_t i = 0; i < n; i++)
            list[i] = times(list[i], b, &overflow);
    }
    return !overflow;
}

static int refuse(int error, const char *cause, const char **why)
{
    *why = cause ? cause : dloop_strerror(error);
    return error;
}

int dloopi_generate(enum generator generator, const int64_t arguments[4], int64_t *budget,
                    struct stack *integers, const char **why)
{
    bool pooled = generator == GENERATE_SHUFFLED || generator == GENERATE_SORTED;
    int64_t n = arguments[0], needed = pooled ? arguments[1] : n;
    if (n < 0)
        return refuse(DLOOP_ERR_COUNT, NULL, why);
    if (needed < n)
        return refuse(DLOOP_ERR_SYNTAX, "the pool holds fewer numbers than are asked for", why);
    if (generator == GENERATE_BETWEEN && arguments[1] > arguments[2])
        return refuse(DLOOP_ERR_SYNTAX, "the range's low end is above its high end", why);
    if (needed > *budget)
        return refuse(DLOOP_ERR_LIMIT, "generators may make or draw from 2^26 numbers in all", why);
    *budget -= needed;
    int64_t *list = dloopi_push(integers, (size_t)needed);
    if (!list)
        return refuse(DLOOP_ERR_NOMEM, NULL, why);
    integers->count -= (size_t)(needed - n);
    return fill(generator, arguments, list) ? DLOOP_OK : refuse(DLOOP_ERR_OVERFLOW, NULL, why);
}
