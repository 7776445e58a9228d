/* Each row of cases.tsv is held against the reference, and that against the engine. */
#include "engine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum column { ID, TYPE, COUNT, SIZE, LB, EXTENT, TRUE_LB, TRUE_EXTENT, RUNS, COLUMNS };
enum { MAX_ROWS = 200, MAX_LINE = 1000 };

static char lines[MAX_ROWS][MAX_LINE];

static void assert_runs(const ref_type *description, int64_t count, const char *want)
{
    ref_map map = ref_type_map(description, count);
    int64_t run_count;
    ref_run *runs = ref_runs(&map, &run_count);
    char got[MAX_LINE] = "-";
    for (int i = 0, at = 0; i < run_count && at < MAX_LINE; i++)
        at += snprintf(got + at, MAX_LINE - at, "%s%" PRId64 ":%" PRId64, i ? "," : "",
                       runs[i].offset, runs[i].length);
    ck_assert_str_eq(got, want);
    free(runs);
    ref_map_free(&map);
}

/* The figures suppose the sizes and alignments of x86-64. */
static bool figures_apply(const char *expression)
{
    return (_Alignof(double) == 8 || !strstr(expression, "double")) &&
           (_Alignof(long double) == 16 || !strstr(expression, "long_double"));
}

START_TEST(case_has_its_bounds_runs_and_bytes)
{
    char *rest = lines[_i], *fields[COLUMNS];
    int64_t numbers[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        ck_assert_ptr_nonnull(rest);
        fields[i] = strsep(&rest, "\t");
        numbers[i] = strtoll(fields[i], NULL, 10);
    }
    ref_type *description = described("%s", fields[TYPE]);
    if (figures_apply(fields[TYPE])) {
        ref_map item = ref_type_map(description, 1);
        ck_assert_int_eq(item.size, numbers[SIZE]);
        ck_assert_int_eq(item.lb, numbers[LB]);
        ck_assert_int_eq(item.extent, numbers[EXTENT]);
        ck_assert_int_eq(item.true_lb, numbers[TRUE_LB]);
        ck_assert_int_eq(item.true_extent, numbers[TRUE_EXTENT]);
        ref_map_free(&item);
        assert_runs(description, numbers[COUNT], fields[RUNS]);
    }
    ref_random random = seeded(_i);
    assert_like_reference(ref_share(description), numbers[COUNT], &random);
    assert_like_reference(ref_share(description), 1, &random);
    assert_like_reference(description, 37, &random);
}
END_TEST

void add_cases(TCase *group)
{
    FILE *file = fopen(CASES_TSV, "r");
    int rows = 0;
    while (file && rows < MAX_ROWS && fgets(lines[rows], MAX_LINE, file))
        rows++;
    if (rows < 2 || !feof(file)) {
        (void)fputs("cannot read all of " CASES_TSV "\n", stderr);
        exit(1);
    }
    (void)fclose(file);
    tcase_add_loop_test(group, case_has_its_bounds_runs_and_bytes, 1, rows);
}
