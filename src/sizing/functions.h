/* A number and a name for each wrapped function. */
#ifndef SIZING_FUNCTIONS_H
#define SIZING_FUNCTIONS_H

#include "host.h"

enum function {
#define WRAP(name, ...) FUNCTION_##name,
#include "forms.h"
    FUNCTIONS
};

extern const char *const function_names[FUNCTIONS];

#endif
