/* Really packs and unpacks messages over 4 GiB. It is skipped without the memory for that. */
#include "reference.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SKIPPED = 77, SHIFT = 8 };

static const int64_t message_bytes = (INT64_C(1) << 32) + (1 << 20);
static const int64_t buffer_bytes = (INT64_C(1) << 32) + (INT64_C(1) << 29);

static unsigned char *user, *packed;

static unsigned char *map_buffer(void)
{
    void *buffer = mmap(NULL, (size_t)buffer_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer == MAP_FAILED)
        abort();
    madvise(buffer, (size_t)buffer_bytes, MADV_HUGEPAGE);
    return buffer;
}

/* Blocks of about `length` bytes, `stride` apart. Lists have a jitter in both. */
static const struct layout {
    dloop_combiner combiner;
    int64_t length, stride;
} layouts[] = {
    {DLOOP_COMBINER_HVECTOR, (INT64_C(1) << 32) + (1 << 20), 0},
    {DLOOP_COMBINER_HVECTOR, 60, 64},
    {DLOOP_COMBINER_HINDEXED, 40000, 41000},
};

static ref_run block(const struct layout *layout, int64_t i)
{
    int64_t jitter = layout->combiner == DLOOP_COMBINER_HINDEXED ? i * i % 101 : 0;
    return (ref_run){i * layout->stride + jitter, layout->length + jitter};
}

static dloop_type *build(const struct layout *layout, int64_t count)
{
    ref_type *d = ref_new(layout->combiner, count);
    d->children[0] = ref_new(DLOOP_COMBINER_NAMED, 0);
    d->children[0]->basic = DLOOP_BYTE;
    d->blocklen = layout->length;
    d->stride = layout->stride;
    for (int64_t i = 0; d->blocklens && i < count; i++) {
        d->displacements[i] = block(layout, i).offset;
        d->blocklens[i] = block(layout, i).length;
    }
    dloop_type *type = NULL;
    ck_assert_int_eq(ref_build(d, NULL, &type), DLOOP_OK);
    ref_free(d);
    return type;
}

static void assert_blocks_match(const struct layout *layout, int64_t count, const void *buffer,
                                int64_t position)
{
    int64_t at = 0, wrong = 0;
    for (int64_t i = 0; i < count; i++) {
        ref_run run = block(layout, i);
        wrong += memcmp(ref_at(buffer, run.offset), packed + at, (size_t)run.length) != 0;
        at += run.length;
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_eq(position, at);
    ck_assert_int_gt(position, UINT32_MAX);
}

/* Unpacking goes to a shifted place, where other bytes were before. */
START_TEST(message_over_4_gib_packs_and_unpacks)
{
    const struct layout *layout = &layouts[_i];
    int64_t count = message_bytes / layout->length, position = 0;
    dloop_type *type = build(layout, count);
    ck_assert_int_eq(dloop_pack(user, 1, type, packed, buffer_bytes, &position), DLOOP_OK);
    assert_blocks_match(layout, count, user, position);
    position = 0;
    ck_assert_int_eq(dloop_unpack(user + SHIFT, 1, type, packed, buffer_bytes, &position),
                     DLOOP_OK);
    assert_blocks_match(layout, count, user + SHIFT, position);
    dloop_type_free(type);
}
END_TEST

int main(void)
{
    int64_t memory = (int64_t)sysconf(_SC_PHYS_PAGES) * getpagesize();
    if (UINTPTR_MAX <= UINT32_MAX || memory < 3 * buffer_bytes) {
        puts("skipped: this test needs 64-bit addresses and 14 GiB of memory");
        return SKIPPED;
    }
    user = map_buffer();
    packed = map_buffer();
    for (int64_t i = 0; i < buffer_bytes / 8; i++)
        ((uint64_t *)user)[i] = (uint64_t)i * 0x9e3779b97f4a7c15;
    Suite *suite = suite_create("large");
    TCase *group = tcase_create("large");
    tcase_add_loop_test(group, message_over_4_gib_packs_and_unpacks, 0, LENGTH(layouts));
    suite_add_tcase(suite, group);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK); /* a fork would copy the buffers */
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
