/* The kernel for runs whose elements change byte order. It finds their size class as it starts. */

/* Takes the job if its blocks are of 2^doublings bytes, or of less than twice that. */
INLINE bool swap_blocks_from(int doublings, struct job job, enum direction direction, bool listed,
                             struct manner how)
{
    const int least = 1 << doublings;
    if (least > WIDTH || job.shape->size >= 2 * least + (least == WIDTH))
        return false;
    if (least == 2 || job.shape->size == least)
        blocks(job, direction, listed, 2 * doublings, how);
    else
        blocks(job, direction, listed, 2 * doublings + 1, how);
    return true;
}

INLINE void swap_blocks(struct job job, enum direction direction, bool listed, struct manner how)
{
    if (!swap_blocks_from(1, job, direction, listed, how) &&
        !swap_blocks_from(2, job, direction, listed, how) &&
        !swap_blocks_from(3, job, direction, listed, how) &&
        !swap_blocks_from(4, job, direction, listed, how) &&
        !swap_blocks_from(5, job, direction, listed, how) &&
        !swap_blocks_from(6, job, direction, listed, how))
        blocks(job, direction, listed, CLASS_LONG, how);
}

INLINE void swapped(struct job job, enum direction direction)
{
    const struct manner how = swapping(job.shape->element.swap);
    if (job.shape->form == FORM_CONTIG)
        contig(job, direction, how);
    else if (job.shape->form == FORM_RAGGED)
        ragged(job, direction, how);
    else if (job.shape->listed)
        swap_blocks(job, direction, true, how);
    else
        swap_blocks(job, direction, false, how);
}
