/* A size report (docs/report-format.md) in memory: its reader and its printers. */
#ifndef TOOLS_REPORT_H
#define TOOLS_REPORT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum direction { OUT, IN, DIRECTIONS };
enum layer { POINT_TO_POINT, COLLECTIVE, ONE_SIDED, LAYERS };
enum { OUTSIDE = -1 };      /* stands for the processes of other jobs */
enum { SIZE_CLASSES = 64 }; /* empty messages, then one class for each power of two */

extern const char *const layer_names[LAYERS];

/* Sums are doubles throughout, since those of valid figures may not fit in int64_t. */
struct histogram {
    double operations[DIRECTIONS][SIZE_CLASSES];
};

struct function {
    const char *name;
    int64_t calls, bytes[DIRECTIONS], packed, unpacked, unknown, upper_bound, nanoseconds;
    struct histogram sizes;
};

static inline double traffic_of(const struct function *function)
{
    return (double)function->bytes[OUT] + (double)function->bytes[IN];
}

struct flow {
    int32_t source, destination;
    double bytes;
};

struct pair {
    int64_t heavy, light, bytes;
};

struct datatype {
    const char *name, *expression;
    int64_t size, bytes, packed;
    double mean_run;
};

/* Every rank in it is in range, and no figure is negative. Its text is valid UTF-8. */
struct report {
    const char *program, *mpi;
    int64_t ranks;
    bool complete, datatypes_exact;
    size_t function_count, pair_count, datatype_count;
    struct function *functions; /* the heaviest first */
    double *loads;              /* of each rank: bytes out and in */
    struct flows {
        size_t count, room;
        struct flow *list; /* each pair of ranks once, the heaviest first */
    } layers[LAYERS];
    struct pair *pairs;
    struct datatype *datatypes;
    struct json_t *document; /* owns the text */
    char error[256];         /* may quote the file */
};

/* Reads untrusted bytes, which need no NUL and may be freed afterwards. On failure it fills in
 * report->error. It prints nothing. Call report_free() either way. */
bool report_read(const char *bytes, size_t length, struct report *report);
void report_free(struct report *report);

void report_print(const struct report *report, bool html, FILE *out);

#endif
