#include "reproducer.h"
#include "arguments.h"
#include "embedded.h"
#include "expect.h"
#include "types.h"

#include <ctype.h>
#include <inttypes.h>

/* Copies a source file, with our own headers in the place of their #include lines. */
static void put_source(FILE *out, const char *name)
{
    static const char include[] = "#include \"";
    for (const char *line = check_source(name), *end; (end = strchr(line, '\n')); line = end + 1) {
        if (strncmp(line, include, strlen(include)) == 0)
            put_source(out, line + strlen(include));
        else
            fwrite(line, 1, end + 1 - line, out);
    }
}

static void put_name(FILE *out, MPI_Datatype named)
{
    char name[MPI_MAX_OBJECT_NAME] = "";
    int length;
    MPI_Type_get_name(named, name, &length);
    fputs(name, out);
}

static void put_integer(FILE *out, const dloop_contents *call, int64_t index)
{
    struct host_integer integer = host_integer(call, index);
    if (integer.name)
        fputs(integer.name, out);
    else
        fprintf(out, "%" PRId64, integer.value);
}

/* C has no empty arrays, so those get a 0. */
static void put_integers(FILE *out, const char *type, const dloop_contents *call, int64_t first,
                         int64_t count)
{
    fprintf(out, "(%s[]){%s", type, count ? "" : "0");
    for (int64_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        put_integer(out, call, first + i);
    }
    fputs("}", out);
}

static void put_arguments(FILE *out, const dloop_contents *call, bool large)
{
    const struct constructor *constructor = &constructors[call->combiner];
    int64_t index = 0, n = array_length(call);
    for (const char *letter = constructor->arguments; *letter; letter++) {
        const char *type = *letter == 'D' && constructor->in_bytes ? "MPI_Aint" : "int";
        if (islower(*letter))
            put_integer(out, call, index);
        else
            put_integers(out, large && strchr("CLD", *letter) ? "MPI_Count" : type, call, index, n);
        index += islower(*letter) ? 1 : n;
        fputs(", ", out);
    }
}

/* Declares a variable for each node, children first, and returns the number in its name. */
static int put_constructors(FILE *out, const dloop_type *type, bool large, int *variables)
{
    dloop_contents call = dloop_type_contents(type);
    int *old = zeroed(call.type_count, sizeof(int));
    for (int64_t i = 0; i < call.type_count; i++)
        old[i] = put_constructors(out, call.types[i], large, variables);
    int number = ++*variables;
    fprintf(out, "    MPI_Datatype t%d = ", number);
    if (call.combiner == DLOOP_COMBINER_NAMED) {
        put_name(out, dloop_mpi_basic((dloop_basic)call.integers[0]));
        fputs(";\n", out);
        free(old);
        return number;
    }
    fprintf(out, "MPI_DATATYPE_NULL;\n    CALL(%s%s(", constructors[call.combiner].function,
            large && call.combiner != DLOOP_COMBINER_DUP ? "_c" : "");
    if (call.combiner == DLOOP_COMBINER_RESIZED)
        fprintf(out, "t%d, ", old[0]);
    put_arguments(out, &call, large);
    if (call.combiner == DLOOP_COMBINER_STRUCT) {
        fputs(call.type_count ? "(MPI_Datatype[]){" : "(MPI_Datatype[]){MPI_BYTE", out);
        for (int64_t i = 0; i < call.type_count; i++)
            fprintf(out, "%st%d", i ? ", " : "", old[i]);
        fputs("}, ", out);
    } else if (call.combiner != DLOOP_COMBINER_RESIZED) {
        fprintf(out, "t%d, ", old[0]);
    }
    fprintf(out, "&t%d));\n", number);
    free(old);
    return number;
}

static void put_type(FILE *out, const char *member, const dloop_type *type, bool large,
                     int *variables)
{
    int number = put_constructors(out, type, large, variables);
    fprintf(out, "    CALL(MPI_Type_commit(&t%d));\n    t->%s = t%d;\n\n", number, member, number);
}

static void put_bytes(FILE *out, const unsigned char *bytes, int count)
{
    fputs(count ? "{" : "{0", out);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s0x%02x", i ? ", " : "", bytes[i]);
    fputs("}", out);
}

static void put_map(FILE *out, const struct trial *t, enum check_id check)
{
    fprintf(out, "        .count = %d, .low = %ld, .high = %ld, .overlaps = %d,\n", t->count,
            t->low, t->high, t->overlaps);
    if (check == CHECK_ACCUMULATE)
        fprintf(out, "        .op = %s,\n",
                t->op == MPI_SUM    ? "MPI_SUM"
                : t->op == MPI_BXOR ? "MPI_BXOR"
                                    : "MPI_REPLACE");
    if (check == CHECK_EXTERNAL32) {
        fprintf(out, "        .external_size = %d, .external = (unsigned char[])",
                t->external_size);
        put_bytes(out, t->external, t->external_size);
        fputs(",\n", out);
    }
    if (t->element_count == 0)
        return;
    fprintf(out, "        .element_count = %d, .elements = (struct element[]){\n",
            t->element_count);
    for (const struct element *e = t->elements; e < t->elements + t->element_count; e++) {
        fputs("            {", out);
        put_name(out, e->type);
        fprintf(out, ", %ld, %d, %#x, ", e->offset, e->size, e->padding);
        put_bytes(out, e->value, e->size);
        fputs("},\n", out);
    }
    fputs("        },\n", out);
}

static void put_trial(FILE *out, enum check_id check, const dloop_type *type, int count)
{
    struct trial t = {0};
    dloop_contents call = dloop_type_contents(type);
    if (check == CHECK_SIZE) /* building the type may be what crashes */
        expect_queries(&t, type);
    else
        begin_trial(&t, check, type, count);
    fprintf(out,
            "    struct trial *t = &(struct trial){\n        .size = %lld, .lb = %lld, .extent = "
            "%lld, .true_lb = %lld, .true_extent = %lld,\n",
            (long long)t.size, (long long)t.lb, (long long)t.extent, (long long)t.true_lb,
            (long long)t.true_extent);
    if (check == CHECK_CONTENTS || check == CHECK_LARGE) {
        fprintf(out,
                "        .combiner = %s, .type_count = %d, .argument_count = %d,\n        "
                ".arguments = ",
                constructors[call.combiner].constant, t.type_count, t.argument_count);
        put_integers(out, "MPI_Count", &call, 0, t.argument_count);
        fputs(",\n", out);
    }
    if (checks[check].needs & NEEDS_MAP)
        put_map(out, &t, check);
    fputs("    };\n", out);
    end_trial(&t);
}

void write_reproducer(FILE *out, enum check_id check, const dloop_type *type, int count)
{
    char *text = type_text(type);
    int variables = 0;
    fprintf(out,
            "/* Written by dataloop-conform: the %s check on %d of\n *     %s\n * %s\n"
            " * Build with mpicc and run on %s. main() is at the end. */\n\n",
            checks[check].name, count, text, checks[check].rule,
            checks[check].needs & NEEDS_PARTNER ? "two ranks" : "one rank");
    free(text);
    put_source(out, checks[check].file);
    fputs("\nint main(int argc, char **argv)\n{\n    MPI_Init(&argc, &argv);\n"
          "    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);\n"
          "    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);\n\n",
          out);
    put_trial(out, check, type, count);
    put_type(out, "type", type, !fits_plain_constructors(type), &variables);
    if (check == CHECK_LARGE)
        put_type(out, "large", type, true, &variables);
    fprintf(out,
            "    if (!t->fault[0])\n        %s(t);\n"
            "    puts(t->fault[0] ? t->fault : \"no fault\");\n    MPI_Finalize();\n"
            "    return t->fault[0] != 0;\n}\n",
            checks[check].function);
}
