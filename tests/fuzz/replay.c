/* Feeds a target the inputs kept for it, or the files named. libFuzzer's main replaces this one. */
#include "fuzz.h"

#include <glob.h>
#include <libgen.h>
#include <sys/stat.h>

static void replay(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    fprintf(stderr, "%s\n", path);
    INSIST(file && !fstat(fileno(file), &status));
    size_t size = (size_t)status.st_size;
    uint8_t *data = malloc(size ? size : 1);
    INSIST(data && fread(data, 1, size, file) == size);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
    fclose(file);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        replay(argv[i]);
    if (argc > 1)
        return 0;
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/%s/*", FUZZ_INPUTS, basename(argv[0]));
    INSIST(!glob(pattern, 0, NULL, &found));
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(found.gl_pathv[i]);
    globfree(&found);
    return 0;
}
