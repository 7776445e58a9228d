/* The sentence for each error code. */
#include "dataloop.h"

#define QUOTE(text) #text
#define NUMERAL(macro) QUOTE(macro)

const char *dloop_strerror(int error)
{
    switch ((dloop_error)error) {
    case DLOOP_OK:
        return "no error";
    case DLOOP_ERR_ARG:
        return "an argument is NULL or not one of the values allowed";
    case DLOOP_ERR_COUNT:
        return "a count or block length is negative";
    case DLOOP_ERR_SUBARRAY:
        return "the subarray does not lie inside its array";
    case DLOOP_ERR_GRID:
        return "the process grid or distribution does not fit the array";
    case DLOOP_ERR_OVERFLOW:
        return "a size, bound or offset does not fit in 64 bits";
    case DLOOP_ERR_DEPTH:
        return "the type is nested more than " NUMERAL(DLOOP_MAX_DEPTH) " levels deep";
    case DLOOP_ERR_NOMEM:
        return "out of memory";
    case DLOOP_ERR_TRUNCATE:
        return "the buffer is too short for the data";
    case DLOOP_ERR_POSITION:
        return "the position lies outside the stream or the buffer";
    case DLOOP_ERR_SYNTAX:
        return "the text is not a type expression";
    case DLOOP_ERR_FORMAT:
        return "the bytes are not a serialised type of a known version";
    case DLOOP_ERR_OP:
        return "the operation is not defined on this type or segment";
    case DLOOP_ERR_RANGE:
        return "a value does not fit its external32 or native form";
    case DLOOP_ERR_SPLIT:
        return "the range begins inside an element that must stay whole";
    case DLOOP_ERR_LIMIT:
        return "the input or the work exceeds a limit";
    }
    return "unknown error code";
}
