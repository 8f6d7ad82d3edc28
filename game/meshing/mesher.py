"""The passes that turn a chunk into one mesh."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.meshing.culling import FACE, find_faces, find_plants
from game.meshing.merging import OWNERS_SHAPE, merge_faces
from game.meshing.neighbourhood import NEIGHBOURHOOD, read_neighbourhood
from game.meshing.quads import write_quads
from game.meshing.vertices import WORDS, ChunkMesh
from game.space import CHUNK, HEIGHT, Blocks

# What an opening into a cave looks like from far away.
CAVE_MOUTH = "blackstone"
MOST_FACES = 6 * CHUNK * CHUNK * HEIGHT


class Mesher:
    """Holds the room that meshing needs, so each thread has its own."""

    def __init__(self, registry: Registry, buried_below: int = 0) -> None:
        """Caves below the height `buried_below` are left out of far meshes."""
        self._properties = registry.properties
        self._around = np.zeros(1, NEIGHBOURHOOD).view(np.recarray)[0]
        self._around.buried_below, self._around.plug = buried_below, registry.id_of(CAVE_MOUTH)
        self._faces = np.empty(MOST_FACES, FACE)
        self._owners = np.zeros(OWNERS_SHAPE, np.uint32)

    def mesh(
        self, chunks: Sequence[Blocks], tints: NDArray[np.float64], detailed: bool = True
    ) -> ChunkMesh:
        """Meshes the middle one of 3×3 `chunks`, given x outermost.

        A mesh that is not `detailed` is for far away, and has no corner shade, plants or caves.
        """
        self._around.detailed = detailed
        read_neighbourhood(self._around, tuple(chunks), self._properties)
        count = find_faces(self._around, chunks[4], self._properties, self._faces)
        for direction in range(2):
            count = merge_faces(self._faces, count, direction, self._owners)
        if detailed:
            count += find_plants(self._around, chunks[4], self._properties, self._faces[count:])
        quads = np.empty((count, 4, WORDS), np.uint32)
        solid, bottom, top = write_quads(self._faces[:count], self._properties, tints, quads)
        return ChunkMesh(quads[:solid], quads[solid:], bottom, top, detailed)
