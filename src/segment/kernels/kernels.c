/* What the instruction sets have in common. */
#include "segment/kernels/kernels.h"

const struct kernels *const dloopi_kernels[ISA_COUNT] = {
    [ISA_PORTABLE] = &dloopi_portable_kernels,
#if defined(__x86_64__)
    [ISA_AVX2] = &dloopi_avx2_kernels,
    [ISA_AVX512] = &dloopi_avx512_kernels,
#elif defined(__AARCH64EL__)
    [ISA_NEON] = &dloopi_neon_kernels,
#endif
};

static void ragged_as_blocks(const struct job *job, blocks_fn visit, void *state)
{
    struct job run = run_job(NULL, job->packed, 0, job->element);
    for (int64_t row = 0; row < job->rows; row++)
        for (int64_t i = 0; i < job->count; i++, run.packed += run.size) {
            run.user = job->user + row * job->row_stride + job->offsets[i];
            run.size = run.step = job->starts[i + 1] - job->starts[i];
            visit(&run, state);
        }
}

/* Few enough records that they stay in the first-level cache from their first field to the last. */
static int64_t records_per_batch(const struct job *job)
{
    enum { BATCH_BYTES = 8192, FEWEST = 8, LISTED = 32 };
    if (job->offsets)
        return LISTED;
    const int64_t spacing = job->stride > job->size ? job->stride : job->size;
    return spacing > BATCH_BYTES / FEWEST ? FEWEST : BATCH_BYTES / (int32_t)spacing;
}

static void fields_as_blocks(struct job records, blocks_fn visit, void *state)
{
    const struct field *fields = beyond(records.loop, records.loop->fields);
    const int field_count = records.loop->field_count;
    char *const user = records.user;
    records.loop = NULL;
    for (int f = 0; f < field_count; f++, records.packed += records.size) {
        records.user = user + fields[f].offset;
        records.size = fields[f].size;
        records.element = fields[f].element;
        visit(&records, state);
    }
}

static void records_as_blocks(const struct job *job, blocks_fn visit, void *state)
{
    const int64_t batch = records_per_batch(job);
    for (int64_t row = 0; row < job->rows; row++)
        for (int64_t first = 0; first < job->count; first += batch) {
            const int64_t left = job->count - first;
            fields_as_blocks(job_slice(job, row, first, left < batch ? left : batch), visit, state);
        }
}

void dloopi_as_blocks(const struct job *job, blocks_fn visit, void *state)
{
    if (job->starts)
        ragged_as_blocks(job, visit, state);
    else if (job->loop && job->loop->fields)
        records_as_blocks(job, visit, state);
    else
        visit(job, state);
}
