"""Builds worker/ for each installed MPI, and talks to the processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from fresh import Layout

BENCH = Path(__file__).resolve().parent
BUFFER_BYTES = 1 << 30  # as in worker/worker.h
HOST = "mpich"  # the MPI under the drop-in
# A worker is one rank, so no MPI needs to look for a network or to catch signals.
ALONE = {
    "OMPI_MCA_btl": "self",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_ess_singleton_isolated": "1",
    "OMPI_MCA_opal_signal": "",
    "UCX_TLS": "self,sm",
    "UCX_HANDLE_ERRORS": "none",
}


class Setup(NamedTuple):
    mpi: str = HOST
    drop_in: bool = False
    isa: str = ""


class Died(Exception):
    pass


def installed_mpis() -> dict[str, str]:
    """The compiler wrapper of each, by name."""
    debian = {name: shutil.which(f"mpicc.{name}") for name in ("mpich", "openmpi")}
    others = sorted((Path.home() / ".cache/mpi-peers").glob("*/bin/mpicc"))
    return {n: w for n, w in debian.items() if w} | {w.parents[1].name: str(w) for w in others}


def is_stale(product: Path, sources: list[Path]) -> bool:
    return not product.exists() or any(s.stat().st_mtime > product.stat().st_mtime for s in sources)


def link_flags(wrapper: str) -> list[str]:
    flags = subprocess.check_output([wrapper, "-show"], text=True).split()[1:]
    return flags + [f"-Wl,-rpath,{flag[2:]}" for flag in flags if flag.startswith("-L")]


class Workers:
    """Starts each worker when it is first needed, and again after it died."""

    def __init__(self, build: Path) -> None:
        self.libraries, self.folder = build / ".libs", build / "bench"
        self.folder.mkdir(exist_ok=True)
        self.log = (self.folder / "workers.log").open("w")
        self.mpis = installed_mpis()
        self.processes: dict[Setup, subprocess.Popen[str]] = {}
        self.greetings: dict[Setup, list[str]] = {}
        self.buffers = os.memfd_create("buffers")
        os.ftruncate(self.buffers, 3 * BUFFER_BYTES)

    def program(self, mpi: str) -> Path:
        program, include = self.folder / f"worker-{mpi}", BENCH.parent / "include"
        sources = [*BENCH.glob("worker/*.[ch]"), *BENCH.glob("timing.[ch]"), include / "dataloop.h"]
        if is_stale(program, sources):
            print(f"building the worker for {mpi}", file=sys.stderr)
            command = ["cc", "-O3", "-march=native", "-g", f"-I{include}", "-o", str(program)]
            command += [str(source) for source in sources if source.suffix == ".c"]
            command += [f"-L{self.libraries}", f"-Wl,-rpath,{self.libraries}", "-ldataloop"]
            subprocess.run(command + link_flags(self.mpis[mpi]), check=True)
        return program

    def process(self, setup: Setup) -> subprocess.Popen[str]:
        if setup not in self.processes:
            environment = os.environ | ALONE
            if setup.drop_in:
                library = (self.libraries / "libdataloop-pack.so").resolve(strict=True)
                environment["LD_PRELOAD"] = str(library)
            if setup.isa:
                environment["DATALOOP_ISA"] = setup.isa
            self.processes[setup] = subprocess.Popen(
                [str(self.program(setup.mpi)), str(self.buffers)],
                env=environment,
                pass_fds=[self.buffers],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.log,
                text=True,
            )
            self.greetings[setup] = self.read(setup)
        return self.processes[setup]

    def read(self, setup: Setup) -> list[str]:
        answers = self.processes[setup].stdout
        if not answers or not (line := answers.readline()):
            self.processes.pop(setup).communicate()
            raise Died(f"see {self.log.name}")
        return line.split()

    def greeting(self, setup: Setup) -> tuple[str, str]:
        """The kernels in use, and the MPI's version."""
        self.process(setup)
        isa, *version = self.greetings[setup]
        return isa, " ".join(word for word in version if word != "Version:")

    def ask(self, setup: Setup, task: str, method: str, layout: Layout) -> list[str]:
        """Packed bytes and the answer, or nothing if the method does not serve the layout."""
        print(task, method, *layout, sep="\t", file=self.process(setup).stdin, flush=True)
        answer = self.read(setup)
        return [] if answer == ["-"] else answer

    def close(self) -> None:
        for process in self.processes.values():
            process.communicate()
        self.processes.clear()
