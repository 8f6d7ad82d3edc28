"""Draws chunk meshes."""

import math
from functools import cache
from typing import Any

import numpy as np
from panda3d.core import (
    BoundingBox,
    BoundingVolume,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    LODNode,
    NodePath,
    PandaNode,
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
# From this far a block is under four pixels wide, in a window of the height below.
TEXTURED_DISTANCE, TEXTURED_WINDOW_HEIGHT = 136, 720
_TWO_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], dtype=np.uint32)


@cache
def _vertex_format() -> GeomVertexFormat:
    # Under Panda3D's own name, "vertex", an integer column silently draws nothing.
    columns = GeomVertexArrayFormat("packed_vertex", WORDS, Geom.NT_uint32, Geom.C_other)
    return GeomVertexFormat.register_format(columns)


def _rounded_up(quads: int) -> int:
    """To a number with five significant bits: at most a sixteenth more, and few different ones."""
    step = 1 << max(0, quads.bit_length() - 5)
    return -(-quads // step) * step


@cache
def _triangles(quads: int) -> GeomTriangles:
    """Shared by all meshes of this size, on the graphics card too."""
    triangles = GeomTriangles(Geom.UH_static)
    # 65,535 is kept for restarting strips.
    narrow = 4 * quads < 2**16
    triangles.set_index_type(Geom.NT_uint16 if narrow else Geom.NT_uint32)
    firsts = 4 * np.arange(quads, dtype=np.uint32)
    indices = (firsts[:, None] + _TWO_TRIANGLES).ravel().astype(np.uint16 if narrow else np.uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(indices)
    return triangles


def _geom(quads: Quads, bounds: BoundingBox, graphics: Any) -> Geom:
    count = _rounded_up(len(quads))
    vertices = GeomVertexData("chunk", _vertex_format(), Geom.UH_static)
    vertices.set_num_rows(4 * count)  # the spare quads are zeroes, and so have no area
    buffer = vertices.modify_array(0)
    buffer.modify_handle().copy_subdata_from(0, quads.nbytes, quads.ravel())
    # Uploaded now, within the frame's budget, and not all at once when the player turns around.
    buffer.prepare_now(graphics.prepared_objects, graphics)
    geom = Geom(vertices)
    geom.add_primitive(_triangles(count))
    geom.set_bounds(bounds)
    return geom


@cache
def _state(*switches: str) -> RenderState:
    example = NodePath("example")
    example.set_shader(shader("terrain", *switches))
    if "WATER" in switches:
        example.set_transparency(TransparencyAttrib.M_alpha)
        example.set_two_sided(True)
    return example.get_state()


def _chunk_node(mesh: ChunkMesh, graphics: Any) -> PandaNode:
    bottom = min(mesh.bottom, mesh.top)
    bounds = BoundingBox((0, bottom, 0), (CHUNK, mesh.top, CHUNK))
    solid, water = (
        _geom(quads, bounds, graphics) if len(quads) else None
        for quads in (mesh.solid, mesh.see_through)
    )

    def drawn(*switches: str) -> GeomNode:
        node = GeomNode("chunk")
        for geom, state in ((solid, _state(*switches)), (water, _state("WATER"))):
            if geom is not None:
                node.add_geom(geom, state)
        return node

    node: PandaNode = drawn()
    if not mesh.detailed:
        # The same buffers again, with one colour for each texture.
        textured, node = node, LODNode("chunk")
        node.set_center((CHUNK / 2, mesh.top - CHUNK, CHUNK / 2))
        node.add_switch(TEXTURED_DISTANCE, 0)
        node.add_switch(math.inf, TEXTURED_DISTANCE)
        node.add_child(textured)
        node.add_child(drawn("FAR"))
    node.set_bounds_type(BoundingVolume.BT_box)
    node.set_final(True)
    return node


class ChunkNodes:
    """One node for each chunk, placed relative to `origin` so that float32 is enough anywhere."""

    def __init__(self, parent: NodePath, graphics: Any) -> None:
        self.origin = (0, 0)
        self.quad_count = 0
        self._root = parent.attach_new_node("chunks")
        self._root.set_shader_input("blocks", block_texture_array())
        self._graphics = graphics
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
        node = _chunk_node(mesh, self._graphics)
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

    def clear(self) -> None:
        for key in list(self._nodes):
            self.hide(key)

    def _region(self, region: tuple[int, int]) -> NodePath:
        if region not in self._regions:
            self._regions[region] = self._root.attach_new_node("region")
            self._place(region)
        return self._regions[region]

    def _place(self, region: tuple[int, int]) -> None:
        x, z = region[0] * REGION - self.origin[0], region[1] * REGION - self.origin[1]
        self._regions[region].set_pos(x, 0, z)
