/* dataloop draw: a picture of the bytes that a type takes. */
#include "command.h"
#include "picture.h"

#include <stdlib.h>
#include <unistd.h>

static bool draw(const struct request *request)
{
    struct picture picture = {0};
    const char *no_colour = getenv("NO_COLOR");
    if (!make_picture(request->items, &picture))
        return false;
    if (request->flags & OPTION_SVG)
        draw_in_svg(&picture, stdout);
    else
        draw_in_terminal(&picture, isatty(STDOUT_FILENO) && !(no_colour && *no_colour), stdout);
    return true;
}

const struct command draw_command = {
    .name = "draw",
    .operands = "TYPE",
    .summary = "draw which bytes are taken, and in what order",
    .details = "Draws the bytes that TYPE takes, their packed order and its bounds. A subarray or\n"
               "darray is drawn as a grid. Large types are scaled down.",
    .example = "--svg 'subarray([8, 12], [4, 5], [2, 3], c, double)' > block.svg",
    .flags = OPTION_COUNT | OPTION_SVG,
    .takes_type = true,
    .run = draw,
};
