/* Random choices, from a seed or from a fuzzer's bytes. */
#include "reference.h"

#include <endian.h>
#include <string.h>

/* SplitMix64 */
static uint64_t next_seeded(ref_random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* Takes no more of a fuzzer's bytes than the range needs. */
static uint64_t next(ref_random *random, uint64_t range)
{
    if (!random->bytes)
        return next_seeded(random);
    uint64_t value = 0;
    for (; range && random->left; range >>= 8, random->left--)
        value = value << 8 | *random->bytes++;
    return value;
}

int64_t ref_between(ref_random *random, int64_t low, int64_t high)
{
    uint64_t range = (uint64_t)high - (uint64_t)low, value = next(random, range);
    return (int64_t)((uint64_t)low + (range == UINT64_MAX ? value : value % (range + 1)));
}

bool ref_one_in(ref_random *random, int64_t n)
{
    return ref_between(random, 1, n) == n;
}

void ref_random_bytes(ref_random *random, void *bytes, int64_t count)
{
    int64_t at = 0;
    for (uint64_t word; at + 8 <= count; at += 8) {
        word = htole64(next(random, UINT64_MAX));
        memcpy(ref_at(bytes, at), &word, 8);
    }
    for (; at < count; at++)
        *ref_at(bytes, at) = (unsigned char)next(random, 255);
}

void ref_shuffle(ref_random *random, int64_t *values, int64_t count)
{
    for (int64_t i = count - 1; i > 0; i--) {
        int64_t j = ref_between(random, 0, i), value = values[i];
        values[i] = values[j];
        values[j] = value;
    }
}
