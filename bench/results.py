"""Keeps results in files, so that a run can go in pieces and be reported afterwards."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sections import Row


class Results:
    """Each line of the file is a key and a value. A later line replaces an earlier one."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self.path = path
        self.values: dict[str, Any] = dict(map(json.loads, path.read_text().splitlines()))

    def add(self, key: str, value: object) -> None:
        self.values[key] = value
        with self.path.open("a") as file:
            print(json.dumps([key, value]), file=file)

    def add_row(self, row: Row) -> None:
        self.add(row.key, asdict(row))

    def row(self, key: str) -> Row | None:
        return Row(**self.values[key]) if key in self.values else None
