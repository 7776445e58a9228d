"""Runs the benchmarks of docs/performance.md, and writes their figures into that page."""

import argparse
import hashlib
import re
import sys
import time
from pathlib import Path

import measure
from sections import OURS, REFERENCES, SECTIONS, Row
from workers import BENCH, Workers

EXAMPLES = """examples:
  ./dev bench                                    everything, in about ten minutes
  ./dev bench report                             write the last results into docs/
  ./dev bench pack --only record/                one family, beside the peers
  ./dev bench pack --only record/ --retime api   while tuning: ours against stored peers
  ./dev bench --seconds 50 --resume              the next piece of a whole run"""
UNFINISHED = 3  # the exit status


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = [*SECTIONS]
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
        self.results = self.workers.folder / "results"
        self.results.mkdir(parents=True, exist_ok=True)
        libraries = sorted(self.workers.libraries.glob("libdataloop*.so"))
        self.build = hashlib.sha256(b"".join(x.read_bytes() for x in libraries)).hexdigest()[:12]
        self.deadline = time.monotonic() + arguments.seconds

    def stop_if_late(self) -> None:
        if time.monotonic() > self.deadline:
            print("Out of time: go on with --resume.", file=sys.stderr)
            sys.exit(UNFINISHED)

    def section(self, name: str) -> list[Row]:
        section, store = SECTIONS[name], measure.Store(self.results, name)
        retime = [column for column in self.arguments.retime if column in section.columns]
        shown = [c for c in section.columns if not retime or c in [*retime, *REFERENCES]]
        print(measure.heading(name, shown))
        rows = []
        for layout, row in measure.cases(name, section.layouts(self.arguments.seeds), self.build):
            if not re.search(self.arguments.only, f"{row.layouts} {row.case}"):
                continue
            stored = store.rows.get(row.key)
            if self.arguments.resume and stored and stored.build == self.build:
                rows.append(stored)
                continue
            self.stop_if_late()
            if retime and stored:
                row = measure.measure(self.workers, section, layout, stored, retime)
            else:
                store.add(row := measure.measure(self.workers, section, layout, row, []))
            if row.ns:
                print(measure.line(row, shown, stored if retime else None), flush=True)
            rows.append(row)
        print(*measure.summary(section, rows, shown), sep="\n")
        return rows


def main() -> int:
    run = Run(parse_arguments())
    wrong = []
    try:
        for name in run.arguments.sections:
            wrong += [row.case for row in run.section(name) if row.wrong()]
    finally:
        run.workers.close()
    if wrong:
        print("Wrong bytes:", ", ".join(wrong), file=sys.stderr)
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
