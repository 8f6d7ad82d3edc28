"""Makes a picture's thousands of OpenGL calls from a kernel, which lets go of the GIL once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import call_c, kernel
from game.meshing.vertices import GROUPS, WORDS
from game.space import Point

# Which of a mesh's quads are drawn: a range of those without holes, with holes, and see-through.
Parts = tuple[int, int]
WITHOUT_HOLES, WITH_HOLES, ALL_SOLID, SEE_THROUGH = (0, 1), (1, 2), (0, 2), (2, 3)
INDEX_BYTES = 6 * 4
_GL_TRIANGLES, _GL_UNSIGNED_INT, _GL_ARRAY_BUFFER = map(np.uint32, (0x0004, 0x1405, 0x8892))


class Calls(NamedTuple):
    """The addresses of OpenGL's functions, and the locations of the shader's inputs."""

    glBindBuffer: int
    glVertexAttribIPointer: int
    glUniform3f: int
    glMultiDrawElements: int
    vertex: int
    place: int


@kernel
def _draw(
    calls: tuple[int, ...],
    views: NDArray[np.void],
    meshes: NDArray[np.intp],
    parts: Parts,
    origin: tuple[float, float],
    offsets: NDArray[np.uintp],
    lengths: NDArray[np.int32],
) -> int:
    (bind_buffer, point_at_vertices, set_uniform, draw_stretches, vertex, place), quads = calls, 0
    for mesh in meshes:
        view, stretches, end = views[mesh], 0, -1
        groups = (0, view.solid_groups, GROUPS, GROUPS + 1)
        for group in range(groups[parts[0]], groups[parts[1]]):
            first, count = view.firsts[group], view.counts[group]
            # Mesa draws none of a list that begins with an empty stretch.
            if count > 0:
                if first != end:
                    offsets[stretches], lengths[stretches] = first * INDEX_BYTES, 0
                    stretches += 1
                lengths[stretches - 1] += 6 * count
                end, quads = first + count, quads + count
        if stretches:
            x, z = np.float32(view.place[0] - origin[0]), np.float32(view.place[2] - origin[1])
            call_c(bind_buffer, (_GL_ARRAY_BUFFER, view.buffer))
            layout = (
                np.uint32(vertex),
                np.int32(WORDS),
                _GL_UNSIGNED_INT,
                np.int32(0),
                np.uintp(0),
            )
            call_c(point_at_vertices, layout)
            call_c(set_uniform, (np.int32(place), x, np.float32(view.place[1]), z))
            counts, starts = lengths.ctypes.data, offsets.ctypes.data
            lists = (_GL_TRIANGLES, counts, _GL_UNSIGNED_INT, starts, np.int32(stretches))
            call_c(draw_stretches, lists)
    return quads


def draw_meshes(
    calls: Calls, views: NDArray[np.void], meshes: NDArray[np.intp], parts: Parts, origin: Point
) -> int:
    """Draws views[meshes], placed relative to `origin`. Returns how many quads that was."""
    offsets, lengths = np.empty(GROUPS + 1, np.uintp), np.empty(GROUPS + 1, np.int32)
    level = (float(origin[0]), float(origin[2]))
    return _draw(tuple(calls), views, meshes, parts, level, offsets, lengths)
