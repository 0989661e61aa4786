"""Self-play games as arrays, made by build/features. examples.h describes the records."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BUILD = Path(__file__).resolve().parents[2] / os.environ.get("BUILD", "build")
CELL = np.dtype([("rows", "u2", 4), ("patterns", "u2", 2), ("merit", "i2")])
EXAMPLE = np.dtype(
    [(name, "i4") for name in ("cell_count", "best_cell", "situation", "rule_context", "held_out")]
    + [(name, "f4") for name in ("target", "pattern_logit", "network_logit", "network_merit")]
)
Indices = NDArray[np.int64]


@dataclass
class Examples:
    records: NDArray[np.void]
    cells: NDArray[np.void]
    first_cells: Indices

    def part(self, held_out: bool) -> Indices:
        return np.flatnonzero(self.records["held_out"] == held_out)


def load_examples(games: list[Path]) -> Examples:
    records, cells = [], []
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "examples"), Path(folder, "cells")
        for path in games:
            if subprocess.run([BUILD / "features", path, *outputs], check=False).returncode:
                raise SystemExit(1)
            records.append(np.fromfile(outputs[0], EXAMPLE))
            cells.append(np.fromfile(outputs[1], np.uint8))
    joined = np.concatenate(records)
    counts = joined["cell_count"].astype(np.int64)
    return Examples(joined, np.concatenate(cells).view(CELL), counts.cumsum() - counts)


def load_tables() -> tuple[Indices, Indices]:
    """Windows by row (swapped row, two shapes, eight stones); patterns (two threats, shapes)."""
    text = subprocess.check_output([BUILD / "features", "tables"], text=True)
    lines = [line.split() for line in text.splitlines()]
    windows = {int(words[1]): words[2:] for words in lines if words[0] == "window"}
    patterns = [words[1:] for words in lines if words[0] == "pattern"]
    by_row = [windows[row] for row in range(len(windows))]
    return np.array(by_row, np.int64), np.array(patterns, np.int64)
