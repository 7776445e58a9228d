/* Packs one large message from several OpenMP threads, each taking a range of its bytes.
 *
 * The engine starts no threads. A seek costs next to nothing, so each thread makes a segment of
 * its own, and the ranges need not respect items or elements. The program prints how the time
 * falls with the number of threads, and checks the bytes each time. */
#include <dataloop.h>

#include <err.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The message is the first three of every eight doubles: 48 MB out of 128 MB. */
enum { RECORDS = 2000000, SENT = 3, FIELDS = 8, CACHE_LINE = 64, TRIES = 5 };
static const size_t MESSAGE_BYTES = sizeof(double) * RECORDS * SENT;

static void check(int error)
{
    if (error)
        errx(1, "%s", dloop_strerror(error));
}

static void pack_in_parallel(const void *buffer, const dloop_type *type, char *packed, int threads)
{
    const int64_t size = dloop_type_size(type);
    /* Whole cache lines, so that no two threads write to the same one. */
    const int64_t share = (size / threads / CACHE_LINE + 1) * CACHE_LINE;
#pragma omp parallel for num_threads(threads)
    for (int64_t from = 0; from < size; from += share) {
        dloop_segment segment;
        check(dloop_segment_init(&segment, buffer, 1, type));
        check(dloop_segment_seek(&segment, from));
        check(dloop_segment_pack(&segment, packed + from, share, NULL));
        dloop_segment_destroy(&segment);
    }
}

static double best_seconds(const double *records, const dloop_type *type, double *packed,
                           int threads)
{
    memset(packed, 0, MESSAGE_BYTES);
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        const double start = omp_get_wtime();
        pack_in_parallel(records, type, (char *)packed, threads);
        const double seconds = omp_get_wtime() - start;
        best = i == 0 || seconds < best ? seconds : best;
    }
    for (int i = 0; i < RECORDS * SENT; i++)
        if (packed[i] != records[i / SENT * FIELDS + i % SENT])
            errx(1, "double %d is wrong with %d threads", i, threads);
    return best;
}

int main(void)
{
    double *records = malloc(sizeof(double) * RECORDS * FIELDS);
    double *packed = aligned_alloc(CACHE_LINE, MESSAGE_BYTES);
    if (!records || !packed)
        err(1, "malloc");
    for (int i = 0; i < RECORDS * FIELDS; i++)
        records[i] = i + 1;
    dloop_type *type;
    check(dloop_type_vector(RECORDS, SENT, FIELDS, dloop_type_basic(DLOOP_DOUBLE), &type));

    puts("threads\tms\tGB/s\tspeed-up");
    double alone = 0;
    for (int threads = 1; threads <= omp_get_max_threads(); threads *= 2) {
        const double seconds = best_seconds(records, type, packed, threads);
        alone = threads == 1 ? seconds : alone;
        printf("%d\t%.2f\t%.1f\t%.2f\n", threads, seconds * 1e3,
               (double)MESSAGE_BYTES / seconds / 1e9, alone / seconds);
    }
    dloop_type_free(type);
    free(records);
    free(packed);
    return 0;
}
