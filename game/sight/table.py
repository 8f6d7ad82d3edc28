"""What is known of each mesh that could be drawn."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from game.meshing.solids import SOLIDS_SHAPE
from game.meshing.vertices import BANDS, GROUPS, Patch
from game.space import CHUNK

# Chunks are level 0, and a tile of each further level is twice as wide.
LEVELS = 10
# Every picture reads all of these, so they lie close together.
SQUARE = np.dtype(
    [
        # -1 in a row that is free.
        ("level", np.int32),
        ("x", np.int32),
        ("z", np.int32),
        ("bottom", np.int16),
        ("top", np.int16),
        ("is_detailed", np.bool_),
        ("is_replaced", np.bool_),
    ],
    align=True,
)
CONTENT = np.dtype(
    [
        ("solids", np.int16, SOLIDS_SHAPE),
        ("buffer", np.uint32),
        # [band, group]: where it begins. The see-through quads, and their end, follow the groups.
        ("starts", np.int32, (BANDS, GROUPS + 2)),
    ],
    align=True,
)
_BY_BAND = np.column_stack(
    [np.arange(GROUPS * BANDS).reshape(GROUPS, BANDS).T, np.tile([-2, -1], (BANDS, 1))]
)
# Finds a row by [level, x, z], counted in that level's meshes and wrapped. Entries may be stale.
WRAP = 128
_ROWS_AT_FIRST = 1024


class MeshTable:
    def __init__(self) -> None:
        self.squares, self.contents = np.zeros(0, SQUARE), np.zeros(0, CONTENT)
        self.index = np.zeros((LEVELS, WRAP, WRAP), np.int32)
        self.rows: dict[Hashable, int] = {}
        self.extents: dict[int, NDArray[np.void]] = {}
        self._free: list[int] = []
        self._grow()

    def add(self, key: Hashable, patch: Patch, buffer: int) -> None:
        """`buffer` names where its quads are."""
        (x, z), side, mesh = patch
        if not self._free:
            self._grow()
        row = self.rows[key] = self._free.pop()
        level = (side // CHUNK).bit_length() - 1
        self.squares[row] = (level, x, z, mesh.bottom, mesh.top, mesh.light is not None, False)
        self.buffers[row], self._solids[row] = buffer, mesh.solids
        self.starts[row], self.extents[row] = mesh.starts[_BY_BAND], mesh.extents

    def remove(self, key: Hashable) -> int:
        """Returns its buffer."""
        row = self.rows.pop(key)
        self._levels[row] = -1
        self._free.append(row)
        del self.extents[row]
        return int(self.buffers[row])

    def _grow(self) -> None:
        rows = len(self.squares)
        self.squares, self.contents = (
            np.concatenate([table, np.zeros(rows or _ROWS_AT_FIRST, table.dtype)])
            for table in (self.squares, self.contents)
        )
        self._free += reversed(range(rows, len(self.squares)))
        self._levels, self._solids = self.squares["level"], self.contents["solids"]
        self.buffers, self.starts = self.contents["buffer"], self.contents["starts"]
        self._levels[rows:] = -1
