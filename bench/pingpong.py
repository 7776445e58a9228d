#!/usr/bin/env python3
"""Times a two-rank ping-pong and Allreduce on our MPICH, Debian's MPICH and Open MPI.

Prints a tab-separated table. The MPIs take turns, and a time is the median of the rounds: the best
would favour whichever MPI once got two cores that share a cache. The last rows are geometric means.
"""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = "case bytes ours_us mpich_us openmpi_us contiguous_us mpich_over_ours openmpi_over_ours"


def commands(prefix: Path, build: Path) -> dict[str, list[str]]:
    mpich = ["mpiexec.mpich", "-n", "2", "-bind-to", "core"]
    program = str(build / "mpich/bench/pingpong")
    openmpi = ["mpiexec.openmpi", "-n", "2", "--use-hwthread-cpus", "--bind-to", "hwthread"]
    if os.geteuid() == 0:
        openmpi.append("--allow-run-as-root")
    return {
        "ours": [*mpich, "-genv", "LD_LIBRARY_PATH", str(prefix / "lib"), program],
        "mpich": [*mpich, program],
        "openmpi": [*openmpi, str(build / "openmpi/bench/pingpong")],
    }


def measure(runs: dict[str, list[str]], layouts: Path, rounds: int) -> dict[str, dict[str, float]]:
    """For each case: its bytes, each MPI's microseconds, and ours for contiguous bytes."""
    samples: dict[str, dict[str, list[float]]] = {}
    for _ in range(rounds):
        for mpi, command in runs.items():
            run = subprocess.run([*command, str(layouts)], stdout=subprocess.PIPE, text=True)
            if run.returncode:
                sys.exit(f"pingpong failed on {mpi}")
            for row in run.stdout.splitlines():
                name, size, typed, plain = row.split("\t")
                case = samples.setdefault(name, {"bytes": [int(size)]})
                times = {mpi: typed, "contiguous": plain} if mpi == "ours" else {mpi: typed}
                for column, ns in times.items():
                    case.setdefault(column, []).append(float(ns) / 1000)
    return {
        name: {column: statistics.median(values) for column, values in case.items()}
        for name, case in samples.items()
    }


def show(name: str, case: dict[str, float]) -> None:
    times = [case[column] for column in ("ours", "mpich", "openmpi", "contiguous")]
    ratios = [case[peer] / case["ours"] for peer in ("mpich", "openmpi")]
    cells = [f"{number:.2f}" if number else "" for number in times + ratios]
    print(name, round(case["bytes"]), *cells, sep="\t")


def mean(cases: list[dict[str, float]]) -> dict[str, float]:
    columns = {key: [case[key] for case in cases] for key in cases[0]}
    return {key: statistics.geometric_mean(v) if all(v) else 0 for key, v in columns.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="what ./dev mpich prints")
    parser.add_argument("layouts", type=Path, nargs="?", default=ROOT / "bench/layouts.tsv")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="has both MPIs' builds")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if not (options.prefix / "lib/libmpich.so.12").exists():
        parser.error(f"no MPICH in {options.prefix}")

    cases = measure(commands(options.prefix, options.build), options.layouts, options.rounds)
    print(*HEADER.split(), sep="\t")
    groups: dict[str, list[dict[str, float]]] = {}
    for name, case in cases.items():
        show(name, case)
        group = "allreduce" if name.startswith("allreduce/") else "pingpong"
        groups.setdefault(group, []).append(case)
    for group, members in groups.items():
        show(f"mean/{group}", mean(members))


if __name__ == "__main__":
    main()
