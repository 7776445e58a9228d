#include "report.h"

#include <inttypes.h>
#include <signal.h>

#include "json.h"
#include "operation.h"
#include "output.h"

enum { TABLE_ROWS = 10 };

static void print_row(const char *name, const struct tally *tally)
{
    fprintf(stderr, "dataloop: %-30s %12" PRId64 " %16" PRId64 " %16" PRId64 "\n", name,
            tally->calls, tally->bytes[SIDE_OUT], tally->bytes[SIDE_IN]);
}

static void print_caveats(const struct job *job, const struct tally *total)
{
    if (total->unknown)
        fprintf(stderr,
                "dataloop: operations left out, as their status was never seen: %" PRId64 "\n",
                total->unknown);
    if (total->upper_bound)
        fprintf(stderr, "dataloop: operations whose bytes in are an upper bound: %" PRId64 "\n",
                total->upper_bound);
    if (!job->complete)
        fputs("dataloop: memory ran out, so some figures are missing\n", stderr);
}

static void print_table(const struct job *job)
{
    const struct tally *tallies = job->ledger->tallies;
    struct load order[FUNCTIONS]; /* with functions in place of ranks */
    struct tally total = {0};
    for (int function = 0; function < FUNCTIONS; function++) {
        const struct tally *tally = &tallies[function];
        order[function] = (struct load){tally->bytes[SIDE_OUT] + tally->bytes[SIDE_IN], function};
        tally_add(&total, tally);
    }
    sort_loads(order, FUNCTIONS);
    fprintf(stderr, "dataloop: %-30s %12s %16s %16s\n", "summed over ranks", "calls", "bytes out",
            "bytes in");
    for (int row = 0; row < TABLE_ROWS && order[row].bytes > 0; row++)
        print_row(function_names[order[row].rank], &tallies[order[row].rank]);
    print_row("all functions", &total);
    print_caveats(job, &total);
}

/* The other ranks offer their cells whether or not rank 0 has a file for them. */
static void ignore_entry(UNUSED void *context, UNUSED const struct matrix_entry *entry)
{
}

static void pass_matrix(const struct job *job)
{
    for (int layer = 0; layer < LAYERS; layer++)
        gather_layer(job, layer, ignore_entry, NULL);
}

/* A limit on file size or a closed standard error must fail the write, and not kill the program. */
static void write_report(const struct job *job, bool spawned)
{
    struct sigaction ignore = {.sa_handler = SIG_IGN}, on_size, on_pipe;
    struct output output;
    sigaction(SIGXFSZ, &ignore, &on_size);
    sigaction(SIGPIPE, &ignore, &on_pipe);
    print_table(job);
    if (output_open(&output, spawned)) {
        json_write_report(output.file, job);
        output_close(&output);
    } else {
        pass_matrix(job);
    }
    sigaction(SIGXFSZ, &on_size, NULL);
    sigaction(SIGPIPE, &on_pipe, NULL);
}

static void report_job(struct job *job, bool spawned)
{
    PMPI_Comm_rank(job->comm, &job->rank);
    PMPI_Comm_size(job->comm, &job->ranks);
    bool gathered = gather_totals(job);
    if (gathered && job->rank == 0)
        write_report(job, spawned);
    else if (gathered)
        pass_matrix(job);
    else if (job->rank == 0)
        fputs("dataloop: no report, because memory ran out\n", stderr);
    free(job->per_rank);
    free(job->loads);
}

void report_run(MPI_Comm comm, bool spawned)
{
    struct ledger *ledger = calloc(1, sizeof *ledger);
    operations_abandon_all(ledger);
    if (ledger)
        calls_sum(ledger);
    if (comm != MPI_COMM_NULL)
        report_job(&(struct job){.comm = comm, .ledger = ledger}, spawned);
    else
        fputs("dataloop: no report, because MPI has no communicator left for it\n", stderr);
    if (ledger)
        ledger_clear(ledger);
    free(ledger);
}
