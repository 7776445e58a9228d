#include "macros.c" /* NOLINT(bugprone-suspicious-include) */
