#include "dataloop/isa.h"

#include "dataloop.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

const struct isa_traits dloopi_isa_traits[ISA_COUNT] = {
    [ISA_PORTABLE] = {"portable", 0, false},
    [ISA_NEON] = {"neon", 32, false},
    [ISA_AVX2] = {"avx2", 32, false},
    [ISA_AVX512] = {"avx512", 64, true},
};

static bool processor_has(enum isa isa)
{
#if defined(__x86_64__)
    __builtin_cpu_init(); /* a host's constructor may get here before the compiler's own */
    if (isa == ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (isa == ISA_AVX512)
        return processor_has(ISA_AVX2) && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2");
#elif defined(__AARCH64EL__)
    if (isa == ISA_NEON)
        return true;
#endif
    return isa == ISA_PORTABLE;
}

static enum isa choose(void)
{
    const char *wanted = getenv("DATALOOP_ISA");
    enum isa best = ISA_PORTABLE;
    for (enum isa isa = ISA_PORTABLE; isa < ISA_COUNT; isa++) {
        if (!processor_has(isa))
            continue;
        best = isa;
        if (wanted && strcasecmp(wanted, dloopi_isa_traits[isa].name) == 0)
            break;
    }
    return best;
}

enum isa dloopi_isa(void)
{
    static _Atomic enum isa chosen = ISA_COUNT; /* threads that race store the same value */
    enum isa isa = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (isa == ISA_COUNT) {
        isa = choose();
        atomic_store_explicit(&chosen, isa, memory_order_relaxed);
    }
    return isa;
}

const char *dloop_isa(void)
{
    return dloopi_isa_traits[dloopi_isa()].name;
}
