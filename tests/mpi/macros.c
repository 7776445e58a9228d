/* The macros that name C types. This is also compiled as C++, and by refused.sh with each REFUSED
 * case, which must not compile. */
#include "dataloop_mpi.h"

#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
typedef std::complex<double> complex_double;
#else
typedef double _Complex complex_double;
#endif

struct record {
    char tag;
    const double position[3];
    struct {
        short index;
    } cell;
    unsigned grid[2][3][2][2];
    complex_double amplitude;
    bool alive;
    double *pointer;
};

static int failures;

static void expect(bool holds, const char *claim)
{
    if (!holds) {
        printf("false: %s\n", claim);
        failures++;
    }
}

#define EXPECT(claim) expect(claim, #claim)

static void name_expressions(const struct record *r)
{
    int evaluated = 0;
    EXPECT(DLOOP_MPI_TYPEOF(r->alive) == MPI_C_BOOL);
    EXPECT(DLOOP_MPI_TYPEOF(r->tag) == MPI_CHAR);
    EXPECT(DLOOP_MPI_TYPEOF(r->tag + 1) == MPI_INT);
    EXPECT(DLOOP_MPI_TYPEOF(r->position[1]) == MPI_DOUBLE);
    EXPECT(DLOOP_MPI_TYPEOF(r->amplitude) == MPI_C_DOUBLE_COMPLEX);
    EXPECT(DLOOP_MPI_TYPEOF((signed char)1) == MPI_SIGNED_CHAR);
    EXPECT(DLOOP_MPI_TYPEOF(1ULL) == MPI_UNSIGNED_LONG_LONG);
    EXPECT(DLOOP_TYPEOF(1.0L) == dloop_type_basic(DLOOP_LONG_DOUBLE));
    EXPECT(DLOOP_TYPEOF(evaluated++) == dloop_type_basic(DLOOP_INT) && evaluated == 0);
#if REFUSED == 1
    DLOOP_MPI_TYPEOF(r->pointer);
#elif REFUSED == 2
    DLOOP_TYPEOF(r->cell);
#elif REFUSED == 3
    DLOOP_STRUCT(struct record, NULL, tag, pointer);
#endif
}

static void declare_structs(void)
{
    dloop_type *type = NULL;
    EXPECT(DLOOP_STRUCT(struct record, &type, alive, position, cell.index, grid, amplitude) ==
           DLOOP_OK);
    EXPECT(dloop_type_extent(type) == sizeof(struct record));
    dloop_contents fields = dloop_type_contents(dloop_type_contents(type).types[0]);
    const int64_t integers[] = {5,
                                1,
                                3,
                                1,
                                24,
                                1,
                                offsetof(struct record, alive),
                                offsetof(struct record, position),
                                offsetof(struct record, cell),
                                offsetof(struct record, grid),
                                offsetof(struct record, amplitude)};
    EXPECT(memcmp(fields.integers, integers, sizeof integers) == 0);
    EXPECT(fields.types[3] == dloop_type_basic(DLOOP_UNSIGNED));
    dloop_type_free(type);

    MPI_Datatype datatype;
    MPI_Aint lb, extent;
    int size;
    EXPECT(DLOOP_MPI_STRUCT(struct record, &datatype, position) == DLOOP_OK);
    MPI_Type_size(datatype, &size);
    MPI_Type_get_extent(datatype, &lb, &extent);
    EXPECT(size == 3 * sizeof(double) && lb == 0 && extent == sizeof(struct record));
    MPI_Type_free(&datatype);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    name_expressions(NULL);
    declare_structs();
    MPI_Finalize();
    return failures;
}
