#!/usr/bin/env python3
"""Prints fresh layouts of each family, in the format of layouts.tsv.

A seed always gives the same layouts. Within a family, the packed sizes are spread evenly over
the octaves from 16 bytes to 4 MiB, and one more lies beyond the last-level cache. No layout
covers a byte twice, so that every correct unpack leaves the same bytes.
"""

import argparse
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

MAX_SPAN = 256 << 20
MAX_LIST = 1 << 21
# Without long and wchar, which narrow in external32, and long double, whose padding MPIs treat
# differently. The values are sizes; a name that stands twice is drawn twice as often.
SCALARS = [("char", 1), ("short", 2), ("int", 4), ("float", 4), ("long_long", 8), ("double", 8)]
ELEMENTS = [*SCALARS, ("float", 4), ("double", 8), ("float_complex", 8), ("double_complex", 16)]


class Layout(NamedTuple):
    name: str
    items: int
    expression: str


class Draw(NamedTuple):
    expression: str
    span: int  # at least the bytes from the first to the last
    items: int = 1
    pool: int = 0  # the longest list that a parser has to generate


class Item(NamedTuple):
    expression: str
    size: int
    extent: int


# Draws a layout of roughly so many packed bytes.
Shape = Callable[[Random, int], Draw]


def call(name: str, *arguments: object) -> str:
    def text(value: object) -> str:
        return f"[{','.join(map(str, value))}]" if isinstance(value, list) else str(value)

    return f"{name}({','.join(map(text, arguments))})"


def spread(rng: Random, low: float, high: float) -> int:
    """A number of which every order of magnitude is equally likely."""
    return int(math.exp(rng.uniform(math.log(low), math.log(high + 1))))


def share(total: float, part: float) -> int:
    return max(1, round(total / part))


def factors(rng: Random, total: float, n: int) -> list[int]:
    """n uneven numbers whose product is about total."""
    found = []
    for left in range(n, 0, -1):
        found.append(max(1, round(total ** (1 / left) * rng.uniform(0.6, 1.6) ** (left > 1))))
        total /= found[-1]
    return found


def padded(rng: Random, n: int) -> int:
    """A leading dimension for n elements; a power of two makes cache sets collide."""
    return rng.choice([n + rng.randint(1, 8), n + spread(rng, 1, 2 * n), 1 << n.bit_length()])


def picks(rng: Random, order: str, n: int, pool: int, scale: int = 1) -> str:
    return call(order, n, pool, scale, rng.randint(1, 9999))


def side_by_side(rng: Random, arrays: list[tuple[str, int]]) -> Draw:
    """One struct over separately allocated arrays, each given as its type and its bytes."""
    ends = [0, *itertools.accumulate(-(-n // 16) * 16 + 16 * rng.randint(1, 8) for _, n in arrays)]
    return Draw(call("struct", [1] * len(arrays), ends[:-1], [t for t, _ in arrays]), ends[-1])


def box(rng: Random, sizes: list[int], parts: list[int], order: str, element: str) -> str:
    starts = [rng.randint(0, size - part) for size, part in zip(sizes, parts)]
    return call("subarray", sizes, parts, starts, order, element)


# ---- app: the constructors and element types of each application, which hand.c relies on ----


def wrf(rng: Random, size: int, along_x: bool) -> Draw:
    flat, deep, halo = rng.randint(1, 5), rng.randint(1, 4), rng.randint(1, 5)
    levels, length = factors(rng, size / (4 * halo * deep), 2)
    across = halo + rng.randint(8, 70)
    (ny, nx), (py, px) = (length + 8, across), (length, halo)
    if not along_x:
        (ny, nx), (py, px) = (nx, ny), (px, py)
    y, x = rng.randint(0, ny - py), rng.randint(0, nx - px)
    plane = call("subarray", [ny, nx], [py, px], [y, x], "c", "float")
    volume = call("subarray", [ny, levels, nx], [py, levels, px], [y, 0, x], "c", "float")
    arrays = [(plane, 4 * ny * nx)] * flat + [(volume, 4 * ny * nx * levels)] * deep
    return side_by_side(rng, arrays)


def wrf_x(rng: Random, size: int) -> Draw:
    return wrf(rng, size, True)


def wrf_y(rng: Random, size: int) -> Draw:
    return wrf(rng, size, False)


def milc(rng: Random, size: int) -> Draw:
    slices, sites = factors(rng, size / 48, 2)
    stride = sites * rng.randint(2, 16)
    half = call("vector", slices, sites, stride, "contiguous(6,float)")
    return Draw(call("hvector", 2, 1, 24 * slices * stride, half), 48 * slices * stride)


def nas_lu_y(rng: Random, size: int) -> Draw:
    n, stride = share(size, 40), spread(rng, 6, 500)
    return Draw(call("vector", n, 1, stride, "contiguous(5,double)"), 40 * n * stride)


def nas_mg_x(rng: Random, size: int) -> Draw:
    nz, ny = factors(rng, size / 8, 2)
    nx = spread(rng, 8, 260) + 2
    plane = 8 * nx * (ny + 2)
    return Draw(call("hvector", nz, 1, plane, call("vector", ny, 1, nx, "double")), nz * plane)


def nas_mg_y(rng: Random, size: int) -> Draw:
    nz, nx = factors(rng, size / 8, 2)
    plane = (nx + 2) * (spread(rng, 4, 130) + 2)
    return Draw(call("vector", nz, nx, plane, "double"), 8 * nz * plane)


def nas_mg_z(rng: Random, size: int) -> Draw:
    ny, nx = factors(rng, size / 8, 2)
    return Draw(call("vector", ny, nx, nx + 2, "double"), 8 * ny * (nx + 2))


def lammps(rng: Random, size: int) -> Draw:
    widths = [3] + [rng.choice([1, 1, 1, 3]) for _ in range(rng.randint(2, 6))]
    n, seed = share(size, 8 * sum(widths)), rng.randint(1, 9999)
    atoms = n + spread(rng, n / 10 + 1, 20 * n)
    arrays = [
        (call("indexed_block", w, call("shuffled", n, atoms, w, seed), "double"), 8 * w * atoms)
        for w in widths
    ]
    return side_by_side(rng, arrays)._replace(pool=atoms)


def specfem_oc(rng: Random, size: int) -> Draw:
    n = share(size, 4)
    points = n * spread(rng, 4, 50)
    expression = call("indexed_block", 1, picks(rng, "shuffled", n, points), "float")
    return Draw(expression, 4 * points, pool=points)


def specfem_cm(rng: Random, size: int) -> Draw:
    counts = [share(size, 15), share(size, 60)]
    pools = [n * spread(rng, 4, 50) for n in counts]
    arrays = [
        (call("indexed_block", 3, picks(rng, "shuffled", n, pool, 3), "float"), 12 * pool)
        for n, pool in zip(counts, pools)
    ]
    return side_by_side(rng, arrays)._replace(pool=max(pools))


def specfem_mt(rng: Random, size: int) -> Draw:
    n, stride = share(size, 12), rng.randint(2, 6)
    return Draw(call("vector", n, 1, stride, "contiguous(3,float)"), 12 * n * stride)


def columns(width: int, rows: int, stride: int, element: str, size: int) -> Draw:
    column = call("resized", 0, size, call("vector", rows, 1, stride, element))
    return Draw(call("contiguous", width, column), rows * stride * size)


def fft(rng: Random, size: int) -> Draw:
    n = share(math.sqrt(size), 4)
    return columns(n, n, n * rng.randint(2, 8), "double_complex", 16)


# ---- record ----


def record(rng: Random, fields: int, kept: float, aligned: bool = True, mix: bool = False) -> Item:
    """A C struct, of whose fields about the fraction kept is sent."""
    members, end, alignment = [], 0, 1
    for _ in range(fields):
        name, size = rng.choice(SCALARS)
        length = rng.choice([1, 1, 1, 1, 2, 3, 3, spread(rng, 2, 24)])
        if aligned:
            end, alignment = end + -end % size, max(alignment, size)
        members.append((length, end, name, length * size))
        end += length * size
    sent = rng.sample(members, max(2, round(fields * kept)))
    if not mix:
        sent.sort(key=lambda member: member[1])
    lengths, offsets, names, sizes = ([member[i] for member in sent] for i in range(4))
    extent = end + -end % alignment
    expression = call("resized", 0, extent, call("struct", lengths, offsets, names))
    return Item(expression, sum(size for *_, size in sent), extent)


def array_of(item: Item, size: int) -> Draw:
    n = share(size, item.size)
    return Draw(item.expression, n * item.extent, n)


def whole(rng: Random, size: int) -> Draw:
    return array_of(record(rng, rng.randint(3, 7), 1), size)


def some_fields(rng: Random, size: int) -> Draw:
    return array_of(record(rng, rng.randint(4, 10), rng.uniform(0.3, 0.7)), size)


def wide(rng: Random, size: int) -> Draw:
    return array_of(record(rng, rng.randint(12, 40), rng.uniform(0.1, 0.7)), size)


def unaligned(rng: Random, size: int) -> Draw:
    return array_of(record(rng, rng.randint(4, 10), 0.6, aligned=False), size)


def reordered(rng: Random, size: int) -> Draw:
    return array_of(record(rng, rng.randint(4, 10), 0.7, mix=True), size)


def pairs(rng: Random, size: int) -> Draw:
    return array_of(rng.choice([Item("double_int", 12, 16), Item("short_int", 6, 8)]), size)


def picked(rng: Random, size: int) -> Draw:
    item = record(rng, rng.randint(3, 9), 0.6)
    n = share(size, item.size)
    pool = n * rng.randint(2, 10)
    chosen = picks(rng, rng.choice(["sorted", "shuffled"]), n, pool)
    return Draw(call("indexed_block", 1, chosen, item.expression), pool * item.extent, pool=pool)


def every_nth(rng: Random, size: int) -> Draw:
    item, length = record(rng, rng.randint(3, 8), 0.7), rng.randint(1, 6)
    n, stride = share(size, item.size * length), length + rng.randint(1, 12)
    return Draw(call("vector", n, length, stride, item.expression), n * stride * item.extent)


# ---- strided ----


def vector(size: int, length: int, stride: int, element: tuple[str, int]) -> Draw:
    name, width = element
    n = max(2, share(size, length * width))
    return Draw(call("vector", n, length, stride, name), n * abs(stride) * width)


def channel(rng: Random, size: int) -> Draw:
    return vector(size, 1, rng.randint(2, 9), rng.choice(ELEMENTS))


def short_blocks(rng: Random, size: int) -> Draw:
    length = rng.randint(2, 13)
    return vector(size, length, length + spread(rng, 1, 60), rng.choice(ELEMENTS))


def long_blocks(rng: Random, size: int) -> Draw:
    length = spread(rng, 14, 2000)
    return vector(size, length, padded(rng, length), rng.choice(ELEMENTS))


def column(rng: Random, size: int) -> Draw:
    return vector(size, 1, padded(rng, spread(rng, 16, 2000)), rng.choice(ELEMENTS))


def backwards(rng: Random, size: int) -> Draw:
    length = rng.choice([1, 1, 2, 3])
    return vector(size, length, -length * rng.choice([1, 1, 2, 5]), rng.choice(ELEMENTS[1:]))


def odd_stride(rng: Random, size: int) -> Draw:
    (name, width), length = rng.choice(ELEMENTS), rng.randint(1, 5)
    n, stride = share(size, length * width), (length * width + spread(rng, 1, 100)) | 1
    return Draw(call("hvector", n, length, stride, name), n * stride)


def transpose(rng: Random, size: int) -> Draw:
    element = rng.choice(ELEMENTS)
    width, rows = factors(rng, size / element[1], 2)
    return columns(width, rows, rng.choice([width, padded(rng, width)]), *element)


# ---- array ----


def subarray(rng: Random, size: int, ndims: int, thin: int | None = None) -> Draw:
    """thin, if given, is the place of a dimension of halo depth; 0 is the fastest."""
    name, width = rng.choice(ELEMENTS)
    if thin is None:
        parts = factors(rng, size / width, ndims)
        sizes = [part + rng.randint(0, min(part, 40)) + (i == 0) for i, part in enumerate(parts)]
    else:
        depth = rng.randint(1, 4)
        parts = factors(rng, size / width / depth, ndims - 1)
        sizes = [part + 2 * depth for part in parts]
        parts.insert(thin, depth)
        sizes.insert(thin, spread(rng, 8, 200) + 2 * depth)
    order = rng.choice(["c", "fortran"])
    step = -1 if order == "c" else 1
    return Draw(box(rng, sizes[::step], parts[::step], order, name), math.prod(sizes) * width)


def face_x(rng: Random, size: int) -> Draw:
    return subarray(rng, size, rng.choice([2, 3, 3]), 0)


def face_y(rng: Random, size: int) -> Draw:
    return subarray(rng, size, rng.choice([3, 3, 4]), 1)


def brick(rng: Random, size: int) -> Draw:
    return subarray(rng, size, rng.randint(2, 3))


def many_dims(rng: Random, size: int) -> Draw:
    return subarray(rng, size, rng.randint(4, 6))


def darray(rng: Random, size: int, deal: Callable[[], tuple[str, int]]) -> Draw:
    """deal gives a dimension's distribution and its argument, 0 for the default."""
    name, width = rng.choice(ELEMENTS)
    local = factors(rng, size / width, rng.choice([2, 2, 3]))
    grid = [rng.randint(2, 4) for _ in local]
    sizes = [n * p + rng.randrange(p) * (n > p) for n, p in zip(local, grid)]
    deals = [deal() for _ in local]
    blocks = [min(block, n) or "default" for (_, block), n in zip(deals, local)]
    ranks, order = math.prod(grid), rng.choice(["c", "fortran"])
    arguments = (sizes, [kind for kind, _ in deals], blocks, grid, order, name)
    return Draw(call("darray", ranks, rng.randrange(ranks), *arguments), math.prod(sizes) * width)


def block_cyclic(rng: Random, size: int) -> Draw:
    return darray(rng, size, lambda: ("cyclic", spread(rng, 2, 64)))


def cyclic(rng: Random, size: int) -> Draw:
    return darray(rng, size, lambda: (rng.choice(["cyclic", "cyclic", "block"]), 0))


# ---- irregular ----


def triangle(rng: Random, size: int) -> Draw:
    name, width = rng.choice(ELEMENTS)
    n = share(math.sqrt(2 * size / width), 1)
    row = rng.choice([n, padded(rng, n)])
    upper = call("steps", n, n, -1), call("steps", n, 0, row + 1)
    lower = call("steps", n, 1, 1), call("steps", n, 0, row)
    return Draw(call("indexed", *rng.choice([upper, lower]), name), n * row * width)


def runs(rng: Random, size: int, longest: int, order: str) -> Draw:
    name, width = rng.choice(ELEMENTS)
    n = max(2, share(size, width * (longest + 1) / 2))
    pool = n + spread(rng, n / 8 + 1, 6 * n)
    slot = longest + rng.randint(0, 3)
    lengths = call("between", n, 1, longest, rng.randint(1, 9999))
    expression = call("indexed", lengths, picks(rng, order, n, pool, slot), name)
    return Draw(expression, pool * slot * width, pool=pool)


def short_runs(rng: Random, size: int) -> Draw:
    return runs(rng, size, rng.randint(2, 10), "sorted")


def long_runs(rng: Random, size: int) -> Draw:
    return runs(rng, size, spread(rng, 11, 400), "sorted")


def shuffled_runs(rng: Random, size: int) -> Draw:
    return runs(rng, size, spread(rng, 2, 40), "shuffled")


def points(rng: Random, size: int, order: str) -> Draw:
    (name, width), length = rng.choice(ELEMENTS), rng.choice([1, 1, 1, 2, 3, 5])
    n = share(size, width * length)
    pool = n + spread(rng, n / 4 + 1, 30 * n)
    expression = call("indexed_block", length, picks(rng, order, n, pool, length), name)
    return Draw(expression, pool * length * width, pool=pool)


def mesh(rng: Random, size: int) -> Draw:
    return points(rng, size, "sorted")


def gather(rng: Random, size: int) -> Draw:
    return points(rng, size, "shuffled")


def disguised(rng: Random, size: int) -> Draw:
    (name, width), length = rng.choice(ELEMENTS), rng.randint(1, 7)
    n, stride = share(size, width * length), width * (length + spread(rng, 1, 20))
    lists = call("steps", n, length, 0), call("steps", n, 0, stride)
    return Draw(call("hindexed", *lists, name), n * stride, pool=n)


def deep(rng: Random, size: int) -> Draw:
    expression, extent = rng.choice(ELEMENTS)
    length = rng.randint(1, 3)
    for n in factors(rng, size / extent / length, rng.randint(3, 7)):
        stride = length + rng.randint(1, 2)
        expression = call("vector", n, length, stride, expression)
        extent, length = extent * ((n - 1) * stride + length), 1
    return Draw(expression, extent)


# ---- dense ----


def plain(rng: Random, size: int) -> Draw:
    name, width = rng.choice(ELEMENTS)
    return array_of(Item(name, width, width), size)


def full_rows(rng: Random, size: int) -> Draw:
    name, width = rng.choice(ELEMENTS)
    parts = factors(rng, size / width, 3)
    sizes = [parts[0] + rng.randint(1, 4), *parts[1:]]
    return Draw(box(rng, sizes, parts, "c", name), math.prod(sizes) * width)


def touching(rng: Random, size: int) -> Draw:
    length = rng.randint(1, 40)
    return vector(size, length, length, rng.choice(ELEMENTS))


def no_gaps(rng: Random, size: int) -> Draw:
    doubles, ints = rng.randint(1, 6), 2 * rng.randint(1, 4)
    item = call("struct", [doubles, ints], [0, 8 * doubles], ["double", "int"])
    return Draw(call("contiguous", share(size, 8 * doubles + 4 * ints), item), size)


FAMILIES: dict[str, list[Shape]] = {
    "app": [
        *(wrf_x, wrf_y, milc, nas_lu_y, nas_mg_x, nas_mg_y, nas_mg_z),
        *(lammps, specfem_oc, specfem_cm, specfem_mt, fft),
    ],
    "record": [whole, some_fields, wide, unaligned, reordered, pairs, picked, every_nth],
    "strided": [channel, short_blocks, long_blocks, column, backwards, odd_stride, transpose],
    "array": [face_x, face_y, brick, many_dims, block_cyclic, cyclic],
    "irregular": [triangle, short_runs, long_runs, shuffled_runs, mesh, gather, disguised, deep],
    "dense": [plain, full_rows, touching, no_gaps],
}
# About the proportions of layouts.tsv.
NUMBERS = {"app": 24, "record": 12, "strided": 12, "array": 9, "irregular": 10, "dense": 4}


def target_sizes(rng: Random, n: int) -> Iterator[int]:
    for i in range(n - 1):
        yield int(2 ** (4 + 18 * (i + rng.random()) / (n - 1)))
    yield rng.randint(33 << 20, 44 << 20)


def fitting(rng: Random, shapes: Iterable[Shape], size: int) -> tuple[Shape, Draw]:
    """Passes over the shapes that cannot reach this size within the memory allowed."""
    draws = ((shape, shape(rng, size)) for shape in shapes for _ in range(20))
    return next((s, d) for s, d in draws if d.span <= MAX_SPAN and d.pool <= MAX_LIST)


def layouts(seed: int) -> Iterator[Layout]:
    for family, shapes in FAMILIES.items():
        rng = Random(f"{family} {seed}")
        turns = itertools.cycle(rng.sample(shapes, len(shapes)))
        for i, size in enumerate(target_sizes(rng, NUMBERS[family])):
            shape, draw = fitting(rng, turns, size)
            yield Layout(f"{family}/{shape.__name__}.{seed}.{i}", draw.items, draw.expression)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", metavar="SEED", type=int, nargs="+")
    for layout in itertools.chain.from_iterable(map(layouts, parser.parse_args().seeds)):
        print(*layout, sep="\t")
