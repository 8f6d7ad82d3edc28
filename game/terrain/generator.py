"""What every world type answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space import CHUNK, Blocks, Cell, ChunkKey, Spot
from game.terrain.structures.plan import Plan
from game.terrain.vegetation.schema import Tree

_LARGEST_SURVEY = 256
TINT_SPACING = 4
TINTS_SHAPE = (CHUNK // TINT_SPACING + 1, CHUNK // TINT_SPACING + 1, 3, 3)

# A column's ground, before caves, plants and structures.
SURFACE = np.dtype(
    [
        # Its highest block, and what that is.
        ("height", np.int16),
        ("block", np.uint16),
        # What a cliff under it is made of.
        ("rock", np.uint16),
        # The depth of water on it, and what lies on top of that: water, or ice.
        ("water", np.int16),
        ("cover", np.uint16),
        # Below this height it is solid throughout. Exact only at a step of 1.
        ("footing", np.int16),
        ("biome", np.uint16),
    ]
)


class BiomeLook(NamedTuple):
    """What a map needs to know of a biome."""

    grass: str
    foliage: str
    water: str
    # Each with its share of the places for a tree.
    trees: list[tuple[float, Tree]]


class Generator(ABC):
    """Pure functions of recipe, seed and position. Any thread may call them, in any order."""

    biomes: dict[str, BiomeLook]
    # Covered air below this height is cave, which cannot be seen from far away.
    buried_below = 0
    # The side of a map that shows the world well, and the layer that does.
    map_size, map_layer = 2048, "terrain"
    # The x and z that a player is to start as near to as can be, if any.
    landing: tuple[int, int] | None = None

    @property
    def biome_names(self) -> tuple[str, ...]:
        return tuple(self.biomes)

    @abstractmethod
    def chunk(self, key: ChunkKey) -> Blocks:
        """A new array of ids, [x, z, y]."""

    @abstractmethod
    def surface(self, origin: tuple[int, int], step: int, size: int) -> NDArray[np.void]:
        """SURFACE records [x, z] for size × size columns, `step` blocks apart from `origin`."""

    @abstractmethod
    def tints(self, origin: tuple[int, int], step: int = 1) -> NDArray[np.float64]:
        """Colours in 0..255, TINT_SPACING steps apart: [x, z, grass/foliage/water, r/g/b]."""

    @abstractmethod
    def structures(self, origin: tuple[int, int], size: int) -> Iterable[Plan]:
        """Every structure in the square of `size` blocks from `origin`, and maybe some near it."""

    def fixed_spawn(self) -> Cell | None:
        """Where the feet start, if the world type has its own place for that."""
        return None

    def biome_map(self, origin: Spot, step: int, shape: tuple[int, int]) -> NDArray[np.uint16]:
        """Indices into `biome_names`, [x, z], for columns `step` blocks apart from `origin`."""
        side, biomes = max(1, min(*shape, _LARGEST_SURVEY)), np.empty(shape, np.uint16)
        for i, j in product(range(0, shape[0], side), range(0, shape[1], side)):
            part, corner = (
                biomes[i : i + side, j : j + side],
                (origin[0] + i * step, origin[1] + j * step),
            )
            part[...] = self.surface(corner, step, side)["biome"][: len(part), : part.shape[1]]
        return biomes

    def biome(self, x: int, z: int) -> str:
        return self.biome_names[self.biome_map((x, z), 1, (1, 1)).item()]
