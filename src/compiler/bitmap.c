/* The table of the bitmap kernel: one bit for each byte that a dense ascending list spans. */
#include "compiler/node.h"

enum { MIN_BLOCKS = 16 };

/* Beyond these spacings, moving each block costs less than visiting each cache line. */
enum { MAX_BYTES_PER_EQUAL_BLOCK = 20, MAX_BYTES_PER_RAGGED_BLOCK = 56 };

static void set_bits(uint64_t *words, int64_t from, int64_t count)
{
    uint64_t *word = words + from / 64;
    const int shift = (int)(from % 64);
    for (; count > 0; count -= 64, word++) {
        const uint64_t bits = ~UINT64_C(0) >> (count < 64 ? 64 - count : 0);
        word[0] |= bits << shift;
        word[1] |= bits >> 1 >> (63 - shift);
    }
}

bool dloopi_plan_bitmap(struct compiler *c, struct plan *plan)
{
    const struct node list = *plan->node;
    if (!dloopi_isa_traits[c->isa].masks || !list.offsets || list.count < MIN_BLOCKS ||
        !same_element(plan->loop.shape.element, BYTE_ELEMENT))
        return false;
    const int64_t span =
        node_offset(&list, list.count - 1) + node_child_size(&list, list.count - 1);
    const int64_t spacing = list.lengths ? MAX_BYTES_PER_RAGGED_BLOCK : MAX_BYTES_PER_EQUAL_BLOCK;
    if (span > spacing * list.count || !ascends(&list, INT64_MAX))
        return false;
    const int64_t word_count = (span + 2 * BITMAP_MARGIN) / 64 + 2;
    uint64_t *words = dloopi_scratch_zeroed(c, word_count, sizeof *words);
    if (!words)
        return false;
    plan->table_bytes = (size_t)word_count * sizeof *words;
    plan->table = words;
    for (int64_t i = 0; i < list.count; i++)
        set_bits(words, BITMAP_MARGIN + node_offset(&list, i), node_child_size(&list, i));
    use_kernel(plan, KERNEL_BITMAP);
    return true;
}
