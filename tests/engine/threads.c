/* Threads share types and buffers. */
#include "engine.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, PIECE = 37 };

struct team {
    dloop_type *type;
    int64_t count;
    ref_buffer source, target;
    unsigned char *packed;
    pthread_barrier_t start;
    atomic_int next_member, errors;
};

/* Each thread takes every fourth piece. Whichever comes first compiles the type. */
static void *move_pieces(void *context)
{
    struct team *team = context;
    int member = team->next_member++, error = 0;
    dloop_segment from, to, external;
    pthread_barrier_wait(&team->start);
    if (dloop_segment_init(&from, team->source.origin, team->count, team->type) ||
        dloop_segment_init_external32(&external, team->source.origin, team->count, team->type) ||
        dloop_segment_init(&to, team->target.origin, team->count, team->type))
        abort();
    for (int64_t at = member * PIECE; at < team->source.size; at += THREADS * PIECE) {
        error |= dloop_segment_seek(&from, at) | dloop_segment_seek(&to, at);
        error |= dloop_segment_pack(&from, team->packed + at, PIECE, NULL);
        error |= dloop_segment_unpack(&to, team->packed + at, PIECE, NULL);
    }
    dloop_segment_destroy(&from);
    dloop_segment_destroy(&external);
    dloop_segment_destroy(&to);
    dloop_type_free(team->type);
    team->errors |= error;
    return NULL;
}

/* The last thread to finish frees the type. */
static void move_together(const ref_type *description, const ref_map *map, int64_t count,
                          ref_random *random)
{
    struct team team = {.count = count,
                        .source = ref_buffer_of_map(map, REF_FLUSH_HIGH, random),
                        .target = ref_buffer_of_map(map, REF_FLUSH_LOW, random),
                        .packed = ref_allocate(map->size, 1)};
    unsigned char *want = ref_buffer_scramble(&team.source, random);
    pthread_t threads[THREADS];
    ref_heap heap;
    ref_heap_init(&heap);
    assert_ok(ref_build(description, &heap.allocator, &team.type));
    pthread_barrier_init(&team.start, NULL, THREADS);
    for (int i = 1; i < THREADS; i++)
        dloop_type_retain(team.type);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, move_pieces, &team), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&team.start);
    assert_ok(team.errors);
    ck_assert_int_eq(heap.live, 0);
    ck_assert(memcmp(team.packed, want, map->size) == 0);
    ck_assert_ptr_null(ref_buffer_check(&team.target, want, NULL));
    ref_buffer_free(&team.source);
    ref_buffer_free(&team.target);
    free(team.packed);
    free(want);
}

START_TEST(threads_compile_use_and_free_one_type)
{
    ref_random random = seeded(0);
    for (int round = 0; round < (light() ? 40 : 100); round++) {
        ref_type *description = ref_random_type(&random, (ref_limits){.entries = 500});
        int64_t count = ref_between(&random, 1, 9);
        ref_map map = ref_type_map(description, count);
        if (!ref_overlaps(&map))
            move_together(description, &map, count, &random);
        ref_map_free(&map);
        ref_free(description);
    }
}
END_TEST

/* Predefined types, and the choice of kernels, are shared by all. */
static void *compare_own_types(void *seed)
{
    ref_random random = seeded((uintptr_t)seed);
    const char *difference = NULL;
    for (int round = 0; round < 25 && !difference; round++) {
        ref_type *description =
            round % 2 ? ref_new(DLOOP_COMBINER_NAMED, 0)
                      : ref_random_type(&random, (ref_limits){.depth = 2, .entries = 99});
        if (round % 2)
            description->basic = DLOOP_BASIC_COUNT - round;
        difference = ref_compare(description, 5, &random);
        ref_free(description);
    }
    return difference ? strdup(difference) : NULL;
}

START_TEST(threads_work_on_their_own_types)
{
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, compare_own_types, (void *)i), 0);
    for (int i = 0; i < THREADS; i++) {
        void *difference;
        pthread_join(threads[i], &difference);
        ck_assert_msg(!difference, "%s", (char *)difference);
    }
}
END_TEST

void add_threads(TCase *group)
{
    tcase_add_test(group, threads_compile_use_and_free_one_type);
    tcase_add_test(group, threads_work_on_their_own_types);
}
