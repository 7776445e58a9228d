/* What the subcommands of `dataloop` get from the command line. */
#ifndef TOOLS_COMMAND_H
#define TOOLS_COMMAND_H

#include "dataloop.h"

enum flag {
    OPTION_COUNT = 1 << 0,
    OPTION_OFFSET = 1 << 1,
    OPTION_EXTERNAL32 = 1 << 2,
    OPTION_FORCE = 1 << 3,
    OPTION_NO_UNDO = 1 << 4,
    OPTION_JSON = 1 << 5,
    OPTION_SVG = 1 << 6,
    OPTION_HTML = 1 << 7,
    OPTION_HELP = 1 << 8
};

struct request {
    unsigned flags;
    int64_t count, offset;
    const dloop_type *type;  /* as given */
    const dloop_type *items; /* count of them as one type, so no size or bound overflows */
    char **files;
};

struct command {
    const char *name, *operands, *summary, *details, *example;
    unsigned flags; /* the options that it takes */
    bool takes_type;
    int files;
    bool (*run)(const struct request *request); /* false once it has said what is wrong */
};

extern const struct command describe_command, runs_command, draw_command, pack_command,
    unpack_command, bench_command, report_command;

/* Parses an expression, or standard input for "-". NULL once it has pointed at the mistake. */
dloop_type *read_type(const char *argument);

/* Shows visit the runs of one item. False after a complaint. */
bool visit_runs(const dloop_type *type, dloop_run_fn visit, void *context);

static inline int packed_size(const struct request *request, int64_t *bytes)
{
    return request->flags & OPTION_EXTERNAL32 ? dloop_pack_external32_size(request->items, 1, bytes)
                                              : dloop_pack_size(request->items, 1, bytes);
}

static inline bool is_array(const dloop_type *type)
{
    dloop_combiner combiner = dloop_type_contents(type).combiner;
    return combiner == DLOOP_COMBINER_SUBARRAY || combiner == DLOOP_COMBINER_DARRAY;
}

static inline int64_t upper_bound(const dloop_type *type)
{
    return dloop_type_lb(type) + dloop_type_extent(type);
}

static inline int64_t true_upper_bound(const dloop_type *type)
{
    return dloop_type_true_lb(type) + dloop_type_true_extent(type);
}

static inline int64_t run_count(const dloop_type *type)
{
    int64_t runs = 0;
    dloop_type_runs(type, 1, &runs); /* one item cannot overflow */
    return runs;
}

#endif
