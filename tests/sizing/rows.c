/* Keeps the books for the tests of rows.h. What a rank expects of the report goes to expected.RANK,
 * one JSON object to a line. */
#include "rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <dataloop_size.h>

int me, next, previous;
MPI_Status *no_statuses = MPI_STATUSES_IGNORE;
int sent[BUFFER_INTS], received[BUFFER_INTS];
MPI_Datatype gapped;
MPI_Comm reversed;

static FILE *expected;
static int failures, depth;

static struct plan {
    int64_t out, in, cells[ONE_SIDED + 1][RANKS][RANKS];
} planned;

/* What the hooks reported and no test has expected yet. */
static struct balance {
    const char *function;
    int64_t out, in;
} balances[512];

static struct balance *balance_of(const char *function)
{
    struct balance *balance = balances;
    while (balance->function && strcmp(balance->function, function) != 0)
        balance++;
    balance->function = function;
    return balance;
}

void require_at(const char *file, int line, bool holds, const char *condition)
{
    if (!holds)
        printf("%s:%d: rank %d: %s is false\n", file, line, me, condition);
    failures += !holds;
}

static void on_enter(void *context, const char *function)
{
    REQUIRE(context == balances && strncmp(function, "MPI", 3) == 0 && depth == 0);
    depth++;
}

static void on_leave(void *context, const char *function, int result, int64_t nanoseconds)
{
    int ignored;
    (void)context, (void)function, (void)result;
    /* A hook's own calls are not hooked, or this would not end. */
    MPI_Request_get_status(MPI_REQUEST_NULL, &ignored, MPI_STATUS_IGNORE);
    REQUIRE(depth == 1 && nanoseconds == 0);
    depth--;
}

static void on_report(void *context, const char *function, int64_t total, int64_t in, int64_t out)
{
    (void)context;
    REQUIRE(total == in + out);
    balance_of(function)->out += out;
    balance_of(function)->in += in;
}

void plan(int64_t out, int64_t in)
{
    planned = (struct plan){.out = out, .in = in};
}

void plan_cell(enum layer layer, int source, int destination, int64_t bytes)
{
    planned.cells[layer][source][destination] += bytes;
}

void expect_member(const char *function, const char *member, int64_t amount)
{
    fprintf(expected,
            "{\"rank\": %d, \"function\": \"%s\", \"member\": \"%s\", \"n\": %" PRId64 "}\n", me,
            function, member, amount);
}

static void expect_cells(void)
{
    static const char *const layers[] = {"point_to_point", "collective", "one_sided"};
    for (int layer = 0; layer <= ONE_SIDED; layer++)
        for (int from = 0; from < RANKS; from++)
            for (int to = 0; to < RANKS; to++)
                if (planned.cells[layer][from][to])
                    fprintf(expected, "{\"layer\": \"%s\", \"cell\": [%d, %d, %" PRId64 "]}\n",
                            layers[layer], from, to, planned.cells[layer][from][to]);
}

static void expect_no_balance(const char *file, int line)
{
    for (struct balance *balance = balances; balance->function; balance++) {
        if (!balance->out && !balance->in)
            continue;
        printf("%s:%d: rank %d: %s is off by %+" PRId64 " out and %+" PRId64 " in\n", file, line,
               me, balance->function, balance->out, balance->in);
        balance->out = balance->in = 0;
        failures++;
    }
}

void expect_at(const char *file, int line, const char *function)
{
    balance_of(function)->out -= planned.out;
    balance_of(function)->in -= planned.in;
    expect_no_balance(file, line);
    expect_member(function, "bytes_out", planned.out);
    expect_member(function, "bytes_in", planned.in);
    expect_cells();
}

void run_at(const char *file, int line, const char *function, MPI_Request *request, int starts)
{
    expect_no_balance(file, line);
    for (int start = 0; start < starts; start++) {
        MPI_Status status = {.MPI_ERROR = GARBAGE};
        if (start == 0)
            MPI_Start(request);
        else
            MPI_Startall(1, request);
        MPI_Waitall(1, request, start == 0 ? no_statuses : &status);
        expect_at(file, line, function);
    }
    MPI_Wait(request, MPI_STATUS_IGNORE); /* inactive */
    MPI_Request_free(request);
    expect_no_balance(file, line);
}

static void set_up(void)
{
    static const dloop_size_hooks hooks = {on_enter, on_leave, on_report, balances};
    char name[32];
    dloop_size_set_hooks(&hooks);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    next = (me + 1) % RANKS;
    previous = (me + RANKS - 1) % RANKS;
    snprintf(name, sizeof name, "expected.%d", me);
    expected = fopen(name, "w");
    if (!expected)
        MPI_Abort(MPI_COMM_WORLD, 1);
    setvbuf(expected, NULL, _IOLBF, 0); /* if the host aborts, it shows how far the rank came */
    MPI_Type_vector(2, 1, 3, MPI_INT, &gapped);
    MPI_Type_commit(&gapped);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -me, &reversed);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    set_up();
    test_point_to_point();
    test_requests();
    test_collectives();
    test_intercommunicators();
    test_neighbourhoods();
    test_one_sided();
    test_files();
    test_packing();
    expect_no_balance(__FILE__, __LINE__);
    MPI_Comm_free(&reversed);
    MPI_Type_free(&gapped);
    MPI_Finalize();
    return fclose(expected) != 0 || failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
