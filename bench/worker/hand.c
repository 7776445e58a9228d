/* The loops that a programmer would write instead of a datatype. The compiler knows what the
 * programmer knows: element types and the components of a point. Grid sizes and index lists come
 * at run time, from the arguments of the layout's constructors. */
#include "worker.h"

#include <string.h>

/* Moves the next n elements of the stream. */
#define MOVE(user, stream, n)                                                                      \
    (memcpy(packing ? (stream) : (user), packing ? (user) : (stream), (n) * sizeof *(stream)),     \
     (stream) += (n))

typedef struct field {
    void *base;
    const int64_t *outer, *inner; /* arguments of its constructor, and of the next one inside */
    int *list;                    /* the displacements of an indexed_block */
} field;

typedef struct arrays {
    void (*pack)(const struct arrays *), (*unpack)(const struct arrays *);
    void *packed;
    int64_t count;
    field fields[];
} arrays;

INLINE void wrf(const arrays *a, bool packing)
{
    float *stream = a->packed;
    for (const field *f = a->fields; f < a->fields + a->count; f++) {
        const int64_t last = f->outer[0] - 1, *sizes = f->outer + 1, *parts = sizes + last + 1,
                      *starts = parts + last + 1;
        const int64_t levels = last == 2 ? sizes[1] : 1, nx = sizes[last], width = parts[last];
        float *corner = (float *)f->base + starts[0] * levels * nx + starts[last];
        for (int64_t row = 0, rows = parts[0] * levels; row < rows; row++)
            for (int64_t i = 0; i < width; i++)
                if (packing)
                    *stream++ = corner[row * nx + i];
                else
                    corner[row * nx + i] = *stream++;
    }
}

INLINE void milc(const arrays *a, bool packing)
{
    const field f = a->fields[0];
    const int64_t apart = f.outer[2] / 4, slices = f.inner[0], sites = f.inner[1], nx = f.inner[2];
    float *stream = a->packed;
    for (int64_t half = 0; half < 2; half++)
        for (int64_t i = 0; i < slices; i++)
            MOVE((float *)f.base + half * apart + i * nx * 6, stream, sites * 6);
}

INLINE void nas_lu_y(const arrays *a, bool packing)
{
    const field f = a->fields[0];
    double *stream = a->packed;
    for (int64_t i = 0, n = f.outer[0], nx = f.outer[2]; i < n; i++)
        MOVE((double *)f.base + i * nx * 5, stream, 5);
}

INLINE void nas_mg_x(const arrays *a, bool packing)
{
    const field f = a->fields[0];
    const int64_t nz = f.outer[0], plane = f.outer[2] / 8, ny = f.inner[0], nx = f.inner[2];
    double *stream = a->packed;
    for (int64_t k = 0; k < nz; k++)
        for (int64_t j = 0; j < ny; j++)
            MOVE((double *)f.base + k * plane + j * nx, stream, 1);
}

INLINE void nas_mg_rows(const arrays *a, bool packing)
{
    const field f = a->fields[0];
    double *stream = a->packed;
    for (int64_t i = 0, n = f.outer[0], nx = f.outer[1], stride = f.outer[2]; i < n; i++)
        MOVE((double *)f.base + i * stride, stream, nx);
}

/* Each array holds one or three reals for each point. */
INLINE void listed_points(const arrays *a, bool packing, int64_t real)
{
    char *stream = a->packed;
    for (int64_t k = 0; k < a->count; k++) {
        const field f = a->fields[k];
        const int64_t n = f.outer[0];
        if (f.outer[1] == 1)
            for (int64_t i = 0; i < n; i++)
                MOVE((char *)f.base + f.list[i] * real, stream, real);
        else
            for (int64_t i = 0; i < n; i++)
                MOVE((char *)f.base + f.list[i] * real, stream, 3 * real);
    }
}

INLINE void lammps(const arrays *a, bool packing)
{
    listed_points(a, packing, sizeof(double));
}

INLINE void specfem(const arrays *a, bool packing)
{
    listed_points(a, packing, sizeof(float));
}

INLINE void specfem_mt(const arrays *a, bool packing)
{
    const field f = a->fields[0];
    float *stream = a->packed;
    for (int64_t i = 0, n = f.outer[0], stride = f.outer[2]; i < n; i++)
        MOVE((float *)f.base + i * stride * 3, stream, 3);
}

INLINE void fft(const arrays *a, bool packing)
{
    const field f = a->fields[0];
    const int64_t columns = f.outer[0], rows = f.inner[0], stride = f.inner[2];
    double _Complex *stream = a->packed;
    for (int64_t j = 0; j < columns; j++)
        for (int64_t i = 0; i < rows; i++)
            MOVE((double _Complex *)f.base + i * stride + j, stream, 1);
}

#define BOTH_WAYS(loop)                                                                            \
    static void loop##_pack(const arrays *a)                                                       \
    {                                                                                              \
        loop(a, true);                                                                             \
    }                                                                                              \
    static void loop##_unpack(const arrays *a)                                                     \
    {                                                                                              \
        loop(a, false);                                                                            \
    }
BOTH_WAYS(wrf)
BOTH_WAYS(milc)
BOTH_WAYS(nas_lu_y)
BOTH_WAYS(nas_mg_x)
BOTH_WAYS(nas_mg_rows)
BOTH_WAYS(lammps)
BOTH_WAYS(specfem)
BOTH_WAYS(specfem_mt)
BOTH_WAYS(fft)

/* The first prefix that a layout's name has counts. */
static const struct application {
    const char *prefix;
    void (*pack)(const arrays *), (*unpack)(const arrays *);
} applications[] = {
    {"app/wrf", wrf_pack, wrf_unpack},
    {"app/milc", milc_pack, milc_unpack},
    {"app/nas_lu_y", nas_lu_y_pack, nas_lu_y_unpack},
    {"app/nas_mg_x", nas_mg_x_pack, nas_mg_x_unpack},
    {"app/nas_mg", nas_mg_rows_pack, nas_mg_rows_unpack},
    {"app/lammps", lammps_pack, lammps_unpack},
    {"app/specfem_mt", specfem_mt_pack, specfem_mt_unpack},
    {"app/specfem", specfem_pack, specfem_unpack},
    {"app/fft", fft_pack, fft_unpack},
    {0},
};

static field field_of(const dloop_type *type, char *base)
{
    const dloop_contents outer = dloop_type_contents(type);
    dloop_contents inner = dloop_type_contents(outer.types[0]);
    if (inner.combiner == DLOOP_COMBINER_RESIZED)
        inner = dloop_type_contents(inner.types[0]);
    field f = {base, outer.integers, inner.integers, NULL};
    if (outer.combiner == DLOOP_COMBINER_INDEXED_BLOCK) {
        f.list = scratch(f.outer[0], sizeof *f.list, NULL);
        for (int64_t i = 0; i < f.outer[0]; i++)
            f.list[i] = (int)f.outer[2 + i];
    }
    return f;
}

static void *find_arrays(layout *l)
{
    const struct application *app = applications;
    while (app->prefix && strncmp(l->name, app->prefix, strlen(app->prefix)) != 0)
        app++;
    if (!app->prefix)
        return NULL;
    const dloop_contents top = dloop_type_contents(l->type);
    arrays *a = scratch(1, sizeof *a + (size_t)top.type_count * sizeof(field), NULL);
    *a = (arrays){app->pack, app->unpack, l->packed, top.type_count};
    for (int64_t i = 0; i < a->count; i++)
        a->fields[i] = top.combiner == DLOOP_COMBINER_STRUCT
                           ? field_of(top.types[i], l->user + top.integers[1 + a->count + i])
                           : field_of(l->type, l->user);
    return a;
}

static void pack(void *context)
{
    const arrays *a = context;
    a->pack(a);
}

static void unpack(void *context)
{
    const arrays *a = context;
    a->unpack(a);
}

const method hand_methods[] = {
    {"hand pack", pack, PACKED, find_arrays},
    {"hand unpack", unpack, USER, find_arrays},
    {0},
};
