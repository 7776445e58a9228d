/* The engine reads host memory only, and an MPI with GPU support may be given device memory. */
#include "dropin.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

static bool host_supports_gpus(void)
{
    int active = 0;
#ifdef MPIX_GPU_SUPPORT_CUDA
    active |= PMPIX_Query_cuda_support() | PMPIX_Query_hip_support() | PMPIX_Query_ze_support();
#endif
    /* Open MPI's queries have no profiling names. */
#ifdef OMPI_HAVE_MPI_EXT_CUDA
    active |= MPIX_Query_cuda_support();
#endif
#ifdef OMPI_HAVE_MPI_EXT_ROCM
    active |= MPIX_Query_rocm_support();
#endif
    return active;
}

bool dloopi_may_be_device_memory(void)
{
    static atomic_int answer = -1;
    if (answer < 0) {
        const char *promise = getenv("DATALOOP_HOST_MEMORY");
        answer = !(promise && strcmp(promise, "1") == 0) && host_supports_gpus();
    }
    return answer;
}
