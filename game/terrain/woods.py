"""Trees from afar: not looked up one by one, but speckled as densely as they stand."""

import math

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.compiled import kernel
from game.noise.hashes import chance
from game.space import HEIGHT
from game.terrain.generator import Generator
from game.terrain.vegetation.trees import PLOT

# The leaves over a column, or air, and how far they reach above the ground.
CROWN = np.dtype([("leaves", np.uint16), ("height", np.int16)])
_MOST = 6
_GROVE = np.dtype(
    [
        ("cover", np.float64),
        ("width", np.int64),
        ("leaves", np.uint16),
        ("height", np.int16),
        ("on", np.uint16, _MOST),
    ],
    align=True,
)
# The share of its circle that a crown fills.
_FULLNESS = 0.8


@kernel
def _speckle(
    groves: NDArray[np.void],
    surface: NDArray[np.void],
    grid: tuple[int, int, int],
    crowns: NDArray[np.void],
) -> None:
    """Writes into the zeroed crowns[x, z]. `grid` is x and z of the first column, and the step."""
    for i in range(surface.shape[0]):
        for j in range(surface.shape[1]):
            column, x, z = surface[i, j], grid[0] + i * grid[2], grid[1] + j * grid[2]
            for number in range(0 if column.water else _MOST):
                grove, suits = groves[column.biome, number], False
                for block in grove.on:
                    suits |= block == column.block and grove.cover > 0
                # One draw for each square as wide as a crown.
                if suits and chance(number, x // grove.width, 0, z // grove.width) < grove.cover:
                    crowns[i, j].leaves = grove.leaves
                    crowns[i, j].height = min(grove.height, HEIGHT - 1 - column.height)


class Woods:
    def __init__(self, generator: Generator, registry: Registry) -> None:
        self._groves = np.zeros((len(generator.biomes), _MOST), _GROVE)
        for biome, look in enumerate(generator.biomes.values()):
            for number, (share, tree) in enumerate(look.trees):
                crowns = share * _FULLNESS * math.pi * (tree.radius / PLOT) ** 2
                self._groves[biome, number] = (
                    1 - math.exp(-crowns),  # they overlap
                    round(1.8 * tree.radius + 0.6 * tree.spread),
                    registry.id_of(tree.leaves),
                    tree.height + tree.taller // 2,
                    np.resize([registry.id_of(name) for name in tree.on], _MOST),
                )

    def over(
        self, surface: NDArray[np.void], origin: tuple[int, int], step: int
    ) -> NDArray[np.void]:
        """CROWN records for a `Generator.surface`."""
        crowns = np.zeros(surface.shape, CROWN)
        _speckle(self._groves, np.ascontiguousarray(surface), (*origin, step), crowns)
        return crowns
