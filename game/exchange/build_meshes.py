"""The game's own meshes for blocks that stand in the open, outside any world."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from game.blocks.registry import Registry
from game.blocks.textures import plain_tints
from game.meshing.mesher import Mesher
from game.meshing.vertices import Patch
from game.space import CHUNK, CHUNK_SHAPE, HEIGHT, Blocks, ChunkKey, chunks_around, corner_of
from game.terrain.generator import TINTS_SHAPE
from game.world.boxes import Box
from game.world.chunks import LitChunk
from game.world.light.lighter import Lighter

# Meshes lie this much higher than their blocks if there is room: the world's floor has no faces.
LIFT = 1
_CHUNKS_KEPT = 128


class LooseMesher:
    def __init__(self, registry: Registry) -> None:
        self._mesher, self._lighter = Mesher(registry), Lighter(registry)
        self._tints = np.zeros(TINTS_SHAPE) + 255 * plain_tints()
        self._empty = self._lit(np.zeros(CHUNK_SHAPE, np.uint16))

    @staticmethod
    def lift_of(ids: Blocks) -> int:
        return min(LIFT, HEIGHT - ids.shape[1])

    def patches(self, ids: Blocks) -> Iterator[Patch]:
        """One for each chunk of ids[x, y, z], counted from its lowest corner."""
        box = Box.at((0, self.lift_of(ids), 0), ids.shape)
        parts = dict(box.parts())

        @lru_cache(_CHUNKS_KEPT)
        def chunk(key: ChunkKey) -> LitChunk:
            if key not in parts:
                return self._empty
            blocks = np.zeros(CHUNK_SHAPE, np.uint16)
            parts[key].view_of(blocks)[...] = ids[parts[key].index_in(box)]
            return self._lit(blocks)

        for key in parts:
            around = [chunk(neighbour) for neighbour in chunks_around(key, 1)]
            yield Patch(corner_of(key), CHUNK, self._mesher.mesh(around, self._tints))

    def _lit(self, blocks: Blocks) -> LitChunk:
        return LitChunk(blocks, self._lighter.alone(blocks))
