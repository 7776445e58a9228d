/* dataloop runs: lists a type's runs as they come. */
#include "command.h"
#include "text.h"

#include <inttypes.h>

static bool print_run(void *context, int64_t offset, int64_t length)
{
    return fprintf(context, "%" PRId64 " %" PRId64 "\n", offset, length) > 0;
}

bool visit_runs(const dloop_type *type, dloop_run_fn visit, void *context)
{
    dloop_segment segment;
    if (!succeeded(dloop_segment_init(&segment, NULL, 1, type)))
        return false;
    int error = dloop_segment_each_run(&segment, INT64_MAX, visit, context);
    dloop_segment_destroy(&segment);
    return succeeded(error);
}

static bool list_runs(const struct request *request)
{
    return visit_runs(request->items, print_run, stdout);
}

const struct command runs_command = {
    .name = "runs",
    .operands = "TYPE",
    .summary = "list the runs of bytes, in packed order",
    .details = "Prints \"offset length\" in bytes for each run, in packed order.\n"
               "Runs that touch are merged, also across items.",
    .example = "--count 2 'vector(3, 2, 4, double)'",
    .flags = OPTION_COUNT,
    .takes_type = true,
    .run = list_runs,
};
