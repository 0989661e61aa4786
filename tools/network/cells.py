"""One batch's per-cell layer, run by cells.c."""

import ctypes

import numpy as np
import torch
from examples import BUILD, Examples, Indices
from torch import Tensor

MAX_CELLS = 22 * 22


def address(tensor: Tensor) -> ctypes.c_void_p:
    assert tensor.is_contiguous()
    return ctypes.c_void_p(tensor.data_ptr())


class CellLayer:
    loops = ctypes.CDLL(str(BUILD / "libcells.so"))

    def __init__(self, examples: Examples, batch: Indices, tables: tuple[Tensor, Tensor]) -> None:
        self.size = len(batch)
        self.tables = tables
        self.arrays = [
            examples.cells,
            examples.first_cells[batch],
            examples.records["cell_count"][batch],
            examples.records["best_cell"][batch],
        ]
        self.odds = np.empty((self.size, MAX_CELLS), np.float32)
        self.batch = (ctypes.c_uint64 * 8)(
            *(array.ctypes.data for array in self.arrays),
            self.size,
            *(table.data_ptr() for table in tables),
            self.odds.ctypes.data,
        )

    def pool(self) -> Tensor:
        pooled = torch.empty(self.size, self.tables[0].shape[1])
        self.loops.cells_pool(self.batch, address(pooled))
        return pooled

    def rank(self, queries: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Cross-entropies, hits, and the cross-entropies' slopes by the queries."""
        results = torch.zeros(self.size), torch.zeros(self.size), torch.zeros_like(queries)
        self.loops.cells_rank(self.batch, address(queries), *map(address, results))
        return results

    def backward(self, pooled_slopes: Tensor, weighted_queries: Tensor) -> list[Tensor]:
        slopes = [torch.zeros_like(table) for table in self.tables]
        self.loops.cells_backward(
            self.batch, address(pooled_slopes), address(weighted_queries), *map(address, slopes)
        )
        return slopes
