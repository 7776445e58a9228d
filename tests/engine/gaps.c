/* Unpacking must not write a gap even to put back what it read, which canaries cannot see. So a
 * timer's signal handler keeps counting in the gaps, and a count that gets undone is such a write.
 * Unlike a second thread, it interrupts as often on a busy machine. */
#include "engine.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    int count;
    const char *expression;
} messages[] = {
    {1, "vector(900,1,3,uint8_t)"},
    {1, "vector(500,1,2,short)"},
    {1, "vector(500,1,2,int)"},
    {1, "vector(200,1,-2,double)"},
    {1, "vector(200,3,4,float)"},
    {1, "hvector(60,47,50,uint8_t)"},
    {1, "hvector(30,25,107,int)"},
    {200, "resized(0,16,double_int)"},
    {300, "short_int"},
    {150, "struct([1,1,1,1],[0,8,16,20],[char,double,short,int])"},
    {20, "struct([2,1,6,1,5],[0,12,24,88,160],[int,float,double,short,float])"},
    {1, "indexed_block(1,[9,2,30,14,5,21,40,33],resized(0,48,double_int))"},
    {9, "indexed([1,2,1,3,1,1,5,2,1,4,1,2],[0,2,5,9,13,16,18,25,28,31,37,39],int)"},
    {30, "resized(0,4,vector(29,1,33,float))"},
    {4, "vector(3,1,2,vector(3,1,2,vector(3,2,3,int)))"},
};

static unsigned char *area;
static int64_t *gaps, gap_count;
static volatile sig_atomic_t ticks, undone;

static void count_in_gaps(int number)
{
    (void)number;
    for (int64_t i = 0; i < gap_count; i++)
        undone |= area[gaps[i]]++ != (unsigned char)ticks;
    ticks++;
}

/* Returns the buffer. The watched gaps are the bytes next to data. */
static void *lay_out(const ref_map *map)
{
    int64_t length = map->true_extent + 2;
    unsigned char *ones = memset(ref_allocate(map->size, 1), 1, map->size);
    area = ref_allocate(length, 1);
    gaps = ref_allocate(length, sizeof *gaps);
    ref_unpack(map, ref_at(area, 1 - map->true_lb), ones);
    gap_count = ticks = undone = 0;
    for (int64_t i = 0; i < length; i++)
        if (!area[i] && ((i > 0 && area[i - 1]) || (i + 1 < length && area[i + 1])))
            gaps[gap_count++] = i;
    free(ones);
    return ref_at(area, 1 - map->true_lb);
}

/* Each tick is asked for after the one before, so that a slow machine still makes progress. */
static void unpack_while_ticking(dloop_segment *segment, const void *packed)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    ck_assert_int_eq(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = count_in_gaps}, NULL), 0);
    ck_assert_int_eq(timer_create(CLOCK_MONOTONIC, &event, &timer), 0);
    int error = DLOOP_OK;
    for (int round = 0; round < (light() ? 5 : 200); round++) {
        int before = ticks;
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 20000}, NULL);
        while (ticks == before)
            error |= dloop_segment_seek(segment, 0) |
                     dloop_segment_unpack(segment, packed, INT64_MAX, NULL);
    }
    timer_delete(timer);
    dloop_segment_destroy(segment);
    assert_ok(error);
}

START_TEST(writes_to_gaps_survive_unpacking)
{
    dloop_type *type = parsed("%s", messages[_i].expression);
    ref_type *description = ref_describe(type);
    int count = messages[_i].count;
    ref_map map = ref_type_map(description, count);
    void *buffer = lay_out(&map), *packed = ref_allocate(map.size, 1);
    dloop_segment segment;
    assert_ok(dloop_segment_init(&segment, buffer, count, type));
    unpack_while_ticking(&segment, packed);
    assert_ok(dloop_segment_init_external32(&segment, buffer, count, type));
    unpack_while_ticking(&segment, packed);
    if (dloop_segment_init_op(&segment, buffer, count, type, DLOOP_OP_SUM) == DLOOP_OK ||
        dloop_segment_init_op(&segment, buffer, count, type, DLOOP_OP_MINLOC) == DLOOP_OK)
        unpack_while_ticking(&segment, packed);
    ck_assert_int_gt(gap_count, 2);
    ck_assert_int_eq(undone, 0);
    free(area);
    free(gaps);
    free(packed);
    ref_map_free(&map);
    ref_free(description);
    dloop_type_free(type);
}
END_TEST

void add_gaps(TCase *group)
{
    tcase_add_loop_test(group, writes_to_gaps_survive_unpacking, 0, LENGTH(messages));
}
