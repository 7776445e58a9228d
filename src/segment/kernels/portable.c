/* The kernels in plain C, for any processor. */
#include "segment/kernels/kernels.h"

#define KERNELS dloopi_portable_kernels
#define WIDTH 16
#define HAS_STREAMS 0
#define HAS_ZIP 0
#define WINDOW 0
#define HAS_MASKS 0

struct manner {
    bool swaps;
    int bytes;
};

INLINE struct manner swapping(int bytes)
{
    return (struct manner){true, bytes};
}

/* Reverses each element of a word, whichever way round the word was loaded. */
INLINE uint64_t swap_word(uint64_t word, int bytes)
{
    const uint64_t low_bytes = UINT64_C(0x00ff00ff00ff00ff);
    if (bytes == 2)
        return (word & low_bytes) << 8 | (word >> 8 & low_bytes);
    word = __builtin_bswap64(word);
    return bytes == 4 ? word << 32 | word >> 32 : word;
}

INLINE void move(char *to, const char *from, int size, struct manner how)
{
    if (!how.swaps) {
        memcpy(to, from, size);
        return;
    }
    const int word_bytes = size < 8 ? size : 8;
    for (int i = 0; i < size; i += 8) {
        uint64_t word = 0;
        memcpy(&word, from + (size == 16 && how.bytes == 16 ? 8 - i : i), word_bytes);
        word = swap_word(word, how.bytes);
        memcpy(to + i, &word, word_bytes);
    }
}

#include "segment/kernels/families.h"
