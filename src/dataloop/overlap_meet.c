/* Whether two shapes share a byte. Going up from the lowest byte of one and down from the highest
 * of the other, each repeat adds some multiple of its stride. They meet if these multiples, and a
 * few bytes inside the solids, can add up to the distance. */
#include "dataloop/overlap.h"

#include <string.h>

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Sorts the terms into the sums, joining those of equal stride. Returns how many are left. */
static int sum_terms(struct search *s)
{
    int count = 0;
    for (int t = 0; t < s->term_count; t++) {
        int i = 0;
        while (i < count && s->sums[i].term.stride < s->terms[t].stride)
            i++;
        if (i == count || s->sums[i].term.stride != s->terms[t].stride) {
            memmove(&s->sums[i + 1], &s->sums[i], (size_t)(count++ - i) * sizeof *s->sums);
            s->sums[i].term = (struct term){s->terms[t].stride, 0};
        }
        s->sums[i].term.most += s->terms[t].most;
    }
    uint64_t reach = 0, divisor = 0;
    for (struct sum *sum = s->sums; sum < s->sums + count; sum++) {
        sum->reach = reach += sum->term.stride * sum->term.most;
        sum->divisor = divisor = common_divisor(sum->term.stride, divisor);
    }
    s->steps_left -= s->term_count;
    return count;
}

static uint64_t reach_of(const struct search *s, int count)
{
    return count ? s->sums[count - 1].reach : 0;
}

/* Whether the first count sums can come within slack below the distance. */
static bool solvable(struct search *s, int count, uint64_t distance, uint64_t slack)
{
    if (--s->steps_left < 0 || distance <= slack)
        return true;
    if (distance > reach_of(s, count) + slack || distance % s->sums[count - 1].divisor > slack)
        return false;
    const struct term term = s->sums[count - 1].term;
    const uint64_t rest = reach_of(s, count - 1) + slack;
    uint64_t times = distance > rest ? (distance - rest - 1) / term.stride + 1 : 0;
    uint64_t most = distance / term.stride < term.most ? distance / term.stride : term.most;
    for (; times <= most; times++)
        if (solvable(s, count - 1, distance - times * term.stride, slack))
            return true;
    return false;
}

/* Turns the shape's outer repeats into terms, and returns what they repeat. */
static const struct shape *peel(struct search *s, const struct shape *shape)
{
    for (; shape->child; shape = shape->child)
        s->terms[s->term_count++] =
            (struct term){(uint64_t)shape->stride, (uint64_t)shape->count - 1};
    return shape;
}

/* Tries the pieces of a that are in range, given that all else spans rest bytes. */
static bool some_piece_meets(struct search *s, const struct shape *a, const struct shape *b,
                             uint64_t distance, uint64_t rest)
{
    int64_t low = 0, high = a->count;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if ((uint64_t)a->pieces[middle].reach + rest < distance)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < a->count && (uint64_t)a->pieces[low].low <= distance; low++)
        if (dloopi_shapes_meet(s, a->pieces[low].shape, b, distance - (uint64_t)a->pieces[low].low))
            return true;
    return false;
}

bool dloopi_shapes_meet(struct search *s, const struct shape *a, const struct shape *b,
                        uint64_t distance)
{
    const int outer_terms = s->term_count;
    a = peel(s, a);
    b = peel(s, b);
    const int count = sum_terms(s);
    const uint64_t a_span = (uint64_t)a->width - 1, b_span = (uint64_t)b->width - 1;
    const uint64_t total = reach_of(s, count) + a_span + b_span;
    /* If they do not meet with their gaps filled in, they do not meet at all. */
    bool meet = solvable(s, count, distance, a_span + b_span);
    if (meet && s->steps_left >= 0 && !(is_solid(a) && is_solid(b))) {
        if (is_solid(b) || (!is_solid(a) && a_span >= b_span))
            meet = some_piece_meets(s, a, b, distance, total - a_span);
        else
            meet = some_piece_meets(s, b, a, total - distance, total - b_span);
    }
    s->term_count = outer_terms;
    return meet;
}
