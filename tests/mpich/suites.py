#!/usr/bin/env python3
"""Runs other people's tests on our MPICH: its own, and ScaLAPACK's.

The programs are built for Debian's MPICH and reach ours through LD_LIBRARY_PATH. One that fails is
run again on Debian's, and counts as skipped if it fails there too.
"""

import argparse
import collections
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator

USES_DERIVED_TYPES = re.compile(r"MPI_Type_commit|DTP_pool_create|MTestDatatype2")
QUICK_POOL_COUNT = 1018
QUICK_TESTERS = re.compile(r"x[dz](lu|llt|qr|inv|trd|gblu)|[dc]pb[123]tst")
SCALAPACK = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"), "scalapack/mpich-tests")
TIME_LIMIT = 900


@dataclass
class Test:
    group: str
    program: Path
    ranks: int
    passed: Callable[[str], bool]
    arguments: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return " ".join([self.group, self.program.name, f"-n {self.ranks}", *self.arguments])


def reports_no_errors(output: str) -> bool:
    return output.lower().split() == ["no", "errors"]


def uses_derived_types(folder: Path, program: str) -> bool:
    rule = re.search(rf"^{program}_SOURCES\s*=(.*)", (folder / "Makefile.am").read_text(), re.M)
    sources = rule[1].split() if rule else [f"{program}.c"]
    return any(USES_DERIVED_TYPES.search((folder / name).read_text("latin1")) for name in sources)


def values(words: list[str], key: str) -> list[str]:
    return [word.removeprefix(key) for word in words if word.startswith(key)]


def is_quick(test: Test, gigabytes: list[str]) -> bool:
    counts = re.findall(r"-(?:count|sendcnt)=(\d+)", " ".join(test.arguments))
    return not gigabytes and all(int(count) <= QUICK_POOL_COUNT for count in counts)


def mpich_tests(source: Path, build: Path, everything: bool) -> Iterator[Test]:
    for name in ("datatype", "pt2pt", "coll", "rma", "io"):
        for listing in (build / name / "testlist", build / name / "testlist.dtp"):
            pools = listing.suffix == ".dtp"
            for line in listing.read_text().splitlines() if listing.exists() else []:
                if not line.strip() or line.startswith("#"):
                    continue
                program, ranks, *words = line.split()
                if name != "datatype" and not uses_derived_types(source / name, program):
                    continue
                test = Test(
                    f"{name}/dtpools" if pools else name,
                    build / name / program,
                    min(int(ranks), 2) if pools else int(ranks),
                    reports_no_errors,
                    values(words, "arg="),
                    dict(setting.split("=", 1) for setting in values(words, "env=")),
                )
                if everything or is_quick(test, values(words, "mem=")):
                    yield test


def scalapack_passed(output: str) -> bool:
    """The testers exit with 0 whatever they find, and sum up in one of three ways."""
    passed = re.findall(r"(\d+) +tests completed and passed", output, re.I)
    failed = re.findall(r"(\d+) +tests completed and failed", output, re.I)
    for row in re.findall(r"^ +\| +P\w+ +\d+ +(\d+) +(\d+) +\d+$", output, re.M):
        passed.append(row[0])
        failed.append(row[1])
    if not passed:
        return "PASSED" in output.upper() and "FAILED" not in output
    return sum(map(int, passed)) > 0 and sum(map(int, failed)) == 0


def tester_input(path: Path) -> str:
    """Without the condition estimates, which often deadlock in ScaLAPACK 2.2 on any MPI."""
    return re.sub(r"^T(?=.*Test Cond\. Est\.)", "F", path.read_text(), flags=re.M)


def scalapack_tests(everything: bool) -> Iterator[Test]:
    for program in sorted([*SCALAPACK.glob("x[sdcz]*"), *SCALAPACK.glob("PBLAS/*tst")]):
        if everything or QUICK_TESTERS.fullmatch(program.name):
            inputs = {path.name: tester_input(path) for path in program.parent.glob("*.dat")}
            yield Test("scalapack", program, 4, scalapack_passed, inputs=inputs)


def build_programs(tests: list[Test], build: Path) -> None:
    """The helper libraries go first, since the folders' rules for them race."""
    targets = {build / "dtpools": {"all"}, build / "util": {"libmtest_single.la"}}
    for test in tests:
        if not test.program.exists():
            targets.setdefault(test.program.parent, set()).add(test.program.name)
    for folder, names in targets.items():
        command = ["make", f"-j{os.cpu_count()}", "-C", str(folder), *sorted(names)]
        made = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if made.returncode:
            sys.exit(made.stdout)


def check_loads_our_engine(program: Path, prefix: Path) -> None:
    environment = os.environ | {"LD_LIBRARY_PATH": str(prefix / "lib")}
    loaded = subprocess.check_output(["ldd", program], env=environment, text=True)
    for library in ("libmpich.so", "libyaksa.so", "libdataloop.so"):
        if not re.search(rf"{library}\S* => {re.escape(str(prefix))}/", loaded):
            sys.exit(f"{program} does not load {library} from {prefix}:\n{loaded}")


def failure(test: Test, settings: dict[str, str]) -> str | None:
    """What the test printed, if it failed."""
    command = ["mpiexec.mpich", "-n", str(test.ranks), str(test.program), *test.arguments]
    environment = os.environ | settings | test.environment | {"MPIEXEC_TIMEOUT": str(TIME_LIMIT)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in test.inputs.items():
            Path(folder, name).write_text(text)
        run = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="latin1",
        )
    return None if run.returncode == 0 and test.passed(run.stdout) else run.stdout


def outcome(test: Test, prefix: Path, preload: Path) -> str:
    common = {"LD_PRELOAD": str(preload), "UCX_LOG_LEVEL": "error"}
    check_loads_our_engine(test.program, prefix)
    output = failure(test, common | {"LD_LIBRARY_PATH": str(prefix / "lib")})
    if output is None:
        return "passed"
    if failure(test, common) is not None:
        print(f"fails on Debian's MPICH too: {test}", flush=True)
        return "skipped"
    print(f"FAILED: {test}\n{output[-3000:]}", flush=True)
    return "failed"


def summary(counts: collections.Counter[str]) -> str:
    return ", ".join(f"{counts[word]} {word}" for word in ("passed", "failed", "skipped"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="our MPICH")
    parser.add_argument("source", type=Path, help="MPICH's test/mpi")
    parser.add_argument("build", type=Path, help="where that was configured")
    parser.add_argument("preload", type=Path, help="the library made from yield.c")
    parser.add_argument("--all", action="store_true", help="the long tests too")
    parser.add_argument("--only", default="", help="a regular expression for the tests' names")
    options = parser.parse_args()

    testers = list(scalapack_tests(options.all))
    if not testers:
        sys.exit("install the package scalapack-mpi-test")
    tests = [*mpich_tests(options.source, options.build, options.all), *testers]
    tests = [test for test in tests if re.search(options.only, str(test))]
    if not tests:
        sys.exit(f"no test matches {options.only}")
    build_programs(tests, options.build)

    groups: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    for test in tests:
        groups[test.group][outcome(test, options.prefix, options.preload)] += 1
    for group, counts in groups.items():
        print(f"{group}: {summary(counts)}")
    total = sum(groups.values(), collections.Counter[str]())
    print(summary(total))
    # A group in which nothing passes points to a fault of this script, not of both MPIs.
    return 1 if total["failed"] or not all(counts["passed"] for counts in groups.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
