/* Running out of memory loses figures, never the program's run. */
#ifndef SIZING_MEMORY_H
#define SIZING_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#define USUALLY(condition) __builtin_expect(!!(condition), true)
#define RARELY(condition) __builtin_expect(!!(condition), false)

/* Set once any figure was lost, and stated in the report. */
extern atomic_bool figures_lost;

/* Returns the result of an allocation, and notes if it failed. */
static inline void *noted(void *memory)
{
    if (!memory)
        figures_lost = true;
    return memory;
}

#endif
