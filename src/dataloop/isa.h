/* The instruction sets that have kernels, and what the compiler must know of each. */
#ifndef DLOOP_ISA_H
#define DLOOP_ISA_H

#include <stdbool.h>

enum isa { ISA_PORTABLE, ISA_NEON, ISA_AVX2, ISA_AVX512, ISA_COUNT };

struct isa_traits {
    const char *name;
    int window; /* the bytes that one permute yields, or 0 if there is none */
    bool masks; /* loads and stores can leave out any bytes */
};

extern const struct isa_traits dloopi_isa_traits[ISA_COUNT];

enum isa dloopi_isa(void);

#endif
