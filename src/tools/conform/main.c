/* dataloop-conform: tests the datatypes of the MPI that it was built with against the engine. */
#include "../clock.h"
#include "embedded.h"
#include "report.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_CASES = 3000, DEFAULT_SECONDS = 40, GRACE_SECONDS = 12, MOST_ITEMS = 3 };

static const char usage[] =
    "Usage: dataloop-conform [OPTION]... [TYPE]\n"
    "Test this MPI's datatypes: on corner cases and random types, or on one TYPE.\n"
    "Under 'mpiexec -n 2' it also tests Send, Put, Get and Accumulate.\n\n"
    "Any of these three chooses random types alone:\n"
    "  --seed N           of the random types (1)\n"
    "  --cases N          how many to test (3000, or no limit with --seconds)\n"
    "  --seconds S        when to stop (40, or no limit with --cases)\n\n"
    "  --timeout S        after which a check has hung (5)\n"
    "  --reproducers DIR  write a standalone C program for each finding\n"
    "  --accept FILE      findings whose ids FILE lists are no faults\n"
    "  --ids              print the findings as a file for --accept\n"
    "  --tap              print them in the Test Anything Protocol\n"
    "  --help, --version\n\n"
    "Exit status: 0 if it found no faults, 1 if it did, 2 if it could not run.\n"
    "Example: dataloop-conform --reproducers bugs 'vector(4,1,-1,char)'\n";

struct options {
    uint64_t seed;
    double cases, seconds, timeout;
    bool corners;
    const char *reproducers;
    struct accepted accepted;
    void (*print)(const struct findings *findings, const char *title);
    dloop_type *type;
};

static uint64_t whole_number(const char *option, const char *text)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (errno || end == text || *end || strchr(text, '-'))
        errx(2, "%s needs a whole number from 0 up", option);
    return value;
}

static double positive_number(const char *option, const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (*end || !(value > 0 && value <= 1e9))
        errx(2, "%s needs a number above 0, and at most 1e9", option);
    return value;
}

static dloop_type *parse(const char *text, size_t length)
{
    dloop_type *type;
    dloop_parse_error error;
    if (dloop_type_parse(text, length, NULL, &type, &error))
        errx(2, "in the type, at character %zu: %s", error.offset + 1, error.message);
    return type;
}

static void set_option(struct options *options, int option)
{
    options->corners &= !strchr("scS", option);
    switch (option) {
    case 's':
        options->seed = whole_number("--seed", optarg);
        break;
    case 'c':
        if ((options->cases = (double)whole_number("--cases", optarg)) == 0)
            errx(2, "--cases needs at least 1");
        break;
    case 'S':
        options->seconds = positive_number("--seconds", optarg);
        break;
    case 't':
        options->timeout = positive_number("--timeout", optarg);
        break;
    case 'r':
        options->reproducers = optarg;
        break;
    case 'a':
        options->accepted = read_accepted(optarg);
        break;
    case 'i':
    case 'T':
        options->print = option == 'i' ? print_ids : print_tap;
        break;
    case 'h':
    case 'v':
        fputs(option == 'h' ? usage : "dataloop-conform " PACKAGE_VERSION "\n", stdout);
        exit(0);
    default:
        errx(2, "see --help");
    }
}

static struct options read_options(int argc, char **argv)
{
    static const struct option names[] = {{"seed", 1, NULL, 's'},
                                          {"cases", 1, NULL, 'c'},
                                          {"seconds", 1, NULL, 'S'},
                                          {"timeout", 1, NULL, 't'},
                                          {"reproducers", 1, NULL, 'r'},
                                          {"accept", 1, NULL, 'a'},
                                          {"ids", 0, NULL, 'i'},
                                          {"tap", 0, NULL, 'T'},
                                          {"help", 0, NULL, 'h'},
                                          {"version", 0, NULL, 'v'},
                                          {0}};
    struct options options = {.seed = 1, .timeout = 5, .corners = true, .print = print_for_people};
    for (int option; (option = getopt_long(argc, argv, "h", names, NULL)) != -1;)
        set_option(&options, option);
    if (argc - optind > options.corners)
        errx(2, "give one type, in quotes, or else --seed, --cases or --seconds");
    if (optind < argc)
        options.type = parse(argv[optind], strlen(argv[optind]));
    if (options.cases == 0 && options.seconds == 0) {
        options.cases = DEFAULT_CASES;
        options.seconds = DEFAULT_SECONDS;
    }
    options.cases = options.cases > 0 ? options.cases : 1e18;
    options.seconds = options.seconds > 0 ? options.seconds : 1e18;
    if (options.reproducers && mkdir(options.reproducers, 0777) && errno != EEXIST)
        err(2, "cannot make %s", options.reproducers);
    return options;
}

/* One line that rewrites itself on a terminal, and elsewhere a line every ten seconds. */
static void show_progress(const struct findings *findings, double start)
{
    static double shown;
    double elapsed = seconds_now() - start;
    bool terminal = isatty(STDERR_FILENO);
    if (elapsed - shown < (terminal ? 0.2 : 10))
        return;
    shown = elapsed;
    fprintf(stderr, "%.0f s, %ld cases, %d findings%s", elapsed, findings->cases, findings->count,
            terminal ? "\033[K\r" : "\n");
}

static void examine_corners(struct findings *findings, double start)
{
    for (dloop_basic basic = 0; basic < DLOOP_BASIC_COUNT; basic++) {
        if (basic != DLOOP_PACKED) /* its bytes are the MPI's own affair */
            examine(findings, dloop_type_basic(basic), 2, basic == DLOOP_INT);
        show_progress(findings, start);
    }
    for (const char *row = strchr(corner_cases, '\n'); row[1]; row = strchr(row + 1, '\n')) {
        const char *text = strchr(row, '\t') + 1, *end = strchr(text, '\t');
        dloop_type *type = parse(text, end - text);
        examine(findings, type, (int)strtol(end, NULL, 10), false);
        dloop_type_free(type);
        show_progress(findings, start);
    }
    static const char huge[] = "vector(100000, 100000, 100001, double)";
    dloop_type *type = parse(huge, strlen(huge));
    examine(findings, type, 1, false);
    dloop_type_free(type);
}

static void examine_all(struct findings *findings, const struct options *options)
{
    double start = seconds_now();
    findings->deadline = start + options->seconds + GRACE_SECONDS;
    if (options->type) {
        for (int count = 1; count <= MOST_ITEMS; count++)
            examine(findings, options->type, count, false);
        return;
    }
    if (options->corners)
        examine_corners(findings, start);
    uint64_t state = options->seed;
    for (int64_t i = 0;
         (double)i < options->cases && seconds_now() - start < options->seconds && !job_is_lost();
         i++) {
        dloop_type *type = random_type(&state);
        examine(findings, type, (int)random_between(&state, 1, MOST_ITEMS), false);
        dloop_type_free(type);
        show_progress(findings, start);
    }
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
}

static bool write_reproducers(const struct findings *findings, const char *folder)
{
    for (const struct finding *f = findings->list; f < findings->list + findings->count; f++) {
        char path[PATH_MAX];
        struct verdict verdict = {REFUSED, "the path is too long"};
        if (snprintf(path, sizeof path, "%s/%s.c", folder, f->id) < (int)sizeof path)
            verdict = ask(f->check, f->type, f->count, path);
        if (verdict.outcome != PASSED) {
            warnx("cannot write %s: %s", path, verdict.detail);
            return false;
        }
    }
    return true;
}

static void report(struct findings *findings, const struct options *options, struct greeting job)
{
    char title[256], seed[32] = "";
    conclude(findings);
    if (!options->type)
        snprintf(seed, sizeof seed, ", seed %" PRIu64, options->seed);
    snprintf(title, sizeof title, "%s, %s: %ld cases%s%s", job.version,
             job.ranks > 1 ? "two ranks" : "one rank", findings->cases, seed,
             job_is_lost() ? ", until the job broke" : "");
    accept_findings(findings, options->accepted);
    options->print(findings, title);
}

int main(int argc, char **argv)
{
    static struct findings findings;
    struct options options = read_options(argc, argv);
    struct greeting job = start_workers(options.timeout);
    examine_all(&findings, &options);
    report(&findings, &options, job);
    if (fflush(stdout))
        err(2, "cannot write the report");
    bool written = !options.reproducers || write_reproducers(&findings, options.reproducers);
    stop_workers();
    dloop_type_free(options.type);
    if (findings.runs[CHECK_SIZE] == 0)
        errx(2, "this MPI need not take the type: it has a subarray of no elements, or needs a "
                "Fortran type or a large-count constructor that is missing");

    bool faults = false;
    for (int i = 0; i < findings.count; i++)
        faults |= is_fault(&findings.list[i]);
    return written ? faults : 2;
}
