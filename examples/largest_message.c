/* A profiler in a page, on the hooks of dataloop_size.h. Each process says how long it spent in MPI
 * and which call moved its largest message. Build it as a shared library, and preload both it and
 * the sizing library, which as a mere dependency would come after the MPI:
 *
 *     cc -shared -fPIC largest_message.c -ldataloop-size -o largest_message.so
 *     mpiexec -n 4 env LD_PRELOAD="libdataloop-size.so ./largest_message.so" ./program
 */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

#include <dataloop_size.h>

struct profile {
    pthread_mutex_t lock; /* hooks run on every thread that calls MPI */
    int64_t calls, nanoseconds, largest;
    const char *function;
};

static void add_time(void *context, const char *function, int result, int64_t nanoseconds)
{
    struct profile *profile = context;
    (void)function;
    (void)result;
    pthread_mutex_lock(&profile->lock);
    profile->calls++;
    profile->nanoseconds += nanoseconds;
    pthread_mutex_unlock(&profile->lock);
}

static void keep_largest(void *context, const char *function, int64_t total, int64_t in,
                         int64_t out)
{
    struct profile *profile = context;
    int64_t bytes = in > out ? in : out;
    (void)total;
    pthread_mutex_lock(&profile->lock);
    if (bytes > profile->largest) {
        profile->largest = bytes;
        profile->function = function;
    }
    pthread_mutex_unlock(&profile->lock);
}

static struct profile profile = {.lock = PTHREAD_MUTEX_INITIALIZER, .function = "no call"};

__attribute__((constructor)) static void install(void)
{
    static const dloop_size_hooks hooks = {
        .leave = add_time, .report = keep_largest, .context = &profile};
    dloop_size_set_hooks(&hooks);
    dloop_size_set_timing(true);
}

__attribute__((destructor)) static void print(void)
{
    printf("%" PRId64 " calls took %" PRId64 " ns; the largest message was %" PRId64
           " bytes, in %s\n",
           profile.calls, profile.nanoseconds, profile.largest, profile.function);
}
