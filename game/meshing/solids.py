"""Where a mesh's ground is solid through and through, and so hides what lies behind it."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.blocks.properties import OPAQUE
from game.compiled import Record, kernel
from game.space import CHUNK
from game.terrain.columns import fill

# A mesh's square is cut into CELLS × CELLS cells. Each keeps its highest two solid stretches.
CELLS, STRETCHES = 4, 2
SOLIDS_SHAPE = (CELLS, CELLS, STRETCHES, 2)
# [x, z, stretch from the highest down, bottom/top]. An unused stretch is 0 to 0.
Solids: TypeAlias = NDArray[np.int16]
_COLUMNS = CHUNK // CELLS


@kernel
def _mark_open_layers(around: Record, i: int, j: int) -> int:
    """Marks each y at which a cell is not all opaque, up to its lowest top. Returns that top."""
    top, layers = around.top[i * _COLUMNS + 1, j * _COLUMNS + 1], around.open_layers
    fill(layers, 0, top, 0)
    for x in range(i * _COLUMNS + 1, (i + 1) * _COLUMNS + 1):
        for z in range(j * _COLUMNS + 1, (j + 1) * _COLUMNS + 1):
            top, cover = min(top, around.top[x, z]), around.cover[x, z]
            for y in range(np.uint64(around.first_open[x, z]), np.uint64(top)):
                layers[y] |= cover[y + np.uint64(1)] ^ OPAQUE
    return int(top)


@kernel
def find_solids(around: Record, solids: Solids) -> None:
    for i in range(CELLS):
        for j in range(CELLS):
            y = _mark_open_layers(around, i, j)
            for stretch in range(STRETCHES):
                while y > 0 and around.open_layers[y - 1]:
                    y -= 1
                solids[i, j, stretch, 1] = y
                while y > 0 and not around.open_layers[y - 1]:
                    y -= 1
                solids[i, j, stretch, 0] = y


def solids_under(heights: NDArray[np.int16]) -> Solids:
    """For a tile, whose columns are solid up to and including heights[x, z]."""
    solids = np.zeros(SOLIDS_SHAPE, np.int16)
    solids[:, :, 0, 1] = heights.reshape(CELLS, _COLUMNS, CELLS, _COLUMNS).min(axis=(1, 3)) + 1
    return solids
