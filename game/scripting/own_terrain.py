"""Chunks from a function that a program gives."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.blocks.registry import Registry
from game.scripting.indices import ids_of, mask_of, spread
from game.space import CHUNK_SHAPE, Blocks, Cell, ChunkKey
from game.world.boxes import Box

Coordinates: TypeAlias = NDArray[np.int64]
# Gets x, y and z, which broadcast to [x, y, z]. Returns a mask for each block, or the blocks.
TerrainFunction: TypeAlias = Callable[
    [Coordinates, Coordinates, Coordinates], Mapping[str, ArrayLike] | ArrayLike
]


class OwnTerrain:
    def __init__(self, function: TerrainFunction, registry: Registry) -> None:
        self._function, self._registry = function, registry

    def __call__(self, key: ChunkKey) -> Blocks:
        box, blocks = Box.of_chunk(key), np.zeros(CHUNK_SHAPE, np.uint16)
        made = self._function(*np.ogrid[tuple(map(slice, *box))])
        cells = box.view_of(blocks)
        if isinstance(made, Mapping):
            for name, where in made.items():
                np.copyto(cells, self._registry.id_of(name), where=mask_of(where, box.shape))
        else:
            cells[...] = spread(ids_of(made, self._registry), box.shape)
        return blocks

    def spawn(self) -> Cell:
        """On the highest block of the column at the origin."""
        return 0, int(np.flatnonzero(self((0, 0))[0, 0]).max(initial=-1)) + 1, 0
