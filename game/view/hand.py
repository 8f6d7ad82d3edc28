"""The block that the player holds, in the corner of the view."""

import math

import numpy as np
from panda3d.core import GeomNode, Mat4, NodePath

from game.blocks.registry import Registry
from game.blocks.types import TINTS
from game.meshing.mesher import Mesher
from game.meshing.vertices import ChunkMesh
from game.space import CHUNK_SHAPE
from game.terrain.generator import TINTS_SHAPE
from game.view.block_textures import as_shown, plain_tint
from game.view.geometry import packed_format, quad_geom
from game.view.passes import terrain_state
from game.world.chunks import LitChunk
from game.world.light.lighter import Lighter

# Where the block lies in its otherwise empty chunk.
_CELL = 1
SWING_SECONDS, RAISE_SECONDS = 0.22, 0.16
_SMALL_SHAPES = ("torch", "lantern")


class Hand:
    def __init__(self, parent: NodePath, registry: Registry) -> None:
        self.node = parent.attach_new_node(GeomNode("hand"))
        self.node.node().set_final(True)
        self._registry = registry
        self._mesher, self._lighter = Mesher(registry), Lighter(registry)
        self._block: int | None = None
        self._since_swing, self._since_change = SWING_SECONDS, RAISE_SECONDS

    def swing(self) -> None:
        self._since_swing = 0.0

    def hold(self, block: int, seconds: float) -> None:
        self._since_swing += seconds
        self._since_change += seconds
        if block != self._block:
            self._block, self._since_change = block, seconds
            mesh, node = self._mesh(block), self.node.node()
            node.remove_all_geoms()
            for quads, switches in ((mesh.solid, ("HOLES",)), (mesh.see_through, ("SEE_THROUGH",))):
                if len(quads):
                    geom = quad_geom(quads, packed_format())
                    node.add_geom(geom, terrain_state("HELD", *switches, order=0))

    def place(self, camera: Mat4, half_view: tuple[float, float], stride: float) -> None:
        """`half_view` is the tangents of half the view. `stride` counts the steps walked."""
        swing = math.sin(math.pi * min(self._since_swing / SWING_SECONDS, 1))
        lowered = 1 - min(self._since_change / RAISE_SECONDS, 1)
        across, up = half_view
        x = across - up * (0.55 + 0.2 * swing + 0.03 * math.sin(math.pi * stride))
        y = -up * (0.72 + 0.5 * lowered - 0.1 * swing + 0.03 * abs(math.cos(math.pi * stride)))
        is_small = self._registry.states[self._block or 0].shape in _SMALL_SHAPES
        self.node.set_mat(
            Mat4.translate_mat(-_CELL - 0.5, -_CELL - (0.3 if is_small else 0.5), -_CELL - 0.5)
            * Mat4.rotate_mat(20 + 25 * swing, (0, 1, 0))
            * Mat4.rotate_mat(12 - 40 * swing, (1, 0, 0))
            # The camera's axes are mirrored.
            * Mat4.scale_mat(*(np.array([1, 1, -1]) * up * (0.8 if is_small else 0.38)))
            * Mat4.translate_mat(x, y, 1 + 0.15 * swing)
            * camera
        )

    def _mesh(self, block: int) -> ChunkMesh:
        empty, holding = np.zeros((2, *CHUNK_SHAPE), np.uint16)
        shown = as_shown(self._registry.states[block])
        for lift, state in enumerate(shown):
            holding[_CELL, _CELL, _CELL + lift] = self._registry.id_of_state(state)
        around, middle = (LitChunk(part, self._lighter.alone(part)) for part in (empty, holding))
        tints = np.empty(TINTS_SHAPE)
        tints[:] = [255 * plain_tint(kind) for kind in range(1, len(TINTS))]
        return self._mesher.mesh([around] * 4 + [middle] + [around] * 4, tints)
