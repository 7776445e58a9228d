/* The `dataloop` command: options, help and exit status. */
#include "command.h"
#include "text.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 1, EXIT_USAGE = 2 };

static const struct command *const commands[] = {
    &describe_command, &runs_command,  &draw_command,   &pack_command,
    &unpack_command,   &bench_command, &report_command, NULL};

static const struct option_help {
    enum flag flag;
    const char *name, *value, *meaning;
} options[] = {
    {OPTION_COUNT, "count", "N", "take N items, one extent apart (default 1)"},
    {OPTION_OFFSET, "offset", "BYTES", "where in ARRAY the buffer begins (default 0)"},
    {OPTION_EXTERNAL32, "external32", "", "packed data are in MPI's portable representation"},
    {OPTION_FORCE, "force", "", "replace PACKED if it exists"},
    {OPTION_NO_UNDO, "no-undo", "", "keep no copy: faster, but a failure leaves ARRAY half done"},
    {OPTION_JSON, "json", "", "print a JSON object"},
    {OPTION_SVG, "svg", "", "print an SVG image"},
    {OPTION_HTML, "html", "", "print one self-contained web page"},
    {OPTION_HELP, "help", "", "show this help"},
};
enum { OPTIONS = sizeof options / sizeof *options };

static void print_overview(FILE *out)
{
    fputs("Usage: dataloop COMMAND [OPTION]... OPERAND...\n"
          "See what an MPI datatype does.\n\n",
          out);
    for (const struct command *const *c = commands; *c; c++)
        fprintf(out, "  %-8s %-18s %s\n", (*c)->name, (*c)->operands, (*c)->summary);
    fputs("\nTYPE is an expression, or - to read one from standard input:\n"
          "  dataloop describe 'vector(3, 2, 4, double)'\n\n"
          "'dataloop COMMAND --help' tells more, and 'man dataloop' has the notation.\n",
          out);
}

static bool takes(const struct command *command, enum flag flag)
{
    return (command->flags | OPTION_HELP) & flag;
}

static void print_help(const struct command *command)
{
    printf("Usage: dataloop %s [OPTION]... %s\n\n%s\n", command->name, command->operands,
           command->details);
    if (command->takes_type)
        puts("TYPE is an expression, or - to read one from standard input.");
    puts("\nOptions:");
    for (const struct option_help *o = options; o < options + OPTIONS; o++)
        if (takes(command, o->flag))
            printf("  --%s %-*s %s\n", o->name, 13 - (int)strlen(o->name), o->value, o->meaning);
    printf("\nExample:\n  dataloop %s %s\n", command->name, command->example);
}

static bool parse_number(const char *option, const char *text, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return (end != text && !*end && !errno && *number >= 0) ||
           complain("--%s needs a whole number from 0 to 2^63-1, not '%s'", option, text);
}

static bool parse_options(const struct command *command, int argc, char **argv, struct request *r)
{
    struct option known[OPTIONS + 1] = {{0}}, *next = known;
    for (const struct option_help *o = options; o < options + OPTIONS; o++)
        if (takes(command, o->flag))
            *next++ = (struct option){o->name, *o->value ? required_argument : no_argument, NULL,
                                      (int)o->flag};
    for (int flag; (flag = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (flag == '?' || (flag == OPTION_COUNT && !parse_number("count", optarg, &r->count)) ||
            (flag == OPTION_OFFSET && !parse_number("offset", optarg, &r->offset)))
            return false;
        r->flags |= flag == 'h' ? OPTION_HELP : (unsigned)flag;
    }
    return true;
}

static bool check_operands(const struct command *command, int count, char **operands)
{
    int wanted = command->takes_type + command->files, from_stdin = 0;
    if (count != wanted)
        return complain("%s takes %s, but got %d operand%s%s", command->name, command->operands,
                        count, plural(count),
                        count > wanted && command->takes_type ? "; put the type in quotes" : "");
    for (int i = 0; i < count && i < 2; i++)
        from_stdin += strcmp(operands[i], "-") == 0;
    return from_stdin < 2 || complain("the type and the data cannot both be standard input");
}

static bool run_on_type(const struct command *command, const char *expression, struct request *r)
{
    dloop_type *type = read_type(expression), *items = NULL;
    if (!type)
        return false;
    int error = r->count == 1 ? DLOOP_OK : dloop_type_contiguous(r->count, type, &items);
    r->type = type;
    r->items = items ? items : type;
    bool done = error ? complain("--count %" PRId64 ": %s", r->count, dloop_strerror(error))
                      : command->run(r);
    dloop_type_free(items);
    dloop_type_free(type);
    return done;
}

static int run(const struct command *command, int argc, char **argv)
{
    struct request request = {.count = 1};
    argv[0] = "dataloop"; /* for getopt's messages */
    if (!parse_options(command, argc, argv, &request) ||
        !(request.flags & OPTION_HELP || check_operands(command, argc - optind, argv + optind))) {
        fprintf(stderr, "Try 'dataloop %s --help'.\n", command->name);
        return EXIT_USAGE;
    }
    if (request.flags & OPTION_HELP) {
        print_help(command);
        return EXIT_SUCCESS;
    }
    request.files = argv + optind + command->takes_type;
    bool done =
        command->takes_type ? run_on_type(command, argv[optind], &request) : command->run(&request);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

static int dispatch(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    for (const struct command *const *c = commands; *c; c++)
        if (strcmp(word, (*c)->name) == 0)
            return run(*c, argc - 1, argv + 1);
    if (strcmp(word, "--version") == 0) {
        puts(PACKAGE_STRING);
        return EXIT_SUCCESS;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (argc > 1)
        complain("unknown command '%s'", word);
    print_overview(stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cannot("write", "standard output");
        return EXIT_BAD_INPUT;
    }
    return status;
}
