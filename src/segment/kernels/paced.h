/* The kernel that unpacks strided blocks with idle stores between them: see plan_pacing(). */

INLINE void store_idly(int count)
{
    volatile int idle __attribute__((unused));
#pragma GCC unroll 8
    for (int k = 0; k < count; k++)
        idle = count;
}

/* The blocks have from `least` bytes to twice that, or with a `least` of 0 any size. */
INLINE void paced_blocks(struct job job, int least, struct manner how)
{
    const int64_t size = job.shape->size, stride = job.shape->stride;
    const int pace = job_loop(job)->pace;
    for (int64_t row = 0; row < job.rows.count; row++) {
        char *user = job.user + row * job.rows.stride;
        for (int64_t i = 0; i < job.count; i++, job.packed += size) {
            if (least)
                move_ends(user + i * stride, job.packed, size, least, how);
            else
                move_any(user + i * stride, job.packed, size, false, how);
            store_idly(2);
            if (pace > 4)
                store_idly(4);
            if (pace > 8)
                store_idly(8);
        }
    }
}

/* Takes the job if its blocks suit two moves of this size. */
INLINE bool pace_from(int least, struct job job)
{
    if (least > WIDTH || job.shape->size > 2 * least)
        return false;
    paced_blocks(job, least, PLAINLY);
    return true;
}

INLINE void paced(struct job job)
{
    if (job.shape->element.swap > 1)
        paced_blocks(job, 0, swapping(job.shape->element.swap));
    else if (!pace_from(1, job) && !pace_from(2, job) && !pace_from(4, job) && !pace_from(8, job) &&
             !pace_from(16, job) && !pace_from(32, job))
        paced_blocks(job, 0, PLAINLY);
}
