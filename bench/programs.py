"""The benchmarks that are programs of their own. Each prints a tab-separated table."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sections import Outcome, fixed_and_fresh
from workers import ALONE, BENCH

Table = list[dict[str, str]]


class Program(NamedTuple):
    pieces: list[str]  # Each is run and stored on its own.
    run: Callable[[str, Path, list[int]], Table]  # of a piece, the MPICH build and the seeds
    outcomes: Callable[[str, Table], list[Outcome]]


def table_from(*command: object, environment: dict[str, str] | None = None) -> Table:
    words, environment = [str(word) for word in command], os.environ | (environment or {})
    output = subprocess.check_output(words, text=True, env=environment)
    header, *rows = ([cell.strip() for cell in line.split("\t")] for line in output.splitlines())
    return [dict(zip(header, row)) for row in rows]


def made(build: Path, program: str) -> Path:
    subprocess.run(["make", "-s", "-C", build, program], check=True, stdout=subprocess.DEVNULL)
    return build / program


def run_code_size(library: str, build: Path, _seeds: list[int]) -> Table:
    return [{"bytes": table_from("size", build / ".libs" / library)[0]["text"]}]


def code_size_outcomes(library: str, table: Table) -> list[Outcome]:
    kilobytes = int(table[0]["bytes"]) / 1000
    what = f"Code and constants of {library}"
    return [Outcome(what, "under 500 KB", f"{kilobytes:.0f} KB", kilobytes < 500)]


def run_threads(_piece: str, build: Path, _seeds: list[int]) -> Table:
    return table_from(made(build, "examples/threads"), environment={"OMP_PROC_BIND": "spread"})


def threads_outcomes(_piece: str, table: Table) -> list[Outcome]:
    measured = ", ".join(f"{row['GB/s']} GB/s on {row['threads']}" for row in table)
    what = "One message packed by OpenMP threads"
    return [Outcome(what, "", f"{measured}: {table[-1]['speed-up']}x", None)]


def run_sizing(mpi: str, build: Path, _seeds: list[int]) -> Table:
    program = made(build.parent / mpi, "bench/sizing")
    environment = ALONE | {"DATALOOP_REPORT": str(build / "bench/sizing.json")}
    single = table_from(program, environment=environment)
    return single + table_from(program, "multiple", environment=environment)


def sizing_outcomes(mpi: str, table: Table) -> list[Outcome]:
    added = [float(row["added_ns_per_call"]) for row in table]
    growth = max(int(row["heap_growth_bytes"]) for row in table)
    measured = f"{added[0]} ns, {added[1]} ns under MPI_THREAD_MULTIPLE; grows by {growth} bytes"
    met = max(added) <= 15 and growth <= 0
    return [Outcome(f"Sizing wrappers on {mpi}", "15 ns a call, no growth", measured, met)]


def run_pingpong(layouts: str, build: Path, seeds: list[int]) -> Table:
    """Fresh layouts are larger: one seed and fewer rounds keep that piece under a minute."""
    prefix = subprocess.check_output([BENCH.parent / "scripts/mpich"], text=True).splitlines()[-1]
    for mpi in ("mpich", "openmpi"):
        made(build.parent / mpi, "bench/pingpong")
    file = build / "bench/pingpong.tsv"
    chosen = fixed_and_fresh(seeds[:1])[layouts]
    file.write_text("".join(f"{name}\t{items}\t{text}\n" for name, items, text in chosen))
    rounds = ["--rounds", 3] if layouts == "fresh" else []
    return table_from(BENCH / "pingpong.py", prefix, file, "--build", build.parent, *rounds)


def pingpong_outcomes(layouts: str, table: Table) -> list[Outcome]:
    def outcome(group: str, what: str, goal: float) -> Outcome:
        mean = next(row for row in table if row["case"] == f"mean/{group}")
        ratio = float(mean["mpich_over_ours"])
        measured = f"mean {ratio:.2f}x; {mean['openmpi_over_ours']}x over Open MPI"
        if mean["contiguous_us"]:
            plain = float(mean["contiguous_us"]) / float(mean["ours_us"])
            measured += f", {plain:.2f}x over contiguous bytes"
        return Outcome(what, f"mean {goal}x", measured, ratio >= goal)

    found = [outcome("pingpong", f"Ping-pong on our MPICH over Debian's, {layouts}", 2)]
    if layouts == "fixed":
        found.append(outcome("allreduce", "Contiguous Allreduce on our MPICH over Debian's", 1))
    return found


def run_growth(_piece: str, build: Path, _seeds: list[int]) -> Table:
    return table_from(made(build, "bench/growth"))


def growth_outcomes(_piece: str, table: Table) -> list[Outcome]:
    vectors = [row for row in table if row["case"] == "vector"]
    regular = ", ".join(f"{row['committed_bytes']} bytes at {int(row['n']):,}" for row in vectors)
    constant = len({row["committed_bytes"] for row in vectors}) == 1
    lists = [row for row in table if row["case"] in ("indexed_block", "indexed", "shuffled")]
    each = [int(row["committed_bytes"]) / int(row["n"]) for row in lists]
    indexed = f"{min(each):.1f} to {max(each):.1f} bytes"
    return [
        Outcome("Memory of a committed vector", "the same at any count", regular, constant),
        Outcome("Memory of a committed indexed type", "32 bytes a block", indexed, max(each) <= 32),
    ]


PROGRAMS = {
    "sizing": Program(["mpich", "openmpi"], run_sizing, sizing_outcomes),
    "pingpong": Program(["fixed", "fresh"], run_pingpong, pingpong_outcomes),
    "growth": Program(["types"], run_growth, growth_outcomes),
    "threads": Program(["openmp"], run_threads, threads_outcomes),
    "size": Program(["libdataloop.so"], run_code_size, code_size_outcomes),
}
