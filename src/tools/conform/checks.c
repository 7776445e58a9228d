#include "checks.h"

typedef void check_fn(struct trial *trial);
check_fn check_size, check_bounds, check_true_bounds, check_contents, check_pack, check_unpack,
    check_external32, check_sendrecv, check_elements, check_large, check_send, check_put, check_get,
    check_accumulate, check_short_buffer, check_overflow;

#define CODE(function, file) function, #function, file
#define RECEIVES (NEEDS_MAP | NEEDS_APART)

static const char moves_the_map[] =
    "A call moves the entries of the type map, in order, and writes no other byte.";

const struct check checks[CHECK_COUNT] = {
    [CHECK_SIZE] =
        {"size", CODE(check_size, "size.c"), CHECK_SIZE, 0, WRONG_ANSWER,
         "A valid type can be built and committed, and its size is the sum of its entries' sizes."},
    [CHECK_BOUNDS] =
        {"bounds", CODE(check_bounds, "bounds.c"), CHECK_SIZE, NEEDS_BOUNDS, WRONG_BOUNDS,
         "lb and ub are the lowest and highest marker or, without markers, the ends of the data."},
    [CHECK_TRUE_BOUNDS] =
        {"true_bounds", CODE(check_true_bounds, "bounds.c"), CHECK_BOUNDS, NEEDS_DATA, WRONG_BOUNDS,
         "The true bounds are the ends of the data, whatever the markers and padding."},
    [CHECK_CONTENTS] =
        {"contents", CODE(check_contents, "contents.c"), CHECK_SIZE, NEEDS_INTS, WRONG_ANSWER,
         "The envelope and contents give back the constructor and the arguments of the call."},
    [CHECK_PACK] = {"pack", CODE(check_pack, "pack.c"), CHECK_SIZE, NEEDS_MAP, WRONG_BYTES,
                    moves_the_map},
    [CHECK_UNPACK] = {"unpack", CODE(check_unpack, "pack.c"), CHECK_PACK, RECEIVES, WRONG_BYTES,
                      moves_the_map},
    [CHECK_EXTERNAL32] = {"external32", CODE(check_external32, "external.c"), CHECK_UNPACK,
                          RECEIVES, WRONG_BYTES,
                          "external32 is big-endian and IEEE, without padding, in the sizes of the "
                          "standard's table."},
    [CHECK_SENDRECV] = {"sendrecv", CODE(check_sendrecv, "self.c"), CHECK_UNPACK, NEEDS_MAP,
                        WRONG_BYTES, moves_the_map},
    [CHECK_ELEMENTS] =
        {"elements", CODE(check_elements, "self.c"), CHECK_SENDRECV, RECEIVES | NEEDS_DATA,
         WRONG_ANSWER,
         "MPI_Get_elements counts the basic elements received, of which a pair has two."},
#if MPI_VERSION >= 4
    [CHECK_LARGE] = {"large", CODE(check_large, "large.c"), CHECK_UNPACK, NEEDS_MAP, WRONG_BYTES,
                     "A large-count call does what its plain form does."},
#else
    [CHECK_LARGE] = {.name = "large"},
#endif
    [CHECK_SEND] = {"send", CODE(check_send, "send.c"), CHECK_SENDRECV, NEEDS_MAP | NEEDS_PARTNER,
                    WRONG_BYTES, moves_the_map},
    [CHECK_PUT] = {"put", CODE(check_put, "window.c"), CHECK_SEND, RECEIVES | NEEDS_PARTNER,
                   WRONG_BYTES, moves_the_map},
    [CHECK_GET] = {"get", CODE(check_get, "window.c"), CHECK_PUT, RECEIVES | NEEDS_PARTNER,
                   WRONG_BYTES, moves_the_map},
    [CHECK_ACCUMULATE] = {"accumulate", CODE(check_accumulate, "window.c"), CHECK_PUT,
                          RECEIVES | NEEDS_DATA | NEEDS_OP | NEEDS_PARTNER, WRONG_BYTES,
                          moves_the_map},
    [CHECK_SHORT_BUFFER] =
        {"short_buffer", CODE(check_short_buffer, "unsafe.c"), CHECK_PACK, NEEDS_MAP | NEEDS_DATA,
         ADVISORY, "The program is erroneous, but without an error it loses data silently."},
    [CHECK_OVERFLOW] =
        {"overflow", CODE(check_overflow, "unsafe.c"), CHECK_SIZE, 0, ADVISORY,
         "No such type can be used, but without an error the program goes on with a wrong extent."},
};
