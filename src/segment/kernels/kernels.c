/* What the instruction sets have in common. */
#include "segment/kernels/fields.h"

const struct kernels *const dloopi_kernels[ISA_COUNT] = {
    [ISA_PORTABLE] = &dloopi_portable_kernels,
#if defined(__x86_64__)
    [ISA_AVX2] = &dloopi_avx2_kernels,
    [ISA_AVX512] = &dloopi_avx512_kernels,
#elif defined(__AARCH64EL__)
    [ISA_NEON] = &dloopi_neon_kernels,
#endif
};

static void contig_as_blocks(struct job job, blocks_fn visit, void *state)
{
    const struct shape run = {.size = job.count * job.shape->size, .element = job.shape->element};
    visit(&(struct job){&run, job.user, job.packed, 1, NULL, ONE_ROW}, state);
}

static void ragged_as_blocks(struct job job, blocks_fn visit, void *state)
{
    const int32_t *starts = job_starts(job);
    struct shape shape = {.element = job.shape->element};
    struct job run = {&shape, NULL, job.packed, 1, NULL, ONE_ROW};
    for (int64_t row = 0; row < job.rows.count; row++)
        for (int64_t i = 0; i < job.count; i++, run.packed += shape.size) {
            run.user = job.user + row * job.rows.stride + job.offsets[i];
            shape.size = starts[i + 1] - starts[i];
            visit(&run, state);
        }
}

void dloopi_as_blocks(const struct job *job, blocks_fn visit, void *state)
{
    if (job->shape->form == FORM_CONTIG)
        contig_as_blocks(*job, visit, state);
    else if (job->shape->form == FORM_RAGGED)
        ragged_as_blocks(*job, visit, state);
    else if (job->shape->form == FORM_FIELDS)
        fields_as_blocks(*job, visit, state);
    else
        visit(job, state);
}
