/* Taking records apart into blocks, one field at a time. */
#ifndef DLOOP_FIELDS_H
#define DLOOP_FIELDS_H

#include "segment/kernels/kernels.h"

/* Few enough records that they stay in the first-level cache from their first field to the last. */
INLINE int64_t records_per_batch(struct job job)
{
    enum { BATCH_BYTES = 8192, FEWEST = 8, LISTED = 32 };
    const int64_t spacing = greater(magnitude(job.shape->stride), job.shape->size);
    if (job.count <= FEWEST || spacing > BATCH_BYTES / FEWEST)
        return FEWEST;
    return job.shape->listed ? LISTED : BATCH_BYTES / (int32_t)spacing;
}

INLINE void prefetch_bytes(const char *from, int64_t offset, int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i += 64)
        prefetch((uintptr_t)from, offset + i);
}

/* Going over each batch many times hides the stream from the processor's prefetcher. So in a large
 * message each field fetches its share of the next batch. */
INLINE void prefetch_share(struct job batch, int64_t field, int64_t records)
{
    const int64_t first = batch.count + field * records;
    prefetch_bytes(batch.user, first * batch.shape->stride, records * batch.shape->stride);
    prefetch_bytes(batch.packed, first * batch.shape->size, records * batch.shape->size);
}

INLINE void fields_as_blocks(struct job job, blocks_fn visit, void *state)
{
    enum { LARGE_BYTES = 1 << 20 };
    const struct field *fields = beyond(job.shape, job_loop(job)->fields);
    const struct field *end = fields + job_loop(job)->field_count;
    const int64_t batch = records_per_batch(job), stride = job.shape->stride;
    const bool large = stride <= 64 * (end - fields) + job.shape->size && job.count > batch &&
                       (job.count - 1) * stride > LARGE_BYTES;
    const int64_t share = large ? batch / (end - fields) + 1 : 0;
    for (int64_t row = 0; row < job.rows.count; row++)
        for (int64_t first = 0; first < job.count; first += batch) {
            const struct job records = job_slice(job, row, first, lesser(batch, job.count - first));
            char *packed = records.packed;
            for (const struct field *f = fields; f < end; packed += f++->shape.size) {
                if (large)
                    prefetch_share(records, f - fields, share);
                visit(&(struct job){&f->shape, records.user + f->offset, packed, records.count,
                                    records.offsets, ONE_ROW},
                      state);
            }
        }
}

#endif
