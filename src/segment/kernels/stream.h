/* Copying the long runs of a huge message past the caches. */

/* From this size on, a message and its source fill a last-level cache, so that whoever reads it
 * next would not have found it there. Shorter runs have too few whole cache lines. */
INLINE bool suits_streaming(int64_t size, int64_t runs)
{
    enum { LEAST_MESSAGE = 16 << 20, LEAST_RUN = 1024 };
    return HAS_STREAMS && size >= LEAST_RUN && size * runs >= LEAST_MESSAGE;
}

#if HAS_STREAMS
/* Only whole cache lines are streamed, since memory would have to merge a part of one. It
 * prefetches as many bytes from `later` on. */
static void stream_run(char *to, const char *from, int64_t size, uintptr_t later)
{
    int64_t done = (int64_t)(-(uintptr_t)to % 64);
    memcpy(to, from, (size_t)done);
    for (; done + 64 <= size; done += 64) {
        prefetch(later, done);
        stream_line(to + done, from + done);
    }
    memcpy(to + done, from + done, (size_t)(size - done));
}

/* Not inlined, so that a short message need not set up a frame for it. */
__attribute__((noinline)) static void copy_lone_run(char *to, const char *from, int64_t size)
{
    if (suits_streaming(size, 1)) {
        stream_run(to, from, size, (uintptr_t)from);
        end_streams();
    } else {
        memcpy(to, from, (size_t)size);
    }
}
#else
#define copy_lone_run(to, from, size) memcpy(to, from, (size_t)(size))
#define stream_run(...) __builtin_unreachable()
#define end_streams() __builtin_unreachable()
#endif
