/* The kernels for AVX2. */
#include "segment/kernels/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi2"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi2")
#endif

#include "segment/kernels/x86.h"

#define KERNELS dloopi_avx2_kernels
#define WIDTH 32
#define HAS_STREAMS 1
#define HAS_ZIP 1
#define WINDOW 32
#define HAS_MASKS 0

typedef __m256i vector, window;

INLINE void move(char *to, const char *from, int size, struct manner how)
{
    move_up_to_32(to, from, size, how);
}

INLINE void stream_line(char *to, const char *from)
{
    _mm256_stream_si256((void *)to, _mm256_loadu_si256((const void *)from));
    _mm256_stream_si256((void *)(to + 32), _mm256_loadu_si256((const void *)(from + 32)));
}

INLINE void end_streams(void)
{
    _mm_sfence();
}

INLINE vector load_vector(const char *from, int width)
{
    return width == 16 ? _mm256_castsi128_si256(_mm_loadu_si128((const void *)from))
                       : _mm256_loadu_si256((const void *)from);
}

INLINE void store_vector(char *to, vector v, int width, struct manner how)
{
    if (width == 16)
        _mm_storeu_si128((void *)to, swap_16(_mm256_castsi256_si128(v), how));
    else
        _mm256_storeu_si256((void *)to, swap_32(v, how));
}

INLINE vector zip(vector a, vector b, int size, int width, bool high)
{
    if (width == 16)
        return _mm256_castsi128_si256(
            zip_16(_mm256_castsi256_si128(a), _mm256_castsi256_si128(b), size, high));
    vector even = a, odd = b;
    if (size < 16) {
        even = size == 4 ? _mm256_unpacklo_epi32(a, b) : _mm256_unpacklo_epi64(a, b);
        odd = size == 4 ? _mm256_unpackhi_epi32(a, b) : _mm256_unpackhi_epi64(a, b);
    }
    return high ? _mm256_permute2x128_si256(even, odd, 0x31)
                : _mm256_permute2x128_si256(even, odd, 0x20);
}

INLINE window load_window(const char *from, uint64_t mask, int width)
{
    (void)mask;
    return load_vector(from, width);
}

INLINE void store_window(char *to, window w, uint64_t mask, int width)
{
    (void)mask;
    store_vector(to, w, width, (struct manner){.swaps = false});
}

/* A byte shuffle stays within its half of the register, so both halves get the slice. It gives zero
 * where the top bit of the index is set, as the saturating sum is for all that lie outside. */
INLINE window pick(window w, const char *from, int first, window index)
{
    const window slice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(from + first)));
    const window within = _mm256_sub_epi8(index, _mm256_set1_epi8((char)first));
    const window wanted = _mm256_adds_epu8(within, _mm256_set1_epi8(128 - SLICE));
    return _mm256_or_si256(w, _mm256_shuffle_epi8(slice, wanted));
}

#include "segment/kernels/families.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
