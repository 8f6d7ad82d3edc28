"""Draws chunk meshes."""

from functools import cache
from typing import Any

import numpy as np
from panda3d.core import (
    BoundingBox,
    BoundingVolume,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayData,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    RenderState,
    TransparencyAttrib,
)

from game.meshing.vertices import WORDS, ChunkMesh, Quads
from game.space import CHUNK, ChunkKey, Point
from game.view.block_textures import block_texture_array
from game.view.shaders import shader

# Chunks hang under square regions, so that moving the scene's origin moves only a few nodes.
REGION_CHUNKS = 8
REGION = REGION_CHUNKS * CHUNK
_TWO_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], dtype=np.uint32)


@cache
def _vertex_format() -> GeomVertexFormat:
    # Under Panda3D's own name, "vertex", an integer column silently draws nothing.
    columns = GeomVertexArrayFormat("packed_vertex", WORDS, Geom.NT_uint32, Geom.C_other)
    return GeomVertexFormat.register_format(columns)


@cache
def _indices(quads: int) -> GeomVertexArrayData:
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    indices = triangles.modify_vertices()
    firsts = 4 * np.arange(quads, dtype=np.uint32)
    indices.modify_handle().copy_data_from((firsts[:, None] + _TWO_TRIANGLES).ravel())
    return indices


def _geom(quads: Quads, bounds: BoundingBox, graphics: Any) -> Geom:
    vertices = GeomVertexData("chunk", _vertex_format(), Geom.UH_static)
    buffer = vertices.modify_array(0)
    buffer.modify_handle().copy_data_from(quads.ravel())
    # Uploaded now, within the frame's budget, and not all at once when the player turns around.
    buffer.prepare_now(graphics.prepared_objects, graphics)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    # All meshes share a few index buffers, one for each power of two.
    indices = _indices(1 << len(quads).bit_length())
    triangles.set_vertices(indices, 6 * len(quads))
    # Or Panda3D scans the whole buffer. The last two arguments matter only for strips.
    triangles.set_minmax(0, 4 * len(quads) - 1, indices, indices)
    geom = Geom(vertices)
    geom.add_primitive(triangles)
    geom.set_bounds(bounds)
    return geom


def _states() -> tuple[RenderState, RenderState]:
    solid, see_through = NodePath("solid"), NodePath("see-through")
    solid.set_shader(shader("terrain"))
    see_through.set_shader(shader("terrain", "WATER"))
    see_through.set_transparency(TransparencyAttrib.M_alpha)
    see_through.set_two_sided(True)
    return solid.get_state(), see_through.get_state()


class ChunkNodes:
    """One node for each chunk, placed relative to `origin` so that float32 is enough anywhere."""

    def __init__(self, parent: NodePath, graphics: Any) -> None:
        self.origin = (0, 0)
        self.quad_count = 0
        self._root = parent.attach_new_node("chunks")
        self._root.set_shader_input("blocks", block_texture_array())
        self._graphics = graphics
        self._states = _states()
        self._regions: dict[tuple[int, int], NodePath] = {}
        self._nodes: dict[ChunkKey, tuple[NodePath, int]] = {}

    def centre_on(self, position: Point) -> None:
        origin = (int(position[0] // REGION) * REGION, int(position[2] // REGION) * REGION)
        if origin != self.origin:
            self.origin = origin
            for region in self._regions:
                self._place(region)

    def show(self, key: ChunkKey, mesh: ChunkMesh) -> None:
        self.hide(key)
        node = GeomNode("chunk")
        node.set_bounds_type(BoundingVolume.BT_box)
        bounds = BoundingBox((0, min(mesh.bottom, mesh.top), 0), (CHUNK, mesh.top, CHUNK))
        for quads, state in zip((mesh.solid, mesh.see_through), self._states, strict=True):
            if len(quads):
                node.add_geom(_geom(quads, bounds, self._graphics), state)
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
        self.quad_count -= count
        region = (key[0] // REGION_CHUNKS, key[1] // REGION_CHUNKS)
        if self._regions[region].get_num_children() == 0:
            self._regions.pop(region).remove_node()

    def _region(self, region: tuple[int, int]) -> NodePath:
        if region not in self._regions:
            self._regions[region] = self._root.attach_new_node("region")
            self._place(region)
        return self._regions[region]

    def _place(self, region: tuple[int, int]) -> None:
        x, z = region[0] * REGION - self.origin[0], region[1] * REGION - self.origin[1]
        self._regions[region].set_pos(x, 0, z)
