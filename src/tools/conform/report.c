#include "report.h"

static const char *plural(long n)
{
    return n == 1 ? "" : "s";
}

static void print_example(const struct finding *finding, const char *margin)
{
    char *text = type_text(finding->type);
    printf("%stype   %s", margin, text);
    if (finding->count != 1)
        printf(", count %d", finding->count);
    printf("\n%sfound  %s\n%srule   %s\n", margin, finding->verdict.detail, margin, finding->rule);
    if (finding->elusive)
        printf("%snote   A fresh process does not show this, so it depends on earlier calls.\n",
               margin);
    free(text);
}

static void print_coverage(const struct findings *findings)
{
    const char *separator = "Not run: ";
    for (enum check_id check = 0; check < CHECK_COUNT; check++) {
        if (findings->runs[check] == 0 && checks[check].severity != ADVISORY) {
            printf("%s%s", separator, checks[check].name);
            separator = ", ";
        }
    }
    if (*separator == ',')
        puts(".");
    if (findings->avoided)
        printf("%ld check%s left out on types that resemble a known crash.\n", findings->avoided,
               plural(findings->avoided));
}

void print_for_people(const struct findings *findings, const char *title)
{
    static const char *const headings[SEVERITIES] = {
        "Wrong bytes",
        "Crashes and hangs",
        "Valid calls refused",
        "Wrong answers",
        "Bounds that depart from the standard's formulas",
        "Advisories: unsafe, but permitted"};
    int faults = 0, accepted = 0;
    puts(title);
    for (int i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->list[i];
        if (i == 0 || finding->severity != finding[-1].severity)
            printf("\n%s\n", headings[finding->severity]);
        printf("\n  %s (%ld case%s%s)\n", finding->id, finding->cases, plural(finding->cases),
               finding->accepted ? ", accepted" : "");
        print_example(finding, "    ");
        faults += is_fault(finding);
        accepted += finding->accepted;
    }
    puts("");
    print_coverage(findings);
    printf("%d fault%s, %d accepted, %d advisory\n", faults, plural(faults), accepted,
           findings->count - faults - accepted);
}

void print_tap(const struct findings *findings, const char *title)
{
    int number = 0;
    printf("TAP version 13\n# %s\n", title);
    for (enum check_id check = 0; check < CHECK_COUNT; check++) {
        int before = number;
        for (const struct finding *f = findings->list; f < findings->list + findings->count; f++) {
            if (f->check != check)
                continue;
            printf("not ok %d - %s%s\n", ++number, f->id,
                   is_fault(f)   ? ""
                   : f->accepted ? " # TODO accepted"
                                 : " # TODO advisory");
            print_example(f, "# ");
        }
        if (number == before)
            printf("ok %d - %s%s\n", ++number, checks[check].name,
                   findings->runs[check] ? "" : " # SKIP not run");
    }
    printf("1..%d\n", number);
}

void print_ids(const struct findings *findings, const char *title)
{
    printf("# %s\n", title);
    for (int i = 0; i < findings->count; i++) {
        char *text = type_text(findings->list[i].type);
        printf("%-36s # %s\n", findings->list[i].id, text);
        free(text);
    }
}
