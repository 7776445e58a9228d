"""Prints the size report of an imagined halo exchange: synthetic_report.py RANKS."""

import json
import math
import sys


def synthetic_report(ranks):
    side = math.isqrt(ranks)
    flows = [
        [rank, (rank + step) % ranks, 4096 * (1 + rank * 7 % 5 + 40 * (rank > 0.9 * ranks))]
        for rank in range(ranks)
        for step in (1, -1, side, -side)
    ]
    gathered = [[rank, 0, 64] for rank in range(ranks)]
    per_rank = [{"bytes_out": 0, "bytes_in": 0} for _ in range(ranks)]
    for source, destination, size in flows + gathered:
        per_rank[source]["bytes_out"] += size
        per_rank[destination]["bytes_in"] += size
    loads = sorted((sum(figures.values()), rank) for rank, figures in enumerate(per_rank))

    def function(cells):
        sizes = [[1 << (cell[2].bit_length() - 1), 1] for cell in cells]
        total = sum(cell[2] for cell in cells)
        return dict(calls=len(cells), bytes_out=total, bytes_in=total, sizes_out=sizes, sizes_in=sizes)

    return {
        "format": "dataloop-size-report",
        "version": 1,
        "program": "synthetic",
        "mpi": "no MPI",
        "ranks": ranks,
        "complete": True,
        "functions": {"MPI_Sendrecv": function(flows), "MPI_Gather": function(gathered)},
        "per_rank": per_rank,
        "matrix": {"point_to_point": flows, "collective": gathered, "one_sided": []},
        "pairs": [
            {"heavy": heavy[1], "light": light[1], "bytes": (heavy[0] - light[0]) // 2}
            for heavy, light in zip(loads[::-1], loads[: (ranks + 1) // 2])
        ],
        "datatypes": [],
        "datatypes_exact": True,
    }


if __name__ == "__main__":
    json.dump(synthetic_report(int(sys.argv[1])), sys.stdout)
