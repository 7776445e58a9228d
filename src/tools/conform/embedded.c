#include "embedded.h"

#include <string.h>

#define EMBED(symbol, path)                                                                        \
    __asm__(".pushsection .rodata\n.globl " #symbol "\n" #symbol ": .incbin \"" SRCDIR "/" path    \
            "\"\n.byte 0\n.popsection")

EMBED(corner_cases, "tests/data/cases.tsv");

#define SOURCES(X)                                                                                 \
    X(trial, h)                                                                                    \
    X(buffer, h)                                                                                   \
    X(transfer, h)                                                                                 \
    X(bounds, c)                                                                                   \
    X(contents, c)                                                                                 \
    X(external, c)                                                                                 \
    X(large, c)                                                                                    \
    X(pack, c)                                                                                     \
    X(self, c)                                                                                     \
    X(send, c)                                                                                     \
    X(size, c)                                                                                     \
    X(unsafe, c)                                                                                   \
    X(window, c)

#define DEFINE(name, suffix)                                                                       \
    extern const char source_##name[];                                                             \
    EMBED(source_##name, "src/tools/conform/checks/" #name "." #suffix);
#define ROW(name, suffix) {#name "." #suffix, source_##name},

SOURCES(DEFINE)

const char *check_source(const char *name)
{
    static const struct {
        const char *name, *text;
    } files[] = {SOURCES(ROW)};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (strncmp(name, files[i].name, strlen(files[i].name)) == 0)
            return files[i].text;
    return "";
}
