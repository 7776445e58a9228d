/* The kernel that unpacks strided blocks with idle stores between them: see plan_pacing(). */

INLINE void paced_blocks(struct job job, struct manner how)
{
    const int64_t size = job.shape->size, stride = job.shape->stride;
    const int idle_stores = job_loop(job)->idle_stores;
    volatile int idle __attribute__((unused));
    for (int64_t row = 0; row < job.rows.count; row++)
        for (int64_t i = 0; i < job.count; i++, job.packed += size) {
            move_any(job.user + row * job.rows.stride + i * stride, job.packed, size, false, how);
            for (int k = 0; k < idle_stores; k += 4) {
                idle = k;
                idle = k;
                idle = k;
                idle = k;
            }
        }
}

INLINE void paced(struct job job)
{
    if (job.shape->element.swap > 1)
        paced_blocks(job, swapping(job.shape->element.swap));
    else
        paced_blocks(job, PLAINLY);
}
