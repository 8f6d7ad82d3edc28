"""The passes that turn a chunk into one mesh."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.compiled import spare_room
from game.meshing.culling import FACE, find_faces
from game.meshing.merging import OWNERS_SHAPE, merge_faces
from game.meshing.neighbourhood import NEIGHBOURHOOD, read_neighbourhood
from game.meshing.quads import PILES, Palette, Piles, count_quads, write_quads
from game.meshing.solids import SOLIDS_SHAPE, Solids, find_solids, solids_under
from game.meshing.tiles import find_tile_faces
from game.meshing.vertices import EXTENT, WORDS, ChunkMesh
from game.space import CHUNK, HEIGHT
from game.world.chunks import LitChunk
from game.world.light.lighter import light_together

# What closes a cave in a far mesh.
CAVE_MOUTH = "stone"
_CELLS = CHUNK * CHUNK * HEIGHT


class Mesher:
    """Holds the room that meshing needs, so each thread has its own."""

    def __init__(self, registry: Registry, buried_below: int = 0) -> None:
        """Caves below the height `buried_below` are left out of far meshes."""
        self._properties, self._models = registry.properties, registry.models
        self._covers = [self._properties[name].copy() for name in ("far_cover", "cover")]
        self._around = np.zeros(1, NEIGHBOURHOOD).view(np.recarray)[0]
        self._around.buried_below, self._around.plug = buried_below, registry.id_of(CAVE_MOUTH)
        self._faces = spare_room(6 * _CELLS, FACE)
        self._modelled = np.empty((_CELLS, 3), np.uint8)
        self._owners = spare_room(6 * _CELLS, np.uint32).reshape(OWNERS_SHAPE)

    def mesh(
        self, chunks: Sequence[LitChunk], tints: NDArray[np.float64], detailed: bool = True
    ) -> ChunkMesh:
        """Lights and meshes the middle one of 3×3 `chunks`, given x outermost.

        A mesh that is not `detailed` is for far away, and has no smooth light, plants or caves.
        """
        around, properties = self._around, self._properties
        blocks, own_light = zip(*chunks, strict=True)
        field, height = light_together(own_light)
        around["detailed"], around["height"] = detailed, height
        read_neighbourhood(around, blocks, field, self._covers[detailed])
        count, models = find_faces(around, properties, self._faces, self._modelled)
        middle = slice(CHUNK, 2 * CHUNK)
        light = field[middle, middle, 1:height].astype(np.uint8) if detailed else None
        solids = np.empty(SOLIDS_SHAPE, np.int16)
        find_solids(around, solids)
        return self._packed(count, models, tints, solids, light)

    def mesh_tile(
        self, surface: NDArray[np.void], crowns: NDArray[np.void], tints: NDArray[np.float64]
    ) -> ChunkMesh:
        """Meshes 16×16 columns with a rim of one. Whoever draws it stretches it along x and z."""
        surface, crowns = np.ascontiguousarray(surface), np.ascontiguousarray(crowns)
        count = find_tile_faces(surface, crowns, self._properties, self._faces)
        self._around["detailed"] = False
        return self._packed(count, 0, tints, solids_under(surface["height"][1:-1, 1:-1]), None)

    def _packed(
        self,
        count: int,
        models: int,
        tints: NDArray[np.float64],
        solids: Solids,
        light: NDArray[np.uint8] | None,
    ) -> ChunkMesh:
        around, properties = self._around, self._properties
        for direction in range(2):
            count = merge_faces(self._faces, count, direction, self._owners)
        faces, modelled = self._faces[:count], self._modelled[:models]
        palette, starts = Palette(properties, self._models, tints), np.zeros(PILES + 1, np.int32)
        heights = count_quads(around, palette, faces, modelled, starts)
        quads = np.empty((starts[-1], 4, WORDS), np.uint32)
        extents = np.empty(len(quads), EXTENT)
        write_quads(around, palette, faces, modelled, Piles(starts.copy(), quads, extents))
        return ChunkMesh(quads, extents, starts, solids, *heights, light)
