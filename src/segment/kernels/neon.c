/* The kernels for little-endian aarch64. */
#include "segment/kernels/kernels.h"

#if defined(__AARCH64EL__)
#include <arm_neon.h>

#define KERNELS dloopi_neon_kernels
#define WIDTH 16
#define HAS_STREAMS 0
#define HAS_ZIP 1
#define WINDOW 32
#define HAS_MASKS 0

typedef uint8x16_t vector;
typedef uint8x16x2_t window;

struct manner {
    bool swaps;
    vector order;
};

INLINE struct manner swapping(int bytes)
{
    const vector places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (struct manner){true, veorq_u8(places, vdupq_n_u8((uint8_t)(bytes - 1)))};
}

INLINE vector load_vector(const char *from, int width)
{
    (void)width;
    return vld1q_u8((const uint8_t *)from);
}

INLINE void store_vector(char *to, vector v, int width, struct manner how)
{
    (void)width;
    vst1q_u8((uint8_t *)to, how.swaps ? vqtbl1q_u8(v, how.order) : v);
}

INLINE void move(char *to, const char *from, int size, struct manner how)
{
    if (size == 16) {
        store_vector(to, load_vector(from, 16), 16, how);
    } else if (how.swaps) {
        uint64_t word = 0;
        memcpy(&word, from, size);
        const uint8x8_t swapped = vtbl1_u8(vcreate_u8(word), vget_low_u8(how.order));
        memcpy(to, &swapped, size);
    } else {
        memcpy(to, from, size);
    }
}

INLINE vector zip(vector a, vector b, int size, int width, bool high)
{
    (void)width;
    const uint16x8_t a2 = vreinterpretq_u16_u8(a), b2 = vreinterpretq_u16_u8(b);
    const uint32x4_t a4 = vreinterpretq_u32_u8(a), b4 = vreinterpretq_u32_u8(b);
    const uint64x2_t a8 = vreinterpretq_u64_u8(a), b8 = vreinterpretq_u64_u8(b);
    if (size == 1)
        return high ? vzip2q_u8(a, b) : vzip1q_u8(a, b);
    if (size == 2)
        return vreinterpretq_u8_u16(high ? vzip2q_u16(a2, b2) : vzip1q_u16(a2, b2));
    if (size == 4)
        return vreinterpretq_u8_u32(high ? vzip2q_u32(a4, b4) : vzip1q_u32(a4, b4));
    return vreinterpretq_u8_u64(high ? vzip2q_u64(a8, b8) : vzip1q_u64(a8, b8));
}

INLINE window load_window(const char *from, uint64_t mask, int width)
{
    (void)mask;
    (void)width;
    return (window){{load_vector(from, 16), load_vector(from + 16, 16)}};
}

INLINE void store_window(char *to, window w, uint64_t mask, int width)
{
    (void)mask;
    (void)width;
    vst1q_u8((uint8_t *)to, w.val[0]);
    vst1q_u8((uint8_t *)to + 16, w.val[1]);
}

INLINE window pick(window w, const char *from, int first, window index)
{
    const vector slice = load_vector(from + first, SLICE), skipped = vdupq_n_u8((uint8_t)first);
    return (window){{vqtbx1q_u8(w.val[0], slice, vsubq_u8(index.val[0], skipped)),
                     vqtbx1q_u8(w.val[1], slice, vsubq_u8(index.val[1], skipped))}};
}

#include "segment/kernels/families.h"
#endif
