/* The kernels for AVX-512 with VBMI2: Ice Lake, Zen 4 and later. */
#include "segment/kernels/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(                                                                      \
    __attribute__((target("bmi2,avx512bw,avx512vl,avx512dq,avx512vbmi,avx512vbmi2"))),             \
    apply_to = function)
#else
#pragma GCC target("bmi2,avx512bw,avx512vl,avx512dq,avx512vbmi,avx512vbmi2")
#endif

#include "segment/kernels/x86.h"

#define KERNELS dloopi_avx512_kernels
#define WIDTH 64
#define HAS_STREAMS 0
#define HAS_ZIP 1
#define WINDOW 64
#define HAS_MASKS 1

typedef __m512i vector, window;

INLINE vector swap_64(vector v, struct manner how)
{
    return how.swaps ? _mm512_shuffle_epi8(v, _mm512_broadcast_i32x4(how.order)) : v;
}

INLINE vector load_vector(const char *from, int width)
{
    return width == 16 ? _mm512_castsi128_si512(_mm_loadu_si128((const void *)from))
                       : _mm512_loadu_si512(from);
}

INLINE void store_vector(char *to, vector v, int width, struct manner how)
{
    if (width == 16)
        _mm_storeu_si128((void *)to, swap_16(_mm512_castsi512_si128(v), how));
    else
        _mm512_storeu_si512(to, swap_64(v, how));
}

INLINE uint64_t first_bytes(int count)
{
    return _bzhi_u64(~UINT64_C(0), count);
}

/* In the narrowest register that holds `most` bytes, which crosses the fewest cache lines. */
INLINE void move_masked(char *to, const char *from, int64_t size, int most, struct manner how)
{
    const uint64_t mask = first_bytes((int)size);
    if (most <= 16)
        _mm_mask_storeu_epi8(to, mask, swap_16(_mm_maskz_loadu_epi8(mask, from), how));
    else if (most == 32)
        _mm256_mask_storeu_epi8(to, mask, swap_32(_mm256_maskz_loadu_epi8(mask, from), how));
    else
        _mm512_mask_storeu_epi8(to, mask, swap_64(_mm512_maskz_loadu_epi8(mask, from), how));
}

/* A mask that the C compiler knows to be full would be dropped. */
INLINE void move(char *to, const char *from, int size, struct manner how)
{
    if (how.quiet && size >= 16)
        move_masked(to, from, (int64_t)unknown_to_compiler(size), size, how);
    else if (size == 64)
        store_vector(to, load_vector(from, 64), 64, how);
    else
        move_up_to_32(to, from, size, how);
}

INLINE vector zip(vector a, vector b, int size, int width, bool high)
{
    if (width == 16)
        return _mm512_castsi128_si512(
            zip_16(_mm512_castsi512_si128(a), _mm512_castsi512_si128(b), size, high));
    const vector words =
        size == 4   ? _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
        : size == 8 ? _mm512_setr_epi32(0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23)
                    : _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
    return _mm512_permutex2var_epi32(a, _mm512_add_epi32(words, _mm512_set1_epi32(8 * high)), b);
}

INLINE window load_window(const char *from, uint64_t mask, int width)
{
    return width == 32 ? _mm512_castsi256_si512(_mm256_maskz_loadu_epi8(mask, from))
                       : _mm512_maskz_loadu_epi8(mask, from);
}

INLINE void store_window(char *to, window w, uint64_t mask, int width)
{
    if (width == 32)
        _mm256_mask_storeu_epi8(to, mask, _mm512_castsi512_si256(w));
    else
        _mm512_mask_storeu_epi8(to, mask, w);
}

INLINE window permute(window w, window index)
{
    return _mm512_permutexvar_epi8(index, w);
}

INLINE uint64_t bytes_below(window w, int limit)
{
    return _mm512_cmplt_epu8_mask(w, _mm512_set1_epi8((char)limit));
}

/* Merging into w, not zeroing, avoids a false dependency on Zen 4 and 5. */
INLINE window compress(window w, uint64_t mask)
{
    return _mm512_mask_compress_epi8(w, mask, w);
}

INLINE window expand(window w, uint64_t mask)
{
    return _mm512_mask_expand_epi8(w, mask, w);
}

#include "segment/kernels/families.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
