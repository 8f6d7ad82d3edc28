"""Arrays of quads as Panda3D's geometry."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    Shader,
)

from game.meshing.vertices import WORDS, triangle_indices
from game.view.window import unit_shape


@cache
def packed_format() -> GeomVertexFormat:
    # Under Panda3D's own name, "vertex", an integer column silently draws nothing.
    columns = GeomVertexArrayFormat("packed_vertex", WORDS, Geom.NT_uint32, Geom.C_other)
    return GeomVertexFormat.register_format(columns)


def indexed_geom(
    vertices: NDArray[np.generic], layout: GeomVertexFormat, indices: NDArray[np.uint32]
) -> Geom:
    """It is never culled."""
    data = GeomVertexData("vertices", layout, Geom.UH_static)
    data.modify_array(0).modify_handle().copy_data_from(vertices.ravel())
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(indices.ravel())
    geom = Geom(data)
    geom.add_primitive(triangles)
    geom.set_bounds(OmniBoundingVolume())
    return geom


def quad_geom(quads: NDArray[np.generic], layout: GeomVertexFormat) -> Geom:
    """`quads` is [quad, corner, number]."""
    return indexed_geom(quads, layout, triangle_indices(len(quads)))


def moving_quads(quads: NDArray[np.floating], pair: str) -> GeomNode:
    """For a shader that moves them itself. Each corner is a vec4, and a vec2 called `pair`."""
    columns = GeomVertexArrayFormat(
        "vertex", 4, Geom.NT_float32, Geom.C_other, pair, 2, Geom.NT_float32, Geom.C_other
    )
    layout = GeomVertexFormat.register_format(columns)
    node = GeomNode(pair)
    node.add_geom(quad_geom(quads.astype(np.float32), layout))
    node.set_final(True)
    return node


def see_through_shape(name: str, parent: NodePath, shader: Shader) -> NodePath:
    shape = unit_shape(name, parent)
    shape.set_shader(shader, 1)
    shape.set_two_sided(True, 1)
    shape.set_depth_write(False, 1)
    return shape


def backdrop_quad(parent: NodePath, shader: Shader) -> NodePath:
    """For a shader that stretches it over the screen."""
    quad = see_through_shape("quad", parent, shader)
    quad.node().set_bounds(OmniBoundingVolume())
    quad.node().set_final(True)
    return quad
