"""Arrays of quads as Panda3D's geometry."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    BoundingVolume,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    OmniBoundingVolume,
)

from game.meshing.vertices import WORDS

_TWO_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], dtype=np.uint32)


@cache
def packed_format() -> GeomVertexFormat:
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


def quad_geom(
    quads: NDArray[np.generic],
    layout: GeomVertexFormat,
    bounds: BoundingVolume,
    graphics: Any = None,
) -> Geom:
    """`quads` is [quad, corner, number]. With `graphics`, they are uploaded to it at once."""
    count = _rounded_up(len(quads))
    vertices = GeomVertexData("quads", layout, Geom.UH_static)
    buffer = vertices.modify_array(0)
    buffer.unclean_set_num_rows(4 * count)  # set_num_rows takes room for the next power of two
    # The spare quads are zeroes, and so have no area.
    handle, spare = buffer.modify_handle(), bytes(buffer.data_size_bytes - quads.nbytes)
    handle.copy_subdata_from(0, quads.nbytes, quads.ravel())
    handle.set_subdata(quads.nbytes, len(spare), spare)
    del handle  # it holds a lock
    if graphics is not None:
        buffer.prepare_now(graphics.prepared_objects, graphics)
    geom = Geom(vertices)
    geom.add_primitive(_triangles(count))
    geom.set_bounds(bounds)
    return geom


def moving_quads(quads: NDArray[np.floating], pair: str) -> GeomNode:
    """For a shader that moves them itself. Each corner is a vec4, and a vec2 called `pair`."""
    columns = GeomVertexArrayFormat(
        "vertex", 4, Geom.NT_float32, Geom.C_other, pair, 2, Geom.NT_float32, Geom.C_other
    )
    layout = GeomVertexFormat.register_format(columns)
    node = GeomNode(pair)
    node.add_geom(quad_geom(quads.astype(np.float32), layout, OmniBoundingVolume()))
    node.set_final(True)
    return node
