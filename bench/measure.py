"""Times the cases of a section and prints them."""

import sys
import time
import zlib
from collections.abc import Iterator
from dataclasses import replace

from fresh import Layout
from sections import OURS, PEER, REFERENCES, SECTIONS, Outcome, Row, Section
from workers import Died, Setup, Workers

ROUNDS = 3
LONG_CASE_SECONDS = 1.5  # No further round begins after this.


def cases(section: str, sets: dict[str, list[Layout]], build: str) -> Iterator[tuple[Layout, Row]]:
    """Each with an empty row."""
    for name, layouts in sets.items():
        for layout in layouts:
            for way in SECTIONS[section].ways:
                key = f"{section} {layout.name} {way} {zlib.crc32(repr(layout).encode()):08x}"
                yield layout, Row(name, layout.name, way, key, build)


def contenders(workers: Workers, columns: list[str]) -> dict[str, tuple[Setup, str]]:
    """Leaves out the instruction sets that this processor lacks."""
    known = {mpi: (Setup(mpi), "mpi") for mpi in workers.mpis} | REFERENCES | OURS
    return {
        column: known[column]
        for column in columns
        if not (isa := known[column][0].isa) or workers.greeting(known[column][0])[0] == isa
    }


def measure(workers: Workers, section: Section, layout: Layout, row: Row, only: list[str]) -> Row:
    """Returns row with the columns named, or all of them, timed anew."""
    playing = contenders(workers, only or [*workers.mpis, *section.columns])
    start, hashes = time.monotonic(), dict(row.hashes)
    times: dict[str, float] = {}
    for turn, task in enumerate(["check"] + [section.cache] * ROUNDS):
        if turn > 1 and time.monotonic() - start > LONG_CASE_SECONDS:
            break
        for column, (setup, family) in list(playing.items()):
            try:
                answer = workers.ask(setup, task, f"{family} {row.way}", layout)
            except Died:
                if column not in workers.mpis:
                    sys.exit(f"{column} died on {row.case}: see {workers.log.name}")
                answer, hashes[column] = [], "died"
            if not answer:
                del playing[column]
            elif task == "check":
                row, hashes[column] = replace(row, size=int(answer[0])), answer[1]
            else:
                times[column] = min(float(answer[1]), times.get(column, float("inf")))
    return replace(row, ns=row.ns | times, hashes=hashes)


def duration(ns: float | None) -> str:
    if ns is None:
        return "-"
    scale, unit = (1e6, "ms") if ns >= 999.5e3 else (1e3, "us") if ns >= 999.5 else (1, "ns")
    return f"{ns / scale:.3g} {unit}" if ns < 999.5e6 else f"{ns / 1e9:.2f} s"


def heading(name: str, columns: list[str]) -> str:
    cells = (f"{column:>{16 if column in OURS else 9}}" for column in columns)
    return f"\n{name:42}{'bytes':>9}{'best peer':>10}" + "".join(cells)


def line(row: Row, columns: list[str], before: Row | None) -> str:
    """Our columns show their speed-up over the best peer, or else over the hand-written loop."""
    text = f"{row.case:42}{row.size:9}{duration(row.time(PEER)):>10}"
    for column in columns:
        text += f"{duration(row.time(column)):>9}"
        if column in OURS:
            ratio = row.speedup(column) or row.speedup(column, "hand")
            text += f" {ratio:5.{2 if ratio < 99 else 0}f}x" if ratio else " " * 7
    if before:
        text += "   was " + ", ".join(duration(before.time(c)) for c in columns if c in OURS)
    return text + "".join(f"  WRONG BYTES from {column}" for column in row.wrong())


def verdict(outcome: Outcome) -> str:
    held = "" if outcome.met is None else f"; {'met' if outcome.met else 'MISSED'}: {outcome.goal}"
    return f"{outcome.what}: {outcome.measured}{held}"


def summary(section: Section, rows: list[Row], columns: list[str]) -> Iterator[str]:
    for target in (target for target in section.targets if target.column in columns):
        yield from map(verdict, target.outcomes(rows))
        if worst := target.ranked(rows)[:4]:
            yield "    worst: " + ", ".join(f"{row.case} {ratio:.2f}" for ratio, row in worst)
