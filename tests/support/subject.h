/* What the parts of ref_compare() share: one message, as the engine and the reference see it. */
#ifndef REF_SUBJECT_H
#define REF_SUBJECT_H

#include "compare.h"

struct subject {
    const ref_type *description;
    int64_t items;
    ref_map map;
    ref_buffer user;
    ref_placement placement;
    ref_random *random;
    ref_heap heap; /* some subjects take their memory from it */
    /* The engine's arguments. Some subjects have absolute addresses and a NULL buffer. */
    void *buffer;
    int64_t count;
    dloop_type *type;
};

bool subject_open(struct subject *s, const ref_type *description, int64_t count,
                  ref_placement placement, ref_random *random);
void subject_close(struct subject *s);

/* Names the step that a difference would be reported under. */
__attribute__((format(printf, 1, 2))) void subject_step(const char *format, ...);

/* These keep the first difference, and return whether there has been none. */
bool subject_equal(const char *what, int64_t got, int64_t want);
bool subject_holds(const char *what, const ref_buffer *buffer, const unsigned char *want,
                   const bool *ignored);
bool subject_agrees(void);
#define EXPECT(got, want) subject_equal(#got, got, want)

void subject_compare_plain(struct subject *s);
void subject_compare_external32(struct subject *s);
void subject_compare_every_op(struct subject *s);
void subject_compare_ops(struct subject *s);
void subject_compare_runs(struct subject *s);
void subject_compare_copy(struct subject *s);

#endif
