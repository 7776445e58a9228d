"""What the workers time side by side, and the targets that the ratios are held to."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import geometric_mean
from typing import NamedTuple

import fresh
from fresh import Layout
from workers import BENCH, Setup

# Each column that is not a peer: its worker, and its family of methods there.
OURS = {
    "dropin": (Setup(drop_in=True), "mpi"),
    "api": (Setup(), "api"),
    "avx2": (Setup(drop_in=True, isa="avx2"), "mpi"),
    "portable": (Setup(drop_in=True, isa="portable"), "mpi"),
    "fragments": (Setup(), "fragments"),
}
REFERENCES = {name: (Setup(), name) for name in ("memcpy", "floor", "hand")}
PEER = "peer"  # stands for the fastest peer on a case

# Layouts by the name of their set, for the seeds of a run.
Sets = dict[str, list[Layout]]


@dataclass
class Row:
    """One case: a layout moved one way by every column, in turns."""

    layouts: str
    name: str
    way: str
    key: str  # changes with the layout
    build: str  # changes with our libraries
    size: int = 0
    ns: dict[str, float] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)

    @property
    def case(self) -> str:
        return f"{self.name} {self.way}"

    @property
    def family(self) -> str:
        return self.name.split("/")[0]

    @property
    def peers(self) -> list[str]:
        return [column for column in self.ns if column not in OURS | REFERENCES]

    def time(self, column: str) -> float | None:
        if column == PEER:
            return min((self.ns[peer] for peer in self.peers), default=None)
        return self.ns.get(column)

    def speedup(self, column: str, over: str = PEER) -> float | None:
        time, baseline = self.time(column), self.time(over)
        return baseline / time if time and baseline else None

    def disagrees(self, peer: str) -> bool:
        ours = {self.hashes[column] for column in self.hashes if column in OURS}
        return peer in self.hashes and self.hashes[peer] not in ours

    def wrong(self) -> list[str]:
        """Our columns and loops whose bytes are not those of at least half of the peers."""
        votes = [self.hashes[judge] for judge in self.peers or {"hand"} & set(self.hashes)]
        ours = (column for column in self.hashes if column in [*OURS, "hand"])
        return [column for column in ours if 2 * votes.count(self.hashes[column]) < len(votes)]


class Outcome(NamedTuple):
    what: str
    goal: str
    measured: str
    met: bool | None  # None without a goal


class Target(NamedTuple):
    """A speed-up of one column over another: its geometric mean, and that of the worst case."""

    what: str
    column: str
    over: str = PEER
    mean: float = 0
    worst: float = 0
    way: str = ""  # the only one that counts

    def ranked(self, rows: list[Row]) -> list[tuple[float, Row]]:
        rows = [row for row in rows if self.way in ("", row.way)]
        found = [(ratio, row) for row in rows if (ratio := row.speedup(self.column, self.over))]
        return sorted(found, key=lambda pair: pair[0])

    def outcomes(self, rows: list[Row]) -> list[Outcome]:
        """One for each set of layouts."""
        goals = {"mean": self.mean, "worst": self.worst}
        goal = ", ".join(f"{name} {value:.3g}x" for name, value in goals.items() if value)
        found = []
        for layouts in dict.fromkeys(row.layouts for row in rows):
            if ratios := [r for r, row in self.ranked(rows) if row.layouts == layouts]:
                mean, under = geometric_mean(ratios), sum(r < self.worst for r in ratios)
                measured = f"mean {mean:.2f}x, worst {ratios[0]:.2f}x"
                measured += f" ({under} of {len(ratios)} under)" * (under > 0)
                met = mean >= self.mean and not under if goal else None
                found.append(Outcome(f"{self.what}, {layouts}", goal, measured, met))
        return found


def fixed_and_fresh(seeds: list[int]) -> Sets:
    rows = (line.split("\t") for line in (BENCH / "layouts.tsv").read_text().splitlines())
    return {
        "fixed": [Layout(name, int(items), expression) for name, items, expression in rows],
        "fresh": [layout for seed in seeds for layout in fresh.layouts(seed)],
    }


def plain_vectors(seeds: list[int]) -> Sets:
    """Those that hand_sum.c can add. They are few, so each seed stands for four."""
    plain = re.compile(r"vector\([-\d,]+(short|int|long_long|float|double)\)")
    sets = fixed_and_fresh([100 * seed + i for seed in seeds for i in range(4)])
    return {name: [x for x in sets[name] if plain.fullmatch(x.expression)] for name in sets}


def short_lived(_seeds: list[int]) -> Sets:
    types = {
        "vector": "vector(16,1,18,double)",
        "struct": "struct([3,1,1],[0,48,60],[double,int,char])",
        "subarray": "subarray([12,12,12],[4,4,4],[2,2,2],c,double)",
        "ascending_indices": "indexed_block(1,sorted(10000,30000,1,1),double)",
        "shuffled_indices": "indexed_block(1,shuffled(10000,30000,1,1),double)",
        "indices_and_lengths": "indexed(between(10000,1,3,1),sorted(10000,20000,3,1),double)",
    }
    return {"fixed": [Layout(f"once/{name}", 1, expression) for name, expression in types.items()]}


class Section(NamedTuple):
    ways: list[str]
    columns: list[str]
    targets: list[Target]
    layouts: Callable[[list[int]], Sets] = fixed_and_fresh
    cache: str = "warm"


DROP_IN = Target("Pack and unpack, drop-in", "dropin", mean=2.5, worst=0.9)
SECTIONS = {
    "pack": Section(
        ["pack", "unpack"],
        [*REFERENCES, *OURS],
        [
            DROP_IN,
            Target("Pack and unpack, C API", "api", mean=2.5, worst=0.9),
            Target("Application shapes over hand-written loops", "api", "hand", worst=1 / 1.1),
            Target("AVX2 kernels", "avx2", mean=1.6, worst=0.85),
            Target("Portable kernels", "portable", mean=1.1),
            Target("Packing in 8 KiB fragments over whole", "fragments", "api", 0.8, way="pack"),
            Target("Unpacking in 8 KiB fragments over whole", "fragments", "api", way="unpack"),
        ],
    ),
    "cold": Section(
        ["pack", "unpack"],
        ["memcpy", "floor", "dropin", "api"],
        [Target("Cold caches, drop-in", "dropin"), Target("Cold caches, C API", "api")],
        cache="cold",
    ),
    "external32": Section(
        ["pack32", "unpack32"],
        ["floor", "dropin"],
        [Target("external32, drop-in", "dropin", mean=4)],
    ),
    "accumulate": Section(
        ["sum"],
        ["floor", "hand", "api", "fragments"],
        [
            Target("Sum into a vector over a hand-written loop", "api", "hand", worst=1 / 1.2),
            Target("The same in 8 KiB fragments", "fragments", "hand"),
        ],
        plain_vectors,
    ),
    "create": Section(
        ["create"],
        ["api"],
        [Target("Create, commit, pack once and free", "api", worst=1)],
        short_lived,
    ),
    "iov": Section(["list"], ["api"], [Target("Runs over MPIX_Type_iov", "api", mean=2)]),
    "copy": Section(
        ["to-same", "to-strided"],
        ["api"],
        [Target("Typed copy over MPI_Sendrecv to self", "api", mean=2)],
    ),
}
