#include "findings.h"
#include "../clock.h"

#include <err.h>

struct failure {
    enum check_id check;
    int count;
    struct verdict verdict;
    double deadline;
};

static bool earlier_checks_pass(enum check_id check, const dloop_type *type, int count)
{
    while (check != CHECK_SIZE) {
        check = checks[check].after;
        if (ask(check, type, count, NULL).outcome > SKIPPED)
            return false;
    }
    return true;
}

static bool fails_alike(void *context, const dloop_type *type)
{
    struct failure *failure = context;
    if (seconds_now() > failure->deadline ||
        !earlier_checks_pass(failure->check, type, failure->count))
        return false;
    struct verdict verdict = ask(failure->check, type, failure->count, NULL);
    if (verdict.outcome != failure->verdict.outcome)
        return false;
    failure->verdict = verdict;
    return true;
}

static void shrink_count(struct failure *failure, const dloop_type *type)
{
    int most = failure->count;
    for (failure->count = most > 0; failure->count < most && !fails_alike(failure, type);)
        failure->count++;
}

static const struct {
    const char *name, *bounds_rule;
} causes[TRAITS + 1] = {
    [PAIR] = {"pair", NULL},
    [QUAD] = {"quad", NULL},
    [COMPLEX] = {"complex", NULL},
    [LONG_DOUBLE] = {"long_double", NULL},
    [LONG] = {"long", NULL},
    [WCHAR] = {"wchar", NULL},
    [DARRAY] = {"darray", NULL},
    [SUBARRAY] = {"subarray", NULL},
    [EMPTY] = {"empty",
               "A part without data adds no entry to the type map, so only its markers count."},
    [BACKWARDS] = {"backwards",
                   "lb is the lowest and ub the highest of all entries, whichever way they run."},
    [MARKERS] = {"markers",
                 "Markers stay in every type built on them, and then they alone set the bounds."},
    [MIXED] =
        {"mixed",
         "Without markers, the extent of the data is rounded up once, to their widest alignment."},
    [UNALIGNED] =
        {"unaligned",
         "Without markers, every constructor rounds the extent of the data up to their alignment."},
    [FORTRAN] = {"fortran", NULL},
    [STRUCT] = {"struct", NULL},
    [GAPS] = {"gaps", NULL},
    [TRAITS] = {"plain", NULL},
};

/* A shrunk type has only what the fault needs, so its first trait names the cause. For bounds,
 * those that the standard has a rule about come first. */
static enum trait blame(const dloop_type *type, enum check_id check)
{
    unsigned traits = traits_of(type) | 1U << TRAITS;
    if (checks[check].severity == WRONG_BOUNDS)
        for (enum trait trait = 0; trait < TRAITS; trait++)
            if (traits >> trait & 1 && causes[trait].bounds_rule)
                return trait;
    return __builtin_ctz(traits);
}

static enum severity severity_of(const struct failure *failure)
{
    enum severity of_check = checks[failure->check].severity;
    if (of_check == ADVISORY || failure->verdict.outcome == WRONG)
        return of_check;
    return failure->verdict.outcome == REFUSED ? REFUSAL : CRASH;
}

static bool is_smaller(const dloop_type *a, const dloop_type *b)
{
    char *first = type_text(a), *second = type_text(b);
    bool smaller = strlen(first) < strlen(second);
    free(first);
    free(second);
    return smaller;
}

/* Takes over finding.type. */
static void merge(struct findings *findings, struct finding finding)
{
    for (struct finding *known = findings->list; known < findings->list + findings->count;
         known++) {
        if (strcmp(known->id, finding.id) != 0)
            continue;
        bool smaller = is_smaller(finding.type, known->type);
        dloop_type_free(smaller ? known->type : finding.type);
        finding.cases += known->cases;
        if (smaller)
            *known = finding;
        known->cases = finding.cases;
        return;
    }
    if (!(findings->list = reallocarray(findings->list, findings->count + 1, sizeof finding)))
        err(2, "cannot keep a finding");
    findings->list[findings->count++] = finding;
}

static void record(struct findings *findings, struct failure failure, const dloop_type *type)
{
    static const char *const outcomes[] = {
        [WRONG] = "wrong", [REFUSED] = "error", [CRASHED] = "crash", [HUNG] = "hang"};
    struct finding finding = {.severity = severity_of(&failure),
                              .check = failure.check,
                              .cases = 1,
                              .type = dloop_type_retain(type)};
    if (!job_is_lost()) {
        shrink_count(&failure, finding.type);
        shrink(&finding.type, fails_alike, &failure);
        shrink_count(&failure, finding.type);
    }
    enum trait cause = blame(finding.type, failure.check);
    const struct check *check = &checks[failure.check];
    snprintf(finding.id, sizeof finding.id, "%s-%s-%s", check->name,
             outcomes[failure.verdict.outcome], causes[cause].name);
    if (finding.severity == ADVISORY)
        snprintf(finding.id, sizeof finding.id, "%s-unsafe", check->name);
    finding.rule = failure.check == CHECK_BOUNDS && causes[cause].bounds_rule
                       ? causes[cause].bounds_rule
                       : check->rule;
    finding.count = failure.count;
    finding.verdict = failure.verdict;
    merge(findings, finding);
}

/* Each crash costs a start of MPI, and shrinking it costs dozens. */
static bool would_crash_again(const struct findings *findings, enum check_id check,
                              const dloop_type *type)
{
    for (const struct finding *known = findings->list; known < findings->list + findings->count;
         known++)
        if (known->check == check && known->severity == CRASH &&
            !(traits_of(known->type) & ~traits_of(type)))
            return true;
    return false;
}

/* Runs the checks from first to last whose earlier check is sound. */
static void run_checks(struct findings *findings, const dloop_type *type, int count,
                       enum check_id first, enum check_id last, bool sound[])
{
    for (enum check_id check = first; check <= last; check++) {
        if (!sound[checks[check].after])
            continue;
        if (would_crash_again(findings, check, type)) {
            findings->avoided++;
            sound[check] = false;
            continue;
        }
        struct verdict verdict = ask(check, type, count, NULL);
        sound[check] = verdict.outcome <= SKIPPED;
        findings->runs[check] += verdict.outcome != SKIPPED;
        if (!sound[check])
            record(findings, (struct failure){check, count, verdict, findings->deadline}, type);
    }
}

/* Check by check, so that a crash in a later one leaves the earlier ones complete. */
static void run_postponed(struct findings *findings)
{
    struct test_case *first = findings->postponed, *end = first + findings->postponed_count;
    for (enum check_id check = CHECK_SEND; check <= CHECK_ACCUMULATE; check++)
        for (struct test_case *c = first; c < end && seconds_now() < findings->deadline; c++)
            run_checks(findings, c->type, c->count, check, check, c->sound);
    for (struct test_case *c = first; c < end; c++)
        dloop_type_free(c->type);
    findings->postponed_count = 0;
}

void examine(struct findings *findings, const dloop_type *type, int count, bool advise)
{
    struct test_case c = {dloop_type_retain(type), count, {[CHECK_SIZE] = true}};
    findings->cases++;
    run_checks(findings, type, count, CHECK_SIZE, CHECK_LARGE, c.sound);
    if (advise)
        run_checks(findings, type, count, CHECK_SHORT_BUFFER, CHECK_OVERFLOW, c.sound);
    findings->postponed[findings->postponed_count++] = c;
    if (findings->postponed_count == MAX_POSTPONED)
        run_postponed(findings);
}

static int by_rank(const void *first, const void *second)
{
    const struct finding *a = first, *b = second;
    if (a->severity != b->severity)
        return (int)a->severity - (int)b->severity;
    return a->check != b->check ? (int)a->check - (int)b->check : strcmp(a->id, b->id);
}

void conclude(struct findings *findings)
{
    for (struct finding *f = findings->list; f < findings->list + findings->count; f++) {
        if (checks[f->check].needs & NEEDS_PARTNER || f->verdict.outcome == HUNG)
            continue;
        refresh_worker();
        f->elusive = ask(f->check, f->type, f->count, NULL).outcome != f->verdict.outcome;
    }
    run_postponed(findings);
    if (findings->count)
        qsort(findings->list, findings->count, sizeof *findings->list, by_rank);
}
