/* The primitives that AVX2 and AVX-512 share: moves of up to 32 bytes. */

struct manner {
    bool swaps, quiet;
    __m128i order;
};

INLINE struct manner swapping(int bytes)
{
    const __m128i places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return (struct manner){true, false, _mm_xor_si128(places, _mm_set1_epi8((char)(bytes - 1)))};
}

INLINE __m128i swap_16(__m128i v, struct manner how)
{
    return how.swaps ? _mm_shuffle_epi8(v, how.order) : v;
}

INLINE __m256i swap_32(__m256i v, struct manner how)
{
    return how.swaps ? _mm256_shuffle_epi8(v, _mm256_broadcastsi128_si256(how.order)) : v;
}

/* The elements of the low or the high halves of a and b, in turn. */
INLINE __m128i zip_16(__m128i a, __m128i b, int size, bool high)
{
    if (size == 1)
        return high ? _mm_unpackhi_epi8(a, b) : _mm_unpacklo_epi8(a, b);
    if (size == 2)
        return high ? _mm_unpackhi_epi16(a, b) : _mm_unpacklo_epi16(a, b);
    if (size == 4)
        return high ? _mm_unpackhi_epi32(a, b) : _mm_unpacklo_epi32(a, b);
    return high ? _mm_unpackhi_epi64(a, b) : _mm_unpacklo_epi64(a, b);
}

INLINE void move_up_to_32(char *to, const char *from, int size, struct manner how)
{
    if (size == 32) {
        _mm256_storeu_si256((void *)to, swap_32(_mm256_loadu_si256((const void *)from), how));
    } else if (size == 16) {
        _mm_storeu_si128((void *)to, swap_16(_mm_loadu_si128((const void *)from), how));
    } else if (how.swaps) {
        int64_t word = 0;
        memcpy(&word, from, size);
        const __m128i swapped = swap_16(_mm_cvtsi64_si128(word), how);
        memcpy(to, &swapped, size);
    } else {
        memcpy(to, from, size);
    }
}
