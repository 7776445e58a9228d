/* Runs the checks on a case, and gathers the failures by cause. */
#ifndef CONFORM_FINDINGS_H
#define CONFORM_FINDINGS_H

#include "types.h"
#include "worker.h"

struct finding {
    char id[64]; /* check-outcome-cause */
    enum severity severity;
    enum check_id check;
    const char *rule;
    long cases;
    bool accepted;
    bool elusive; /* it does not show in a fresh process */
    /* The smallest example. */
    dloop_type *type;
    int count;
    struct verdict verdict;
};

struct test_case {
    dloop_type *type;
    int count;
    bool sound[CHECK_COUNT];
};

enum { MAX_POSTPONED = 1 << 14 };

struct findings {
    struct finding *list;
    int count;
    long cases, runs[CHECK_COUNT];
    long avoided; /* checks left out because the type has all that a known crash needs */
    int postponed_count;
    struct test_case postponed[MAX_POSTPONED];
    double deadline; /* after which failures are no longer shrunk */
};

/* Runs the checks that can fail, and the advisory ones too if asked. Those that need a partner are
 * postponed, since a crash in one of them ends the job. */
void examine(struct findings *findings, const dloop_type *type, int count, bool advise);

/* Tries each finding again in a fresh process, as its reproducer would, runs the postponed checks,
 * and puts the gravest first. */
void conclude(struct findings *findings);

static inline bool is_fault(const struct finding *finding)
{
    return finding->severity != ADVISORY && !finding->accepted;
}

#endif
