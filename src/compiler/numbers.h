/* What a reduction must know of the one predefined type that all of a type's data are of. */
#ifndef DLOOP_NUMBERS_H
#define DLOOP_NUMBERS_H

#include "dataloop/type.h"

/* Each kind in the order of its sizes. */
enum scalar {
    SCALAR_U8,
    SCALAR_U16,
    SCALAR_U32,
    SCALAR_U64,
    SCALAR_U128,
    SCALAR_I8,
    SCALAR_I16,
    SCALAR_I32,
    SCALAR_I64,
    SCALAR_I128,
    SCALAR_F16,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_F128,
    SCALAR_LONG_DOUBLE,
    SCALAR_COUNT
};

struct numbers {
    uint16_t ops;        /* bit op is set if MPI defines that reduction on them */
    uint16_t scalar_ops; /* likewise if it takes each scalar on its own */
    uint8_t bytes;       /* of a whole element in the stream */
    uint8_t scalar;      /* the number, each half of a complex one, or the value of a pair */
    uint8_t scalar_bytes;
    uint8_t index, index_offset; /* of a pair */
};

/* All zero if there are several predefined types, or no data. */
struct numbers dloopi_numbers_of(const dloop_type *type);

INLINE bool has_op(unsigned ops, dloop_op op)
{
    return ops >> op & 1;
}

#endif
