#include "dataloop/survey.h"

#include "dataloop/arithmetic.h"
#include "dataloop/isa.h"

/* Compilers vectorise a loop of fixed length at -O2. */
enum { BATCH = 64 };

INLINE void add_batch(struct survey *all, const int64_t *list, int64_t count, uint64_t step)
{
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (int64_t i = 0; i < count; i++) {
        low = lesser(low, list[i]);
        high = greater(high, list[i]);
        all->steps += (uint64_t)list[i] - (uint64_t)list[i - 1] == step;
    }
    all->low = lesser(all->low, low);
    all->high = greater(all->high, high);
}

INLINE struct survey survey(const int64_t *list, int64_t count, uint64_t step)
{
    struct survey all = {list[0], list[0], 0};
    int64_t done = 1;
    for (; count - done >= BATCH; done += BATCH)
        add_batch(&all, list + done, BATCH, step);
    add_batch(&all, list + done, count - done, step);
    return all;
}

#ifdef __x86_64__
/* The baseline instruction set cannot compare vectors of 64-bit numbers. */
__attribute__((target("avx2"))) static struct survey survey_avx2(const int64_t *list, int64_t count,
                                                                 uint64_t step)
{
    return survey(list, count, step);
}
#endif

struct survey dloopi_survey(const int64_t *list, int64_t count, uint64_t step)
{
#ifdef __x86_64__
    if (dloopi_isa() >= ISA_AVX2)
        return survey_avx2(list, count, step);
#endif
    return survey(list, count, step);
}
