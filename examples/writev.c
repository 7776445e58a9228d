/* Writes the interior of a 3-D grid to a file with writev, straight from the grid's memory.
 *
 * The engine lists the runs a batch at a time, so the list takes constant memory. If writev takes
 * only a part of a batch, a seek resumes at that byte. */
#include <dataloop.h>

#include <err.h>
#include <stdio.h>

enum { INNER = 40, GHOSTS = 2, OUTER = INNER + 2 * GHOSTS, BATCH = 256 };

static double grid[OUTER][OUTER][OUTER];

static void check(int error)
{
    if (error)
        errx(1, "%s", dloop_strerror(error));
}

/* Returns the number of system calls. */
static int write_type(int file, const void *buffer, const dloop_type *type)
{
    dloop_segment segment;
    check(dloop_segment_init(&segment, buffer, 1, type));
    int calls = 0;
    for (int64_t written = 0; written < dloop_segment_size(&segment); calls++) {
        struct iovec runs[BATCH];
        int64_t count;
        check(dloop_segment_seek(&segment, written));
        check(dloop_segment_iov(&segment, runs, BATCH, INT32_MAX, &count));
        const ssize_t taken = writev(file, runs, (int)count);
        if (taken < 0)
            err(1, "writev");
        written += taken;
    }
    dloop_segment_destroy(&segment);
    return calls;
}

static bool holds_interior(FILE *file)
{
    rewind(file);
    for (int i = 0; i < INNER * INNER * INNER; i++) {
        const int z = GHOSTS + i / INNER / INNER, y = GHOSTS + i / INNER % INNER;
        double value;
        if (fread(&value, sizeof value, 1, file) != 1 || value != grid[z][y][GHOSTS + i % INNER])
            return false;
    }
    return getc(file) == EOF;
}

int main(void)
{
    for (int i = 0; i < OUTER * OUTER * OUTER; i++)
        grid[i / OUTER / OUTER][i / OUTER % OUTER][i % OUTER] = i;

    const int64_t sizes[] = {OUTER, OUTER, OUTER}, parts[] = {INNER, INNER, INNER};
    const int64_t starts[] = {GHOSTS, GHOSTS, GHOSTS};
    dloop_type *interior;
    check(dloop_type_subarray(3, sizes, parts, starts, DLOOP_ORDER_C,
                              dloop_type_basic(DLOOP_DOUBLE), &interior));

    FILE *file = tmpfile();
    if (!file)
        err(1, "tmpfile");
    const int calls = write_type(fileno(file), grid, interior);
    dloop_type_free(interior);
    if (!holds_interior(file))
        errx(1, "the file does not hold the interior");
    printf("%d rows written by %d calls of writev\n", INNER * INNER, calls);
    return fclose(file) != 0;
}
