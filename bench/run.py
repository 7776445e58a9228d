"""Runs the benchmarks of docs/performance.md, and writes their figures into that page."""

import argparse
import hashlib
import re
import subprocess
import sys
import time
from pathlib import Path

import measure
import report
from programs import PROGRAMS, Table
from results import Results
from sections import OURS, REFERENCES, SECTIONS, Row
from workers import BENCH, Setup, Workers

EXAMPLES = """examples:
  ./dev bench                                    everything, in under ten minutes
  ./dev bench report                             write the last results into docs/
  ./dev bench pack --only record/                one family, beside the peers
  ./dev bench pack --only record/ --retime api   while tuning: ours against stored peers
  ./dev bench --seconds 50 --resume              the next piece of a whole run"""
NOT_STORED = "no result for this build and these seeds; complete the run with --resume"
UNFINISHED = 3  # the exit status


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = [*SECTIONS, *PROGRAMS]
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"{', '.join(names)}; or report")
    add("--only", default="", metavar="REGEX", help="cases like 'fresh record/wide.1.5 unpack'")
    add("--seeds", type=int, nargs="+", default=[1], metavar="N", help="of the fresh layouts")
    add("--retime", metavar="COLUMNS", help=f"time only these, and store nothing: {','.join(OURS)}")
    add("--resume", action="store_true", help="skip what is stored for this build")
    add("--seconds", type=float, default=float("inf"), help="then stop, with status 3")
    add("--build", type=Path, default=BENCH.parent / "build/mpich", help="a build on mpicc.mpich")
    arguments = parser.parse_args()
    arguments.sections = arguments.sections or names
    arguments.retime = arguments.retime.split(",") if arguments.retime else []
    if unknown := {*arguments.sections} - {*names, "report"} | {*arguments.retime} - {*OURS}:
        parser.error(f"no such section or column: {', '.join(unknown)}")
    return arguments


class Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.workers = Workers(arguments.build.resolve())
        self.results = Results(self.workers.folder / "results.jsonl")
        libraries = sorted(self.workers.libraries.glob("libdataloop*.so"))
        self.build = hashlib.sha256(b"".join(x.read_bytes() for x in libraries)).hexdigest()[:12]
        self.deadline = time.monotonic() + arguments.seconds

    def stop_if_late(self) -> None:
        if time.monotonic() > self.deadline:
            print("Out of time: go on with --resume.", file=sys.stderr)
            sys.exit(UNFINISHED)

    def section(self, name: str) -> list[Row]:
        section = SECTIONS[name]
        retime = [column for column in self.arguments.retime if column in section.columns]
        shown = [c for c in section.columns if not retime or c in [*retime, *REFERENCES]]
        print(measure.heading(name, shown))
        rows = []
        for layout, row in measure.cases(name, section.layouts(self.arguments.seeds), self.build):
            if not re.search(self.arguments.only, f"{row.layouts} {row.case}"):
                continue
            stored = self.results.row(row.key)
            if self.arguments.resume and stored and stored.build == self.build:
                rows.append(stored)
                continue
            self.stop_if_late()
            if retime and stored:
                row = measure.measure(self.workers, section, layout, stored, retime)
            else:
                row = measure.measure(self.workers, section, layout, row, [])
                self.results.add_row(row)
            if row.ns:
                print(measure.line(row, shown, stored if retime else None), flush=True)
            rows.append(row)
        print(*measure.summary(section, rows, shown), sep="\n")
        return rows

    def piece_key(self, name: str, piece: str) -> str:
        return f"{name} {piece} {self.arguments.seeds[0]} {self.build}"

    def program(self, name: str) -> None:
        program = PROGRAMS[name]
        for piece in (piece for piece in program.pieces if re.search(self.arguments.only, piece)):
            key = self.piece_key(name, piece)
            if not (self.arguments.resume and key in self.results.values):
                self.stop_if_late()
                table = program.run(piece, self.arguments.build.resolve(), self.arguments.seeds)
                self.results.add(key, table)
            table = self.results.values[key]
            print(f"\n{name}, {piece}")
            for cells in [table[0], *(row.values() for row in table)]:
                print(*cells, sep="\t")
            print(*map(measure.verdict, program.outcomes(piece, table)), sep="\n")

    def stored_rows(self, name: str) -> list[Row]:
        rows = []
        for _, wanted in measure.cases(name, SECTIONS[name].layouts(self.arguments.seeds), ""):
            row = self.results.row(wanted.key)
            if not row or row.build != self.build:
                sys.exit(f"{name}, {wanted.case}: {NOT_STORED}")
            if row.wrong():
                sys.exit(f"{name}, {row.case}: wrong bytes, so no report")
            rows.append(row)
        return rows

    def stored_table(self, name: str, piece: str) -> Table:
        if (key := self.piece_key(name, piece)) not in self.results.values:
            sys.exit(f"{name}, {piece}: {NOT_STORED}")
        return list(self.results.values[key])

    def report(self) -> None:
        rows = {name: self.stored_rows(name) for name in SECTIONS}
        pieces = [(name, piece) for name, program in PROGRAMS.items() for piece in program.pieces]
        tables = {piece: self.stored_table(*piece) for piece in pieces}
        versions = {mpi: self.workers.greeting(Setup(mpi))[1] for mpi in self.workers.mpis}
        isa = self.workers.greeting(Setup())[0]
        report.write(rows, tables, versions, report.machine(isa, self.arguments.seeds))
        print("Wrote docs/performance.md, .svg and .tsv")


def main() -> int:
    run = Run(parse_arguments())
    wrong = []
    try:
        for name in run.arguments.sections:
            if name in SECTIONS:
                wrong += [row.case for row in run.section(name) if row.wrong()]
            elif name in PROGRAMS:
                run.program(name)
            else:
                run.report()
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
    finally:
        run.workers.close()
    if wrong:
        print("Wrong bytes:", ", ".join(wrong), file=sys.stderr)
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
