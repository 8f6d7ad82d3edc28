"""What every world type answers."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from game.space import CHUNK, Blocks, ChunkKey

TINT_SPACING = 4
TINTS_SHAPE = (CHUNK // TINT_SPACING + 1, CHUNK // TINT_SPACING + 1, 3, 3)

# The highest block of ground in a column, what it is, and how much water lies on it.
SURFACE = np.dtype(
    [("height", np.int16), ("block", np.uint16), ("water", np.int16), ("biome", np.uint16)]
)


class Generator(ABC):
    """Pure functions of recipe, seed and position. Any thread may call them, in any order."""

    biome_names: tuple[str, ...]

    @abstractmethod
    def chunk(self, key: ChunkKey) -> Blocks:
        """A new array of ids, [x, z, y]."""

    @abstractmethod
    def surface(self, origin: tuple[int, int], step: int, size: int) -> NDArray[np.void]:
        """SURFACE records [x, z] for size × size columns, `step` blocks apart from `origin`."""

    @abstractmethod
    def tints(self, key: ChunkKey) -> NDArray[np.float64]:
        """Colours in 0..255, TINT_SPACING blocks apart: [x, z, grass/foliage/water, r/g/b]."""

    def biome(self, x: int, z: int) -> str:
        return self.biome_names[int(self.surface((x, z), 1, 1)["biome"][0, 0])]
