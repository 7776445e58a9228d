/* dataloop bench: times pack and unpack beside memcpy. */
#include "clock.h"
#include "command.h"
#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

static const double BATCH_SECONDS = 0.001, TOTAL_SECONDS = 0.1;
enum { MIN_BATCHES = 3 };

struct bench {
    const dloop_type *type;
    int64_t count, bytes;
    bool external32;
    char *buffer, *packed, *copy;
};

typedef int batch_fn(const struct bench *bench, int64_t calls);

static int pack_batch(const struct bench *b, int64_t calls)
{
    __typeof__(&dloop_pack) pack = b->external32 ? dloop_pack_external32 : dloop_pack;
    int error = DLOOP_OK;
    for (int64_t position = 0; calls > 0 && !error; calls--, position = 0)
        error = pack(b->buffer, b->count, b->type, b->packed, b->bytes, &position);
    return error;
}

static int unpack_batch(const struct bench *b, int64_t calls)
{
    __typeof__(&dloop_unpack) unpack = b->external32 ? dloop_unpack_external32 : dloop_unpack;
    int error = DLOOP_OK;
    for (int64_t position = 0; calls > 0 && !error; calls--, position = 0)
        error = unpack(b->buffer, b->count, b->type, b->packed, b->bytes, &position);
    return error;
}

static int memcpy_batch(const struct bench *b, int64_t calls)
{
    for (; calls > 0; calls--) {
        memcpy(b->copy, b->packed, (size_t)b->bytes);
        __asm__ volatile("" ::: "memory"); /* or the compiler keeps one call */
    }
    return DLOOP_OK;
}

/* The seconds a call takes in the best batch. Batches double until the clock's cost is lost. */
static bool measure(const struct bench *bench, batch_fn *batch, double *best)
{
    double deadline = seconds_now() + TOTAL_SECONDS;
    int64_t calls = 1;
    for (int batches = 0; batches < MIN_BATCHES || seconds_now() < deadline;) {
        double start = seconds_now();
        if (!succeeded(batch(bench, calls)))
            return false;
        double elapsed = seconds_now() - start;
        if (elapsed < BATCH_SECONDS)
            calls *= 2;
        else if (batches++ == 0 || elapsed / (double)calls < *best)
            *best = elapsed / (double)calls;
    }
    return true;
}

static void print_row(const char *name, int64_t bytes, double seconds, double memcpy_seconds)
{
    printf("%-8s %10s %9.2f %13.2f\n", name, seconds_figure(seconds).text,
           (double)bytes / seconds / 1e9, seconds / memcpy_seconds);
}

static bool compare(const struct bench *bench, int64_t runs)
{
    double pack, unpack, copy;
    /* Unpacking comes first: pages that were never written would all read as one page. */
    memset(bench->packed, 1, (size_t)bench->bytes);
    if (!measure(bench, unpack_batch, &unpack) || !measure(bench, pack_batch, &pack) ||
        !measure(bench, memcpy_batch, &copy))
        return false;
    printf("%s in %" PRId64 " run%s, %s kernels%s\n\n", bytes_figure((double)bench->bytes).text,
           runs, plural(runs), dloop_isa(), bench->external32 ? ", external32" : "");
    printf("%-8s %10s %9s %13s\n", "", "time", "GB/s", "time/memcpy");
    print_row("pack", bench->bytes, pack, copy);
    print_row("unpack", bench->bytes, unpack, copy);
    print_row("memcpy", bench->bytes, copy, copy);
    return true;
}

/* Only the pages that hold data are ever touched, so a sparse type may span more than memory. */
static bool fits_in_memory(const dloop_type *items, int64_t packed_bytes)
{
    double page = (double)sysconf(_SC_PAGESIZE), limit = page * (double)sysconf(_SC_PHYS_PAGES) / 2;
    double touched = MIN((double)dloop_type_true_extent(items),
                         (double)dloop_type_size(items) + 2 * page * (double)run_count(items));
    double needed = touched + 2 * (double)packed_bytes;
    return needed <= limit ||
           complain("timing this type could take %s, more than half of this machine's memory",
                    bytes_figure(needed).text);
}

static bool compare_in_fresh_memory(struct bench *bench, const dloop_type *items)
{
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE), first = (uint64_t)dloop_type_true_lb(items);
    uint64_t stream = roundup((uint64_t)bench->bytes, page), lead = first % page;
    uint64_t length = 2 * stream + lead + (uint64_t)dloop_type_true_extent(items);
    char *memory = mmap(NULL, MIN(length, SIZE_MAX), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return complain("cannot map the %s that this type spans: %s",
                        bytes_figure((double)length).text, strerror(errno));
    bench->packed = memory;
    bench->copy = memory + stream;
    bench->buffer = (char *)((uintptr_t)memory + (uintptr_t)(2 * stream + lead - first));
    bool done = compare(bench, run_count(items));
    munmap(memory, length);
    return done;
}

static bool run_bench(const struct request *request)
{
    struct bench bench = {.type = request->type,
                          .count = request->count,
                          .external32 = request->flags & OPTION_EXTERNAL32};
    if (!succeeded(packed_size(request, &bench.bytes)))
        return false;
    if (bench.bytes == 0)
        return complain("there are no data to time");
    return fits_in_memory(request->items, bench.bytes) &&
           compare_in_fresh_memory(&bench, request->items);
}

const struct command bench_command = {
    .name = "bench",
    .operands = "TYPE",
    .summary = "time pack and unpack beside memcpy",
    .details = "Times pack and unpack beside a memcpy of the packed size, on one thread with warm\n"
               "caches. DATALOOP_ISA=portable (or avx2) chooses lower kernels.",
    .example = "--count 2000 'struct([3, 1], [0, 40], [double, int])'",
    .flags = OPTION_COUNT | OPTION_EXTERNAL32,
    .takes_type = true,
    .run = run_bench,
};
