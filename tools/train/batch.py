"""Batches of examples and their per-cell layer, run by libtrainer.so (see trainer/)."""

import ctypes
import os
from pathlib import Path

import numpy as np
import torch
from network_file import BOTH, HEADS, PARTS, PATTERNS, WINDOW_ROWS
from torch import Tensor

BUILD = Path(__file__).resolve().parents[2] / os.environ.get("BUILD", "build")
LIBRARY = ctypes.CDLL(str(BUILD / "libtrainer.so"))
LIBRARY.stream_open.restype = ctypes.c_void_p
LIBRARY.stream_games.restype = ctypes.c_int64
LIBRARY.examples_draw.restype = ctypes.c_bool

MAX_CELLS = 22 * 22 + 1  # with the blank one
SIGHTING_BYTES = 296
BOUND_UPPER, BOUND_LOWER = 1, 2
TABLES = ("windows", "patterns", "convolutions", "policy_terms")
CELL_FIELDS = {"rows": 4, "patterns": 2, "terms": 4, "point": (), "is_hot": (), "gates": 5}
CELL = np.dtype([(name, "u2", shape) for name, shape in CELL_FIELDS.items()])
WHOLE_FIELDS = "first_cell cell_count best_cell situation rule_context room bound in_tree is_drawn"
EXAMPLE = np.dtype([*((name, "i4") for name in WHOLE_FIELDS.split()), ("target", "f4")])


def address(tensor: Tensor) -> ctypes.c_void_p:
    assert tensor.is_contiguous()
    return ctypes.c_void_p(tensor.data_ptr())


def addresses(*values: int) -> "ctypes.Array[ctypes.c_uint64]":
    """A C structure of pointers and 64-bit numbers."""
    return (ctypes.c_uint64 * len(values))(*values)


def describe_tables() -> tuple[Tensor, Tensor]:
    """What each window and each pattern is."""
    windows, patterns = (
        torch.zeros(shape, dtype=torch.int32) for shape in ((WINDOW_ROWS, 11), (PATTERNS, 6))
    )
    LIBRARY.describe_windows(address(windows))
    LIBRARY.describe_patterns(address(patterns))
    return windows.long(), patterns.long()


class StreamTerms(ctypes.Structure):
    _fields_ = [
        ("seed", ctypes.c_uint64),
        ("held_out", ctypes.c_int32),
        ("least_depth", ctypes.c_int32),
        ("tree_share", ctypes.c_double),
    ]


class Stream:
    """The library prints the cause of any failure."""

    def __init__(self, games: list[Path], terms: StreamTerms) -> None:
        self.paths = (ctypes.c_char_p * len(games))(*map(os.fsencode, games))
        self.handle = ctypes.c_void_p(
            LIBRARY.stream_open(self.paths, len(games), ctypes.byref(terms))
        )
        if not self.handle:
            raise SystemExit(1)
        self.games: int = LIBRARY.stream_games(self.handle)

    def __del__(self) -> None:
        LIBRARY.stream_close(self.handle)


class Batch:
    """Each draw reuses its memory."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.examples = np.zeros(size, EXAMPLE)
        self.sightings = np.zeros((size, SIGHTING_BYTES), np.uint8)
        self.cells = np.zeros(size * MAX_CELLS, CELL)
        self.features = torch.empty(size * MAX_CELLS, BOTH, dtype=torch.int8)
        self.logit_slopes = torch.empty(size * MAX_CELLS, 2)

    def draw(self, stream: Stream) -> None:
        arrays = (self.examples, self.sightings, self.cells)
        if not LIBRARY.examples_draw(
            stream.handle, self.size, *(ctypes.c_void_p(array.ctypes.data) for array in arrays)
        ):
            raise SystemExit("no more examples could be drawn from the games")

    def __getitem__(self, field: str) -> Tensor:
        return torch.from_numpy(self.examples[field].copy())

    def accumulate(self, tables: dict[str, Tensor]) -> Tensor:
        """Each stage's accumulator. It rounds the tables, which the next two steps then use too."""
        self.rounded = [
            (tables[name].detach() * PARTS[name][2])
            .round()
            .to(torch.int16 if name == "policy_terms" else torch.int8)
            for name in TABLES
        ]
        self.handle = addresses(
            self.size,
            self.examples.ctypes.data,
            self.cells.ctypes.data,
            *(tensor.data_ptr() for tensor in (*self.rounded, self.features, self.logit_slopes)),
        )
        accumulators = torch.empty(self.size, HEADS, BOTH)
        LIBRARY.cells_accumulate(self.handle, address(accumulators))
        return accumulators

    def rank(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        """Marks as [example][convolved][loss, hit], and the losses' slopes by the queries."""
        marks, slopes = torch.zeros(self.size, 2, 2), torch.zeros_like(queries)
        LIBRARY.cells_rank(self.handle, address(queries), address(marks), address(slopes))
        return marks, slopes

    def backward(
        self, accumulator_slopes: Tensor, queries: Tensor, policy_weight: float
    ) -> list[Tensor]:
        """The slopes by each of TABLES."""
        slopes = [torch.zeros(table.shape) for table in self.rounded]
        out = addresses(*(table.data_ptr() for table in slopes))
        LIBRARY.cells_backward(
            self.handle,
            address(accumulator_slopes),
            address(queries),
            ctypes.c_float(policy_weight),
            out,
        )
        return slopes
