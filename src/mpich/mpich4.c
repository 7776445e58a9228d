/* What it takes to get right answers from MPICH 4, which can be told from MPICH 5 by its first
 * calls: only it makes stand-ins. */
#include "layer.h"

#include <stdatomic.h>

static atomic_uint stand_ins;
static atomic_intptr_t live_handles;
static atomic_bool crowded;

void layer_forget_host(void)
{
    stand_ins = 0;
    crowded = false;
}

/* yaksa has no numbers of 16 bytes. MPICH 4 makes stand-ins for them, as its first three runs of
 * bytes after yaksa_init(), and then asks for sums of those. */
const dloop_type *layer_next_stand_in(intptr_t bytes)
{
    static const dloop_basic order[] = {DLOOP_REAL16, DLOOP_COMPLEX32, DLOOP_INTEGER16};
    unsigned made = stand_ins;
    do {
        if (made == sizeof order / sizeof *order)
            return NULL;
    } while (!atomic_compare_exchange_weak(&stand_ins, &made, made + 1));
    const dloop_type *number = dloop_type_basic(order[made]);
    return dloop_type_size(number) == bytes ? number : NULL;
}

/* MPICH 4.0 packs a contiguous type by itself, in whole elements, whose size it mistakenly reads
 * from the upper bits of the type's number. From number 512 on, that drops bytes. It reuses
 * numbers, so any type may get one once that many were alive together. The margin is for the
 * types that never come here: pairs, and empty ones. */
bool layer_count_handle(void)
{
    enum { SAFE_HANDLES = 448 };
    if (++live_handles > SAFE_HANDLES && stand_ins > 0)
        crowded = true;
    return crowded;
}

void layer_uncount_handle(void)
{
    live_handles--;
}
