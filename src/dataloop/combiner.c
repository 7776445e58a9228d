/* Constructor calls as data. */
#include "dataloop/combiner.h"

const struct combiner_info *dloopi_combiner_info(dloop_combiner combiner)
{
    static const struct combiner_info combiners[COMBINER_COUNT] = {
        {"named", "n", "type"},
        {"contiguous", "nt", "count, type"},
        {"vector", "nnnt", "count, length, stride, type"},
        {"hvector", "nnnt", "count, length, stride, type"},
        {"indexed", "#NNt", "[lengths], [displacements], type"},
        {"hindexed", "#NNt", "[lengths], [displacements], type"},
        {"indexed_block", "#nNt", "length, [displacements], type"},
        {"hindexed_block", "#nNt", "length, [displacements], type"},
        {"struct", "#NNT", "[lengths], [displacements], [types]"},
        {"subarray", "#NNNot", "[sizes], [subsizes], [starts], order, type"},
        {"darray", "nn#NDANot", "size, rank, [gsizes], [distribs], [dargs], [psizes], order, type"},
        {"resized", "nnt", "lb, extent, type"},
        {"dup", "t", "type"}};
    return &combiners[combiner];
}

const struct keyword *dloopi_keyword(size_t i)
{
    static const struct keyword keywords[] = {
        {ARGUMENT_ORDER, "c", DLOOP_ORDER_C},
        {ARGUMENT_ORDER, "fortran", DLOOP_ORDER_FORTRAN},
        {ARGUMENT_DISTRIBUTIONS, "block", DLOOP_DISTRIBUTE_BLOCK},
        {ARGUMENT_DISTRIBUTIONS, "cyclic", DLOOP_DISTRIBUTE_CYCLIC},
        {ARGUMENT_DISTRIBUTIONS, "none", DLOOP_DISTRIBUTE_NONE},
        {ARGUMENT_DARGS, "default", DLOOP_DEFAULT_DARG},
        {ARGUMENT_DARGS, "dflt_darg", DLOOP_DEFAULT_DARG}};
    return i < sizeof keywords / sizeof *keywords ? &keywords[i] : NULL;
}

/* Checks that the arrays are as long as the form says. */
static int check_lengths(const dloop_contents *call, const char *form)
{
    int64_t integers = call->integer_count, types = call->type_count, count = 0;
    if (integers < 0 || types < 0 || (integers && !call->integers) || (types && !call->types))
        return DLOOP_ERR_ARG;
    for (; *form; form++) {
        int64_t *left = is_type(*form) ? &types : &integers, taken = is_list(*form) ? count : 1;
        if (*left < taken)
            return DLOOP_ERR_ARG;
        if (*form == ARGUMENT_COUNT && (count = call->integers[call->integer_count - integers]) < 0)
            return DLOOP_ERR_COUNT;
        *left -= taken;
    }
    return integers || types ? DLOOP_ERR_ARG : DLOOP_OK;
}

static int create_named(int64_t basic, dloop_type **out)
{
    if (!out || basic < 0 || basic >= DLOOP_BASIC_COUNT)
        return DLOOP_ERR_ARG;
    *out = dloop_type_retain(dloop_type_basic((dloop_basic)basic));
    return DLOOP_OK;
}

static int create_array(const dloop_contents *call, dloop_type **out)
{
    const int64_t *a = call->integers, order = a[call->integer_count - 1];
    if (order != (int)order)
        return DLOOP_ERR_ARG;
    if (call->combiner == DLOOP_COMBINER_SUBARRAY)
        return dloop_type_subarray(a[0], a + 1, a + 1 + a[0], a + 1 + 2 * a[0], (dloop_order)order,
                                   call->types[0], out);
    const int64_t n = a[2], *lists = a + 3;
    return dloop_type_darray(a[0], a[1], n, lists, lists + n, lists + 2 * n, lists + 3 * n,
                             (dloop_order)order, call->types[0], out);
}

int dloop_type_create(const dloop_contents *contents, dloop_type **out)
{
    if (!contents || (unsigned)contents->combiner >= COMBINER_COUNT)
        return DLOOP_ERR_ARG;
    int error = check_lengths(contents, dloopi_combiner_info(contents->combiner)->form);
    if (error)
        return error;
    const int64_t *a = contents->integers;
    const dloop_type *old = contents->type_count ? contents->types[0] : NULL;
    switch (contents->combiner) {
    case DLOOP_COMBINER_NAMED:
        return create_named(a[0], out);
    case DLOOP_COMBINER_CONTIGUOUS:
        return dloop_type_contiguous(a[0], old, out);
    case DLOOP_COMBINER_VECTOR:
        return dloop_type_vector(a[0], a[1], a[2], old, out);
    case DLOOP_COMBINER_HVECTOR:
        return dloop_type_hvector(a[0], a[1], a[2], old, out);
    case DLOOP_COMBINER_INDEXED:
        return dloop_type_indexed(a[0], a + 1, a + 1 + a[0], old, out);
    case DLOOP_COMBINER_HINDEXED:
        return dloop_type_hindexed(a[0], a + 1, a + 1 + a[0], old, out);
    case DLOOP_COMBINER_INDEXED_BLOCK:
        return dloop_type_indexed_block(a[0], a[1], a + 2, old, out);
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        return dloop_type_hindexed_block(a[0], a[1], a + 2, old, out);
    case DLOOP_COMBINER_STRUCT:
        return dloop_type_struct(a[0], a + 1, a + 1 + a[0], contents->types, out);
    case DLOOP_COMBINER_RESIZED:
        return dloop_type_resized(a[0], a[1], old, out);
    case DLOOP_COMBINER_DUP:
        return dloop_type_dup(old, out);
    default:
        return create_array(contents, out);
    }
}
