"""Draws every case's speed-up against its size, one panel for each family of layouts."""

import math
from collections.abc import Iterator
from statistics import geometric_mean

from sections import Row

WIDTH, HEIGHT = 264, 200  # of a panel
LEFT, TOP, GAP_X, GAP_Y, ACROSS = 48, 88, 16, 58, 3
SIZES = {16: "16 B", 1 << 10: "1 KiB", 1 << 16: "64 KiB", 1 << 22: "4 MiB"}
COLOURS = {"fixed": "#1f66b3", "fresh": "#d9730d"}


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def dot(x: float, y: float, layouts: str, packing: bool) -> str:
    colour = COLOURS[layouts]
    paint = f'stroke="{colour}" fill="{colour if packing else "none"}" opacity=".8"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" {paint}/>'


def panel(family: str, points: list[tuple[float, Row]], octaves: range) -> Iterator[str]:
    def x(size: int) -> float:
        return WIDTH * (math.log2(size) - 2) / 25

    def y(ratio: float) -> float:
        return HEIGHT * (octaves[-1] - math.log2(ratio)) / (len(octaves) - 1)

    ratios = [ratio for ratio, _ in points]
    yield text(0, -8, family, 'font-weight="bold" font-size="13"')
    figures = f"mean {geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x"
    yield text(WIDTH, -8, figures, 'text-anchor="end"')
    yield f'<rect y="{y(1):.1f}" width="{WIDTH}" height="{HEIGHT - y(1):.1f}" fill="#fbe9e7"/>'
    for octave in octaves:
        colour = "#ddd" if octave else "#333"
        yield f'<path d="M0 {y(2**octave):.1f}h{WIDTH}" stroke="{colour}"/>'
    for size, label in SIZES.items():
        yield f'<path d="M{x(size):.1f} 0v{HEIGHT + 4}" stroke="#ddd"/>'
        yield text(x(size), HEIGHT + 17, label, 'text-anchor="middle"')
    for ratio, row in points:
        yield dot(x(row.size), y(ratio), row.layouts, row.way == "pack")


def legend() -> Iterator[str]:
    title = "Speed-up of the drop-in over the fastest MPI on each case, by packed size"
    yield text(LEFT, 24, title, 'font-weight="bold" font-size="15"')
    keys = [(layouts, way) for layouts in COLOURS for way in ("pack", "unpack")]
    for i, (layouts, way) in enumerate(keys):
        yield dot(LEFT + 4 + 116 * i, 44, layouts, way == "pack")
        yield text(LEFT + 13 + 116 * i, 48, f"{layouts}, {way}")
    yield f'<rect x="{LEFT + 470}" y="38" width="18" height="12" fill="#fbe9e7"/>'
    yield text(LEFT + 494, 48, "slower than the fastest MPI")


def draw(points: list[tuple[float, Row]]) -> str:
    """points ascend by speed-up."""
    low, high = math.floor(math.log2(points[0][0])), math.ceil(math.log2(points[-1][0]))
    octaves = range(min(low, -1), max(high, 1) + 1)
    families = sorted({row.family for _, row in points})
    width = LEFT + ACROSS * (WIDTH + GAP_X)
    height = TOP + math.ceil(len(families) / ACROSS) * (HEIGHT + GAP_Y) - 26
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' font-family="sans-serif" font-size="12" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        *legend(),
    ]
    for i, family in enumerate(families):
        down, across = divmod(i, ACROSS)
        left, top = LEFT + across * (WIDTH + GAP_X), TOP + down * (HEIGHT + GAP_Y)
        parts.append(f'<g transform="translate({left} {top})">')
        parts += panel(family, [p for p in points if p[1].family == family], octaves)
        for step, octave in enumerate(reversed(octaves) if across == 0 else []):
            level = HEIGHT * step / (len(octaves) - 1) + 4
            parts.append(text(-6, level, f"{2**octave:g}x", 'text-anchor="end"'))
        parts.append("</g>")
    return "\n".join([*parts, "</svg>\n"])
