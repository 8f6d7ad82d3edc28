"""Draws chunk meshes."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    BoundingBox,
    BoundingVolume,
    Geom,
    GeomNode,
    LODNode,
    NodePath,
    PandaNode,
    RenderState,
    TransparencyAttrib,
)

from game.meshing.sorting import farthest_first, needs_sorting
from game.meshing.vertices import ChunkMesh, Quads
from game.space import CHUNK, Cell, ChunkKey, Point, chunk_of
from game.view.geometry import packed_format, quad_geom
from game.view.shaders import shader
from game.view.window import Window
from game.world.light.flood import BRIGHTEST

# Chunks hang under square regions, so that moving the scene's origin moves only a few nodes.
REGION_CHUNKS = 8
REGION = REGION_CHUNKS * CHUNK
# From this far a block is under four pixels wide, in a window of the height below.
TEXTURED_DISTANCE, TEXTURED_WINDOW_HEIGHT = 136, 720
# Of the see-through quads of far chunks, which are drawn before those of any near one.
_FAR_ORDER = -1000


@cache
def terrain_state(*switches: str, order: int = 0) -> RenderState:
    """See-through quads are drawn by `order`, and never hide one another."""
    example = NodePath("example")
    example.set_shader(shader("terrain", *switches))
    if "SEE_THROUGH" in switches:
        example.set_transparency(TransparencyAttrib.M_alpha)
        example.set_two_sided(True)
        example.set_depth_write(False)
        example.set_bin("fixed", order)
    return example.get_state()


@dataclass(slots=True)
class _Near:
    """What is kept of a detailed mesh."""

    node: GeomNode
    light: NDArray[np.uint8]
    has_see_through: bool
    # Its see-through quads if their order matters, and the cell that they are in order for.
    layered: Quads | None
    sorted_for: Cell | None = None


class ChunkNodes:
    """One node for each chunk, placed relative to `origin` so that float32 is enough anywhere."""

    def __init__(self, parent: NodePath, window: Window) -> None:
        self.origin = (0, 0)
        self.quad_count = 0
        self._root = parent.attach_new_node("chunks")
        self._window = window
        self._regions: dict[tuple[int, int], NodePath] = {}
        self._nodes: dict[ChunkKey, tuple[NodePath, int]] = {}
        self._near: dict[ChunkKey, _Near] = {}
        self._eye: Point = (0.0, 0.0, 0.0)
        self._eye_cell: Cell = (0, 0, 0)
        # Chunks whose see-through quads may be out of order, the nearest last.
        self._unsorted: list[ChunkKey] = []

    def centre_on(self, eye: Point) -> None:
        origin = (int(eye[0] // REGION) * REGION, int(eye[2] // REGION) * REGION)
        if origin != self.origin:
            self.origin = origin
            for region in self._regions:
                self._place(region)
        cell = (math.floor(eye[0]), math.floor(eye[1]), math.floor(eye[2]))
        self._eye, (before, self._eye_cell) = eye, (self._eye_cell, cell)
        if chunk_of(before[0], before[2]) != chunk_of(cell[0], cell[2]):
            for key, near in self._near.items():
                self._order(key, near)
        if cell != before:
            layered = [key for key, near in self._near.items() if near.layered is not None]
            self._unsorted = sorted(layered, key=self._steps_to, reverse=True)

    def sort_see_through(self, most_chunks: int) -> None:
        while self._unsorted and most_chunks > 0:
            key = self._unsorted.pop()
            most_chunks -= key in self._near and self._sort(key, self._near[key])

    def light_at(self, point: Point) -> tuple[float, float]:
        """Daylight and lamplight from 0 to 1. Where no detailed mesh knows, it is open sky."""
        near, y = self._near.get(chunk_of(point[0], point[2])), max(0, math.floor(point[1]))
        if near is None or y >= near.light.shape[2]:
            return 1.0, 0.0
        cell = near.light.item(math.floor(point[0]) % CHUNK, math.floor(point[2]) % CHUNK, y)
        lamp, sky = divmod(cell, BRIGHTEST + 1)
        return sky / BRIGHTEST, lamp / BRIGHTEST

    def show(self, key: ChunkKey, mesh: ChunkMesh) -> None:
        self.hide(key)
        node = self._node_for(key, mesh)
        node.set_bounds_type(BoundingVolume.BT_box)
        node.set_final(True)
        (region_x, x), (region_z, z) = divmod(key[0], REGION_CHUNKS), divmod(key[1], REGION_CHUNKS)
        path = self._region((region_x, region_z)).attach_new_node(node)
        path.set_pos(x * CHUNK, 0, z * CHUNK)
        count = len(mesh.solid) + len(mesh.see_through)
        self._nodes[key] = path, count
        self.quad_count += count

    def hide(self, key: ChunkKey) -> None:
        if key not in self._nodes:
            return
        path, count = self._nodes.pop(key)
        path.remove_node()
        self._near.pop(key, None)
        self.quad_count -= count
        region = (key[0] // REGION_CHUNKS, key[1] // REGION_CHUNKS)
        if self._regions[region].get_num_children() == 0:
            self._regions.pop(region).remove_node()

    def clear(self) -> None:
        for key in list(self._nodes):
            self.hide(key)

    def _geom(self, quads: Quads, bounds: BoundingVolume) -> Geom:
        # Uploaded now, within the frame's budget, and not all at once when the player turns around.
        return quad_geom(quads, packed_format(), bounds, self._window.output.gsg)

    def _node_for(self, key: ChunkKey, mesh: ChunkMesh) -> PandaNode:
        bounds = BoundingBox((0, min(mesh.bottom, mesh.top), 0), (CHUNK, mesh.top, CHUNK))
        see_through, solid = (
            self._geom(quads, bounds) if len(quads) else None
            for quads in (mesh.see_through, mesh.solid)
        )

        def drawn(*switches: str) -> GeomNode:
            node = GeomNode("chunk")
            if see_through is not None:
                node.add_geom(see_through, terrain_state("SEE_THROUGH", order=_FAR_ORDER))
            if solid is not None:
                node.add_geom(solid, terrain_state(*switches))
            return node

        if mesh.light is not None:
            layered = mesh.see_through.copy() if needs_sorting(mesh.see_through) else None
            near = self._near[key] = _Near(drawn(), mesh.light, see_through is not None, layered)
            self._order(key, near)
            self._sort(key, near)
            return near.node
        # From farther still, the same buffers again, with one colour for each texture.
        switch = LODNode("chunk")
        switch.set_center((CHUNK / 2, mesh.top - CHUNK, CHUNK / 2))
        switch.add_switch(TEXTURED_DISTANCE, 0)
        switch.add_switch(math.inf, TEXTURED_DISTANCE)
        switch.add_child(drawn())
        switch.add_child(drawn("FAR"))
        return switch

    def _steps_to(self, key: ChunkKey) -> int:
        x, _, z = self._eye_cell
        return abs(key[0] - x // CHUNK) + abs(key[1] - z // CHUNK)

    def _order(self, key: ChunkKey, near: _Near) -> None:
        # A chunk can only be in front of one that is more steps away.
        if near.has_see_through:
            order = max(-self._steps_to(key), _FAR_ORDER)
            near.node.set_geom_state(0, terrain_state("SEE_THROUGH", order=order))

    def _sort(self, key: ChunkKey, near: _Near) -> bool:
        """Returns whether there was anything to do."""
        eye = (self._eye[0] - key[0] * CHUNK, self._eye[1], self._eye[2] - key[1] * CHUNK)
        # Outside the chunk, moving on in the same direction changes no order.
        x, z = (min(max(math.floor(along), -1), CHUNK) for along in eye[::2])
        if near.layered is None or near.sorted_for == (cell := (x, self._eye_cell[1], z)):
            return False
        near.sorted_for, bounds = cell, near.node.get_geom(0).get_bounds()
        near.node.set_geom(0, self._geom(farthest_first(near.layered, eye), bounds))
        return True

    def _region(self, region: tuple[int, int]) -> NodePath:
        if region not in self._regions:
            self._regions[region] = self._root.attach_new_node("region")
            self._place(region)
        return self._regions[region]

    def _place(self, region: tuple[int, int]) -> None:
        x, z = region[0] * REGION - self.origin[0], region[1] * REGION - self.origin[1]
        self._regions[region].set_pos(x, 0, z)
