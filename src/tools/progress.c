#include "progress.h"

#include "clock.h"
#include "text.h"

#include <unistd.h>

static const double REDRAW_SECONDS = 0.2;
static const char FULL_BAR[] = "########################";

static struct {
    const char *label;
    int64_t done, total;
    double start, drawn;
    bool wanted, showing;
} bar;

void progress_begin(const char *label, int64_t total_bytes)
{
    bar.label = label;
    bar.done = 0;
    bar.total = total_bytes;
    bar.start = bar.drawn = seconds_now();
    bar.wanted = isatty(STDERR_FILENO);
}

void progress_add(int64_t bytes)
{
    bar.done += bytes;
    if (!bar.wanted || seconds_now() < bar.drawn + REDRAW_SECONDS)
        return;
    int width = sizeof FULL_BAR - 1;
    double share = (double)bar.done / (double)bar.total;
    bar.drawn = seconds_now();
    bar.showing = true;
    fprintf(stderr, "\r%s [%-*.*s] %3.0f%% of %s, %.0f s left\033[K", bar.label, width,
            (int)(share * width), FULL_BAR, 100 * share, bytes_figure((double)bar.total).text,
            (bar.drawn - bar.start) * (1 / share - 1));
}

void progress_clear(void)
{
    if (bar.showing)
        fputs("\r\033[K", stderr);
    bar.showing = false;
}
