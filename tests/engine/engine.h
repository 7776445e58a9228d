/* What the engine's tests share. */
#ifndef ENGINE_TESTS_H
#define ENGINE_TESTS_H

#include "compare.h"

#include <check.h>

#define assert_ok(call) ck_assert_int_eq(call, DLOOP_OK)

/* Whether DLOOP_TEST_LIGHT asks for a sample, as under emulators and sanitizers. */
bool light(void);

/* A generator for one test. DLOOP_TEST_SEED changes them all. */
ref_random seeded(uint64_t test);

/* Both take an expression that must be valid. */
__attribute__((format(printf, 1, 2))) dloop_type *parsed(const char *format, ...);
__attribute__((format(printf, 1, 2))) ref_type *described(const char *format, ...);

/* Structs of floats nested this deep. Some of the innermost are repeated, so that the walker
 * needs more frames than a segment has inline. */
ref_type *struct_chain(int depth);

/* Fails with the smallest part of the description that differs from the reference. */
void assert_topics(const ref_type *description, int64_t count, unsigned topics,
                   ref_placement placement, ref_random *random);

/* Compares everything, in each placement, and frees the description. */
void assert_like_reference(ref_type *description, int64_t count, ref_random *random);

/* Compares the bits of two values, leaving padding aside. */
void assert_same_value(dloop_basic basic, const void *got, const void *want);

/* Each file adds its tests to a group, which CK_RUN_CASE can select. */
void add_cases(TCase *group);
void add_random(TCase *group);
void add_shapes(TCase *group);
void add_streaming(TCase *group);
void add_gaps(TCase *group);
void add_external32(TCase *group);
void add_ops(TCase *group);
void add_errors(TCase *group);
void add_allocation(TCase *group);
void add_threads(TCase *group);
void add_scale(TCase *group);
void add_inspect(TCase *group);

#endif
