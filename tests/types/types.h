/* The tests of the type layer. */
#ifndef TESTS_TYPES_H
#define TESTS_TYPES_H

#include "laws.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BASIC(name) dloop_type_basic(DLOOP_##name)
#define LIST(...) ((const int64_t[]){__VA_ARGS__})
#define TYPES(...) ((const dloop_type *const[]){__VA_ARGS__})
#define ASSERT_OK(call) ck_assert_int_eq(call, DLOOP_OK)
#define ADD_TABLE(group, test, table) tcase_add_loop_test(group, test, 0, LENGTH(table))

/* Whether the tests run under a sanitizer, Valgrind or an emulator. */
bool is_light(void);

/* Hands over a type to be freed when the test's process ends, and returns it. */
const dloop_type *kept(const dloop_type *type);

/* These return kept types. */
const dloop_type *parsed(const char *text);
const dloop_type *pair_of(const dloop_type *a, int64_t offset, const dloop_type *b);
const dloop_type *deserialized_copy(const dloop_type *type);

void assert_prints_as(const dloop_type *type, const char *text);

/* Calls check with the fields of each row of a file in tests/data, and returns how many. */
int each_row(const char *name, void (*check)(char *const fields[]));

void add_bounds(TCase *group);
void add_errors(TCase *group);
void add_notation(TCase *group);
void add_hosts(TCase *group);
void add_signatures(TCase *group);
void add_overlap(TCase *group);
void add_bytes(TCase *group);
void add_limits(TCase *group);

#endif
