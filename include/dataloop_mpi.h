/* The bridge between MPI datatypes and engine types. This header is the reference for
 * libdataloop-mpi, which serves the MPI that it was built with.
 *
 * The rules of dataloop.h hold here too, and the functions return its error codes. MPI must be
 * initialised, by MPI_Init or by a session, and its thread level applies. The library calls only
 * PMPI_ names. If one of those calls fails, the host's error handler runs; if that returns, the
 * result is DLOOP_ERR_ARG. */
#ifndef DATALOOP_MPI_H
#define DATALOOP_MPI_H

#include <dataloop.h>
#include <mpi.h>

#ifdef __cplusplus
#include <complex>
#include <initializer_list>
#include <type_traits>
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- From MPI ---- */

/* A host that hides which subtypes are shared, as Open MPI does, makes the import read them
 * again. It gives up after this many repeats. */
#define DLOOP_MPI_MAX_REPEATS (1 << 19)

/* The engine type of a datatype, committed or not, with the host's lb and extent at every node.
 *
 * *out is borrowed: it lives until the datatype is freed or MPI is finalised, and
 * dloop_type_retain() keeps it longer. The result is cached on the datatype, so every call after
 * the first is a table look-up without a lock or an MPI call.
 *
 * Errors: DLOOP_ERR_ARG for MPI_DATATYPE_NULL, a predefined type or combiner that the engine does
 * not know, or a size on which host and engine disagree; _LIMIT; the constructors'. All but
 * _NOMEM are cached too. */
int dloop_mpi_import(MPI_Datatype datatype, const dloop_type **out);

/* ---- To MPI ---- */

/* The predefined datatype, or MPI_DATATYPE_NULL if the host has none. */
MPI_Datatype dloop_mpi_basic(dloop_basic basic);

/* A new, committed datatype with the type map and the bounds of type: a node whose bounds the host
 * computes otherwise is resized. The caller frees *out with MPI_Type_free(), even if type is
 * predefined.
 *
 * Errors: DLOOP_ERR_ARG if the host lacks a predefined type or puts the data elsewhere; _OVERFLOW
 * if an argument needs a large-count constructor and the host has none; _NOMEM. */
int dloop_mpi_export(const dloop_type *type, MPI_Datatype *out);

/* Makes one constructor call on the host, with old[] in the place of contents->types, and neither
 * resizes nor commits the result. contents comes from dloop_type_contents() of a derived type. The
 * large-count constructor is used if an argument needs it, or if large is set and the host has it.
 * Errors: DLOOP_ERR_ARG, _OVERFLOW, _NOMEM. */
int dloop_mpi_create(const dloop_contents *contents, const MPI_Datatype old[], bool large,
                     MPI_Datatype *out);

/* ---- From C and C++ types ---- */

/* The MPI_Datatype and the engine type of an arithmetic expression, which is not evaluated. bool
 * is MPI_C_BOOL, and complex types, std::complex too, are the C complex ones. Any other
 * expression fails to compile. */
#define DLOOP_MPI_TYPEOF(expression) dloop_mpi_basic(DLOOP_BASIC_OF_(expression))
#define DLOOP_TYPEOF(expression) dloop_type_basic(DLOOP_BASIC_OF_(expression))

/* Declare the type of the struct T from up to 32 of its fields, in the order to pack them:
 *
 *     int error = DLOOP_MPI_STRUCT(struct particle, &datatype, position, charge, cell.index);
 *
 * A field is arithmetic, or an array of up to four dimensions of such. The extent is sizeof(T).
 * Ownership and errors are those of dloop_mpi_export() and of dloop_type_struct(). */
#define DLOOP_MPI_STRUCT(T, out, ...) DLOOP_STRUCT_(dloop_mpi_fields, T, out, __VA_ARGS__)
#define DLOOP_STRUCT(T, out, ...) DLOOP_STRUCT_(dloop_type_fields, T, out, __VA_ARGS__)

/* What those two call. For more fields, pass an array of DLOOP_FIELD(T, name). */
typedef struct dloop_field {
    size_t offset, bytes;
    dloop_basic basic;
} dloop_field;

#define DLOOP_FIELD(T, name)                                                                       \
    {                                                                                              \
        offsetof(T, name), sizeof(((T *)0)->name), DLOOP_ELEMENT_OF_(((T *)0)->name)               \
    }

int dloop_mpi_fields(size_t count, const dloop_field fields[], size_t extent, MPI_Datatype *out);
int dloop_type_fields(size_t count, const dloop_field fields[], size_t extent, dloop_type **out);

#pragma GCC visibility pop

/* ---- The rest is private ---- */

#define DLOOP_REAL_TYPES_(X)                                                                       \
    X(bool, DLOOP_BOOL)                                                                            \
    X(char, DLOOP_CHAR)                                                                            \
    X(signed char, DLOOP_SIGNED_CHAR)                                                              \
    X(unsigned char, DLOOP_UNSIGNED_CHAR)                                                          \
    X(short, DLOOP_SHORT)                                                                          \
    X(unsigned short, DLOOP_UNSIGNED_SHORT)                                                        \
    X(int, DLOOP_INT)                                                                              \
    X(unsigned, DLOOP_UNSIGNED)                                                                    \
    X(long, DLOOP_LONG)                                                                            \
    X(unsigned long, DLOOP_UNSIGNED_LONG)                                                          \
    X(long long, DLOOP_LONG_LONG)                                                                  \
    X(unsigned long long, DLOOP_UNSIGNED_LONG_LONG)                                                \
    X(float, DLOOP_FLOAT)                                                                          \
    X(double, DLOOP_DOUBLE)                                                                        \
    X(long double, DLOOP_LONG_DOUBLE)

#ifdef __cplusplus
}

template <typename T> struct dloop_arithmetic_;
#define DLOOP_CASE_(T, basic)                                                                      \
    template <> struct dloop_arithmetic_<T> : std::integral_constant<dloop_basic, basic> {         \
    };
DLOOP_REAL_TYPES_(DLOOP_CASE_)
DLOOP_CASE_(wchar_t, DLOOP_WCHAR)
DLOOP_CASE_(std::complex<float>, DLOOP_FLOAT_COMPLEX)
DLOOP_CASE_(std::complex<double>, DLOOP_DOUBLE_COMPLEX)
DLOOP_CASE_(std::complex<long double>, DLOOP_LONG_DOUBLE_COMPLEX)

template <typename T> using dloop_value_ = dloop_arithmetic_<typename std::decay<T>::type>;
template <typename T>
using dloop_element_ = dloop_value_<typename std::remove_all_extents<T>::type>;

#define DLOOP_BASIC_OF_(x) dloop_value_<decltype(x)>::value
#define DLOOP_ELEMENT_OF_(x) dloop_element_<decltype(x)>::value
#define DLOOP_ARRAY_(...) std::initializer_list<dloop_field>{__VA_ARGS__}.begin()

#else

/* NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type */
#define DLOOP_CASE_(T, basic)                                                                      \
    T:                                                                                             \
    (basic),
#define DLOOP_BASIC_OF_(x)                                                                         \
    _Generic((x), DLOOP_REAL_TYPES_(DLOOP_CASE_) float _Complex                                    \
             : DLOOP_FLOAT_COMPLEX, double _Complex                                                \
             : DLOOP_DOUBLE_COMPLEX, long double _Complex                                          \
             : DLOOP_LONG_DOUBLE_COMPLEX)

/* x[0] if x is an array, which the comma would turn into a pointer, and otherwise x. */
#define DLOOP_PEEL_(x)                                                                             \
    (*__builtin_choose_expr(__builtin_types_compatible_p(__typeof__(x), __typeof__((void)0, (x))), \
                            &(x), (x)))
#define DLOOP_ELEMENT_OF_(x) DLOOP_BASIC_OF_(DLOOP_PEEL_(DLOOP_PEEL_(DLOOP_PEEL_(DLOOP_PEEL_(x)))))
#define DLOOP_ARRAY_(...) ((const dloop_field[]){__VA_ARGS__})

#endif

#define DLOOP_STRUCT_(make, T, out, ...)                                                           \
    DLOOP_COUNTED_(make, T, out, DLOOP_COUNT_(__VA_ARGS__), __VA_ARGS__)
#define DLOOP_COUNTED_(make, T, out, n, ...)                                                       \
    make(n, DLOOP_ARRAY_(DLOOP_EACH_(n)(T, __VA_ARGS__)), sizeof(T), out)
#define DLOOP_COUNT_(...)                                                                          \
    DLOOP_33RD_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,   \
                15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define DLOOP_33RD_(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17,    \
                    _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, n,  \
                    ...)                                                                           \
    n
#define DLOOP_EACH_(n) DLOOP_EACH_##n##_
#define DLOOP_EACH_1_(T, f) DLOOP_FIELD(T, f)
#define DLOOP_EACH_2_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_1_(T, __VA_ARGS__)
#define DLOOP_EACH_3_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_2_(T, __VA_ARGS__)
#define DLOOP_EACH_4_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_3_(T, __VA_ARGS__)
#define DLOOP_EACH_5_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_4_(T, __VA_ARGS__)
#define DLOOP_EACH_6_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_5_(T, __VA_ARGS__)
#define DLOOP_EACH_7_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_6_(T, __VA_ARGS__)
#define DLOOP_EACH_8_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_7_(T, __VA_ARGS__)
#define DLOOP_EACH_9_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_8_(T, __VA_ARGS__)
#define DLOOP_EACH_10_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_9_(T, __VA_ARGS__)
#define DLOOP_EACH_11_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_10_(T, __VA_ARGS__)
#define DLOOP_EACH_12_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_11_(T, __VA_ARGS__)
#define DLOOP_EACH_13_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_12_(T, __VA_ARGS__)
#define DLOOP_EACH_14_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_13_(T, __VA_ARGS__)
#define DLOOP_EACH_15_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_14_(T, __VA_ARGS__)
#define DLOOP_EACH_16_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_15_(T, __VA_ARGS__)
#define DLOOP_EACH_17_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_16_(T, __VA_ARGS__)
#define DLOOP_EACH_18_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_17_(T, __VA_ARGS__)
#define DLOOP_EACH_19_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_18_(T, __VA_ARGS__)
#define DLOOP_EACH_20_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_19_(T, __VA_ARGS__)
#define DLOOP_EACH_21_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_20_(T, __VA_ARGS__)
#define DLOOP_EACH_22_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_21_(T, __VA_ARGS__)
#define DLOOP_EACH_23_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_22_(T, __VA_ARGS__)
#define DLOOP_EACH_24_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_23_(T, __VA_ARGS__)
#define DLOOP_EACH_25_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_24_(T, __VA_ARGS__)
#define DLOOP_EACH_26_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_25_(T, __VA_ARGS__)
#define DLOOP_EACH_27_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_26_(T, __VA_ARGS__)
#define DLOOP_EACH_28_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_27_(T, __VA_ARGS__)
#define DLOOP_EACH_29_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_28_(T, __VA_ARGS__)
#define DLOOP_EACH_30_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_29_(T, __VA_ARGS__)
#define DLOOP_EACH_31_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_30_(T, __VA_ARGS__)
#define DLOOP_EACH_32_(T, f, ...) DLOOP_FIELD(T, f), DLOOP_EACH_31_(T, __VA_ARGS__)

#endif
