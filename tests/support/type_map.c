/* Type maps by the standard's definitions, one entry for each basic element. */
#include "reference.h"

#include <stdlib.h>
#include <string.h>

static void add_entry(ref_map *map, ref_entry entry)
{
    if (map->count == map->room) {
        map->room = 2 * map->room + 4;
        map->entries = realloc(map->entries, (size_t)map->room * sizeof entry);
        if (!map->entries)
            abort();
    }
    map->entries[map->count++] = entry;
}

static void set_markers(ref_map *map, int64_t lb, int64_t ub)
{
    map->marked = true;
    map->lb = lb;
    map->extent = ub - lb;
}

/* Adds `length` copies of old, one extent apart. Only the outermost markers can matter. */
static void add_block(ref_map *map, const ref_map *old, int64_t displacement, int64_t length)
{
    for (int64_t i = 0; i < length; i++) {
        int64_t origin = displacement + i * old->extent;
        for (const ref_entry *e = old->entries; e && e < old->entries + old->count; e++)
            add_entry(map, (ref_entry){origin + e->offset, e->basic, e->named});
        int64_t lb = origin + old->lb, ub = lb + old->extent;
        if (old->marked && map->marked)
            set_markers(map, ref_min(lb, map->lb), ref_max(ub, map->lb + map->extent));
        else if (old->marked)
            set_markers(map, lb, ub);
    }
}

static void measure(ref_map *map)
{
    int64_t low = map->count ? INT64_MAX : 0, high = map->count ? INT64_MIN : 0;
    map->alignment = 1;
    for (int64_t i = 0; i < map->count; i++) {
        const ref_basic_info *basic = &ref_basics[map->entries[i].basic];
        low = ref_min(low, map->entries[i].offset);
        high = ref_max(high, map->entries[i].offset + basic->size);
        map->alignment = ref_max(map->alignment, basic->alignment);
        map->size += basic->size;
        map->external_size += basic->external_size;
    }
    map->true_lb = low;
    map->true_extent = high - low;
    if (map->marked)
        return;
    map->lb = low;
    map->extent = high - low;
    while (map->extent % map->alignment)
        map->extent++;
}

static void add_named(ref_map *map, dloop_basic named)
{
    const ref_basic_info *info = &ref_basics[named];
    if (info->number == REF_PAIR) {
        add_entry(map, (ref_entry){0, info->value, named});
        add_entry(map, (ref_entry){info->index_offset, info->index, named});
    } else {
        add_entry(map, (ref_entry){0, named, named});
    }
}

/* Whether a subarray or darray takes this index of a dimension. */
static bool takes(const ref_type *d, int64_t dimension, int64_t index)
{
    if (d->combiner == DLOOP_COMBINER_SUBARRAY)
        return index >= d->starts[dimension] &&
               index < d->starts[dimension] + d->subsizes[dimension];
    int64_t gsize = d->gsizes[dimension], psize = d->psizes[dimension];
    int64_t darg = d->dargs[dimension], rank = d->rank;
    for (int64_t i = d->count - 1; i > dimension; i--) /* the grid is always row-major */
        rank /= d->psizes[i];
    if (d->distributions[dimension] == DLOOP_DISTRIBUTE_NONE)
        darg = gsize;
    else if (darg == DLOOP_DEFAULT_DARG)
        darg =
            d->distributions[dimension] == DLOOP_DISTRIBUTE_BLOCK ? (gsize + psize - 1) / psize : 1;
    return index / darg % psize == rank % psize;
}

static void add_array(ref_map *map, const ref_type *d, const ref_map *old)
{
    int64_t cells = 1;
    for (int64_t i = 0; i < d->count; i++)
        cells *= d->sizes[i];
    for (int64_t cell = 0; cell < cells; cell++) {
        bool taken = true;
        for (int64_t i = 0, rest = cell; i < d->count && taken; i++) {
            int64_t dimension = d->order == DLOOP_ORDER_C ? d->count - 1 - i : i;
            taken = takes(d, dimension, rest % d->sizes[dimension]);
            rest /= d->sizes[dimension];
        }
        if (taken)
            add_block(map, old, cell * old->extent, 1);
    }
    set_markers(map, 0, cells * old->extent);
}

static void add_blocks(ref_map *map, const ref_type *d, const ref_map *old, int64_t unit)
{
    for (int64_t i = 0; i < d->count; i++)
        add_block(map, old, unit * (d->displacements ? d->displacements[i] : i * d->stride),
                  d->blocklens ? d->blocklens[i] : d->blocklen);
}

static void add_derived(ref_map *map, const ref_type *d, const ref_map *old)
{
    switch (d->combiner) {
    case DLOOP_COMBINER_CONTIGUOUS:
        add_block(map, old, 0, d->count);
        break;
    case DLOOP_COMBINER_VECTOR:
    case DLOOP_COMBINER_INDEXED:
    case DLOOP_COMBINER_INDEXED_BLOCK:
        add_blocks(map, d, old, old->extent);
        break;
    case DLOOP_COMBINER_HVECTOR:
    case DLOOP_COMBINER_HINDEXED:
    case DLOOP_COMBINER_HINDEXED_BLOCK:
        add_blocks(map, d, old, 1);
        break;
    case DLOOP_COMBINER_SUBARRAY:
    case DLOOP_COMBINER_DARRAY:
        add_array(map, d, old);
        break;
    case DLOOP_COMBINER_RESIZED:
        add_block(map, old, 0, 1);
        set_markers(map, d->lb, d->lb + d->extent);
        break;
    default:
        add_block(map, old, 0, 1);
    }
}

static ref_map item_map(const ref_type *d)
{
    ref_map map = {0};
    if (d->combiner == DLOOP_COMBINER_NAMED)
        add_named(&map, d->basic);
    for (int64_t i = 0; i < d->child_count; i++) {
        ref_map old = item_map(d->children[i]);
        if (d->combiner == DLOOP_COMBINER_STRUCT)
            add_block(&map, &old, d->displacements[i], d->blocklens[i]);
        else
            add_derived(&map, d, &old);
        ref_map_free(&old);
    }
    measure(&map);
    return map;
}

ref_map ref_type_map(const ref_type *d, int64_t count)
{
    ref_map item = item_map(d), map = {0};
    if (count == 1)
        return item;
    add_block(&map, &item, 0, count);
    measure(&map);
    ref_map_free(&item);
    return map;
}

void ref_map_free(ref_map *map)
{
    free(map->entries);
}

ref_run *ref_runs(const ref_map *map, int64_t *count)
{
    ref_run *runs = ref_allocate(map->count, sizeof *runs);
    int64_t n = 0;
    for (int64_t i = 0; i < map->count; i++) {
        if (n == 0 || runs[n - 1].offset + runs[n - 1].length != map->entries[i].offset)
            runs[n++].offset = map->entries[i].offset;
        runs[n - 1].length += ref_basics[map->entries[i].basic].size;
    }
    *count = n;
    return runs;
}

dloop_basic ref_single_basic(const ref_map *map)
{
    for (int64_t i = 1; i < map->count; i++)
        if (map->entries[i].named != map->entries[0].named)
            return DLOOP_NO_BASIC;
    return map->count ? map->entries[0].named : DLOOP_NO_BASIC;
}

static int by_offset(const void *a, const void *b)
{
    const ref_run *x = a, *y = b;
    return (x->offset > y->offset) - (x->offset < y->offset);
}

bool ref_overlaps(const ref_map *map)
{
    int64_t count;
    ref_run *runs = ref_runs(map, &count);
    qsort(runs, (size_t)count, sizeof *runs, by_offset);
    bool overlaps = false;
    for (int64_t i = 1; i < count; i++)
        overlaps |= runs[i - 1].offset + runs[i - 1].length > runs[i].offset;
    free(runs);
    return overlaps;
}

void ref_pack(const ref_map *map, const void *buffer, void *packed)
{
    for (int64_t i = 0, at = 0; i < map->count; i++) {
        int size = ref_basics[map->entries[i].basic].size;
        memcpy(ref_at(packed, at), ref_at(buffer, map->entries[i].offset), size);
        at += size;
    }
}

void ref_unpack(const ref_map *map, void *buffer, const void *packed)
{
    for (int64_t i = 0, at = 0; i < map->count; i++) {
        int size = ref_basics[map->entries[i].basic].size;
        memcpy(ref_at(buffer, map->entries[i].offset), ref_at(packed, at), size);
        at += size;
    }
}
