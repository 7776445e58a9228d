/* The kernel for runs whose elements change byte order. It finds their size class as it starts. */

/* Takes the job if its blocks are of 2^doublings bytes, or of less than twice that. */
INLINE bool swap_blocks_from(int doublings, struct job job, enum direction direction, bool listed,
                             struct swap swap)
{
    const int least = 1 << doublings;
    if (least > WIDTH || job.shape->size >= 2 * least + (least == WIDTH))
        return false;
    if (least == 2 || job.shape->size == least)
        blocks(job, direction, listed, 2 * doublings, swap);
    else
        blocks(job, direction, listed, 2 * doublings + 1, swap);
    return true;
}

INLINE void swap_blocks(struct job job, enum direction direction, bool listed, struct swap swap)
{
    if (!swap_blocks_from(1, job, direction, listed, swap) &&
        !swap_blocks_from(2, job, direction, listed, swap) &&
        !swap_blocks_from(3, job, direction, listed, swap) &&
        !swap_blocks_from(4, job, direction, listed, swap) &&
        !swap_blocks_from(5, job, direction, listed, swap) &&
        !swap_blocks_from(6, job, direction, listed, swap))
        blocks(job, direction, listed, CLASS_LONG, swap);
}

INLINE void swapped(struct job job, enum direction direction)
{
    const struct swap swap = swap_of(job.shape->element.swap);
    if (job.shape->form == FORM_CONTIG)
        contig(job, direction, swap);
    else if (job.shape->form == FORM_RAGGED)
        ragged(job, direction, swap);
    else if (job.shape->listed)
        swap_blocks(job, direction, true, swap);
    else
        swap_blocks(job, direction, false, swap);
}
