/* What sets a type apart, by which failures of one cause are told from those of another. */
#include "arguments.h"
#include "checks/trial.h"
#include "types.h"

#define BIT(n) (1U << (n))

static unsigned traits_of_integers(const dloop_contents *call)
{
    unsigned traits = 0;
    for (int64_t i = 0; i < call->integer_count; i++) {
        char letter = argument_at(call, i);
        int64_t value = call->integers[i];
        if (letter == 'l' && value == 0)
            traits |= BIT(EMPTY);
        if ((letter == 's' || letter == 'e') && value < 0)
            traits |= BIT(BACKWARDS);
        if (constructors[call->combiner].in_bytes && strchr("sde", letter)) {
            int64_t member = call->type_count > 1 ? i - 1 - call->type_count : 0;
            if (value % dloop_type_alignment(call->types[member]))
                traits |= BIT(UNALIGNED);
        }
    }
    return traits;
}

static unsigned traits_of_basic(dloop_basic basic)
{
    switch (basic) {
    case DLOOP_WCHAR:
        return BIT(WCHAR);
    case DLOOP_LONG:
    case DLOOP_UNSIGNED_LONG:
        return BIT(LONG);
    case DLOOP_LONG_DOUBLE:
    case DLOOP_LONG_DOUBLE_COMPLEX:
        return BIT(LONG_DOUBLE);
    case DLOOP_INTEGER16:
    case DLOOP_LOGICAL16:
    case DLOOP_REAL16:
    case DLOOP_COMPLEX32:
        return BIT(QUAD);
    default:
        if (basic >= DLOOP_FLOAT_INT)
            return BIT(PAIR);
        if (strstr(dloop_basic_name(basic), "complex"))
            return BIT(COMPLEX);
        return basic >= DLOOP_CHARACTER ? BIT(FORTRAN) : 0;
    }
}

unsigned traits_of(const dloop_type *type)
{
    static const unsigned of_combiner[DLOOP_COMBINER_DUP + 1] = {
        [DLOOP_COMBINER_STRUCT] = BIT(STRUCT),
        [DLOOP_COMBINER_SUBARRAY] = BIT(SUBARRAY),
        [DLOOP_COMBINER_DARRAY] = BIT(DARRAY)};
    dloop_contents call = dloop_type_contents(type);
    if (call.combiner == DLOOP_COMBINER_NAMED)
        return traits_of_basic((dloop_basic)call.integers[0]);
    unsigned traits = traits_of_integers(&call);
    traits |= dloop_type_size(type) ? of_combiner[call.combiner] : BIT(EMPTY);
    if (dloop_type_size(type) && dloop_type_single_basic(type) == DLOOP_NO_BASIC)
        traits |= BIT(MIXED);
    if (dloop_type_has_markers(type))
        traits |= BIT(MARKERS);
    if (!dloop_type_is_contiguous(type, 1))
        traits |= BIT(GAPS);
    for (int64_t i = 0; i < call.type_count; i++)
        traits |= traits_of(call.types[i]);
    return traits;
}

char *type_text(const dloop_type *type)
{
    for (size_t room = 256;; room *= 4) {
        char *text = zeroed(room, 1);
        if (dloop_type_print(type, text, room))
            return text;
        free(text);
    }
}
