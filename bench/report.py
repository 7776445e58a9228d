"""Writes a run's figures between the markers of docs/performance.md, and the files beside it."""

import os
import re
import subprocess
from collections.abc import Iterable
from statistics import geometric_mean

import chart
from measure import duration
from programs import PROGRAMS, Table
from sections import DROP_IN, PEER, SECTIONS, Row
from workers import BENCH

DOCS = BENCH.parent / "docs"
NO_GAIN = 1.1  # Below this speed-up, a case is listed as gaining nothing.
C_LOCALE = {"LC_ALL": "C"}
NEAR = 1.25

Rows = dict[str, list[Row]]  # by section
Tables = dict[tuple[str, str], Table]  # by program and piece


def table(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def printed(output: Table) -> str:
    return table([name.replace("_", " ") for name in output[0]], (row.values() for row in output))


def folded(title: str, text: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{text}\n\n</details>"


def times(ratio: float | None) -> str:
    return f"{ratio:.2f}x" if ratio else "-"


def mean(rows: Iterable[Row], column: str, over: str = PEER) -> str:
    ratios = [ratio for row in rows if (ratio := row.speedup(column, over))]
    return times(geometric_mean(ratios) if ratios else None)


def targets(rows: Rows, tables: Tables) -> str:
    found = [o for n, s in SECTIONS.items() for t in s.targets for o in t.outcomes(rows[n])]
    found += [o for (n, piece), t in tables.items() for o in PROGRAMS[n].outcomes(piece, t)]
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = ([*outcome[:3], verdicts[outcome.met]] for outcome in found)
    return table(["What", "Target", "Measured", "Verdict"], lines)


def families(rows: Rows) -> str:
    columns = {
        "Drop-in": ("pack", "dropin"),
        "AVX2": ("pack", "avx2"),
        "Portable": ("pack", "portable"),
        "Floor": ("pack", "floor"),
        "Cold": ("cold", "dropin"),
        "Cold floor": ("cold", "floor"),
        "external32": ("external32", "dropin"),
        "Runs": ("iov", "api"),
        "Copy": ("copy", "api"),
    }
    lines = [
        [family]
        + [mean((r for r in rows[s] if r.family == family), c) for s, c in columns.values()]
        for family in sorted({row.family for row in rows["pack"]})
    ]
    return table(["Family", *columns], lines)


def peers(rows: Rows, versions: dict[str, str]) -> str:
    def faults(peer: str) -> str:
        counts = {name: sum(row.disagrees(peer) for row in rows[name]) for name in rows}
        return ", ".join(f"{n} in {name}" for name, n in counts.items() if n) or "none"

    lines = (
        [version, *(mean(rows[name], "dropin", peer) for name in ("pack", "cold")), faults(peer)]
        for peer, version in versions.items()
    )
    return table(["Peer", "Drop-in, warm", "Cold", "Crashes or other bytes"], lines)


def cases(ranked: list[tuple[float, Row]], column: str, over: str) -> str:
    """With as many of the floors as the section has."""
    floors = [name for name in ("floor", "memcpy") if any(name in row.ns for _, row in ranked)]
    columns = [column, over, *floors]
    lines = (
        [f"`{row.case}`", row.size, times(ratio), *(duration(row.time(c)) for c in columns)]
        for ratio, row in ranked
    )
    return table(["Case", "Bytes", "Speed-up", *columns], lines)


def no_gain(rows: list[Row]) -> str:
    ranked = DROP_IN.ranked(rows)
    level = [(ratio, row) for ratio, row in ranked if ratio < NO_GAIN]
    bound = sum(min(r.ns["dropin"], r.time(PEER) or 0) < NEAR * r.ns["floor"] for _, r in level)
    text = (
        f"Of {len(ranked)} warm cases, {len(level)} gain less than {NO_GAIN}x, and "
        f"{sum(ratio < DROP_IN.worst for ratio, _ in level)} are under {DROP_IN.worst}x. "
        f"In {bound} of the {len(level)}, we or the peer take under {NEAR} times the floor. "
    )
    fixed = [pair for pair in level if pair[1].layouts == "fixed"]
    fresh = [pair for pair in level if pair[1].layouts == "fresh"]
    more = folded(f"The {len(fresh)} on fresh layouts", cases(fresh, "dropin", PEER))
    return f"{text}On the fixed layouts:\n\n{cases(fixed, 'dropin', PEER)}\n\n{more}"


def misses(rows: Rows) -> str:
    parts = []
    for name, section in SECTIONS.items():
        for target in section.targets:
            if under := [pair for pair in target.ranked(rows[name]) if pair[0] < target.worst]:
                title = f"{target.what}: {len(under)} under {target.worst:.3g}x"
                parts.append(folded(title, cases(under, target.column, target.over)))
    return "\n\n".join(parts) or "No case is under its target's limit."


def every_case(rows: Rows) -> str:
    columns = list(dict.fromkeys(c for name in rows for row in rows[name] for c in row.ns))
    lines = [["section", "layouts", "case", "bytes", *(f"{column}_ns" for column in columns)]]
    for name, section in rows.items():
        for row in (row for row in section if row.ns):
            cells = (f"{row.ns[c]:.4g}" if c in row.ns else "" for c in columns)
            lines.append([name, row.layouts, row.case, str(row.size), *cells])
    return "".join("\t".join(line) + "\n" for line in lines)


def machine(isa: str, seeds: list[int]) -> str:
    def output(*command: str) -> list[str]:
        return subprocess.check_output(command, text=True, env=os.environ | C_LOCALE).splitlines()

    cpu = {name: value.strip() for name, _, value in (x.partition(":") for x in output("lscpu"))}
    named = ("CPU family", "Model", "CPU(s)", "Hypervisor vendor")
    facts = {
        "Processor": "; ".join([cpu["Model name"], *(f"{n} {cpu[n]}" for n in named if n in cpu)]),
        "Caches": "; ".join(f"{n[:-6]} {cpu[n]}" for n in cpu if n.endswith(" cache")),
        "Kernels": isa,
        "Compiler": output("cc", "--version")[0],
        "Command": f"`./dev bench --seeds {' '.join(map(str, seeds))}`",
    }
    return "\n".join(f"- {name}: {value}" for name, value in facts.items())


def write(rows: Rows, tables: Tables, versions: dict[str, str], hardware: str) -> None:
    blocks = {
        "targets": targets(rows, tables),
        "families": families(rows),
        "peers": peers(rows, versions),
        "create": cases([(r.speedup("api") or 0, r) for r in rows["create"]], "api", PEER),
        "pingpong": folded("Each fixed layout", printed(tables["pingpong", "fixed"])),
        "growth": printed(tables["growth", "types"]),
        "no-gain": no_gain(rows["pack"]),
        "misses": misses(rows),
        "machine": hardware,
    }
    page = DOCS / "performance.md"
    marked = re.compile(r"(<!-- begin (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    page.write_text(marked.sub(lambda m: f"{m[1]}\n{blocks[m[2]]}\n\n{m[3]}", page.read_text()))
    (DOCS / "performance.svg").write_text(chart.draw(DROP_IN.ranked(rows["pack"])))
    (DOCS / "performance.tsv").write_text(every_case(rows))
