"""Buffers of quads on the graphics card. With `sight.draw_calls`, all that calls OpenGL itself.

Panda3D would keep a second copy of every vertex, and can only draw a mesh whole. It still sets
the shader and its inputs, and then hands over to `QuadBuffers.draw`.
"""

from collections.abc import Callable, Sequence
from ctypes import addressof, c_int, c_void_p, cast
from functools import cache

import numpy as np
import OpenGL
from numpy.typing import NDArray

from game.meshing.vertices import WORDS, Quads, triangle_indices
from game.sight.draw_calls import INDEX_BYTES, Calls, Parts, draw_meshes
from game.space import Point

# It would ask the driver for errors after every call. Read when the modules below are imported.
OpenGL.ERROR_CHECKING = False

from OpenGL.platform import PLATFORM  # noqa: E402
from OpenGL.raw.GL.VERSION import GL_1_0, GL_1_1, GL_1_2, GL_1_5, GL_2_0, GL_3_0, GL_3_1  # noqa: E402

QUAD_BYTES = 4 * WORDS * 4
MOST_UNUSED = 24
# Panda3D remembers what it has bound, and binds nothing here.
_SPARE_TARGET = GL_3_1.GL_COPY_WRITE_BUFFER


def _address(array: NDArray[np.generic]) -> c_void_p:
    """Handed the array itself, PyOpenGL would convert its numbers to bytes."""
    return c_void_p(array.ctypes.data)


def _answer(call: Callable[[int, c_void_p], None], question: int) -> int:
    """Calls one of the functions that write a whole number through their last argument."""
    answer = c_int()
    call(question, c_void_p(addressof(answer)))
    return answer.value


def _fill(buffer: int, numbers: NDArray[np.uint32]) -> int:
    GL_1_5.glBindBuffer(_SPARE_TARGET, buffer)
    GL_1_5.glBufferData(_SPARE_TARGET, numbers.nbytes, _address(numbers), GL_1_5.GL_STATIC_DRAW)
    return buffer


def _refill(buffer: int, offset: int, numbers: NDArray[np.uint32]) -> None:
    GL_1_5.glBindBuffer(_SPARE_TARGET, buffer)
    GL_1_5.glBufferSubData(_SPARE_TARGET, offset, numbers.nbytes, _address(numbers))


def _calls_for(program: int) -> Calls:
    functions = (PLATFORM.constructFunction(name, PLATFORM.GL) for name in Calls._fields[:-2])
    addresses = [cast(function, c_void_p).value for function in functions]
    vertex = GL_2_0.glGetAttribLocation(program, b"packed_vertex")
    return Calls._make([*addresses, vertex, GL_2_0.glGetUniformLocation(program, b"place")])


def flush() -> None:
    """Has the graphics card begin on what it has been given."""
    GL_1_0.glFlush()


def replace_layer(texture: int, layer: int, levels: Sequence[NDArray[np.uint8]]) -> None:
    """`levels` holds the RGBA pixels of each mipmap of a texture array's layer."""
    target, kind = GL_3_0.GL_TEXTURE_2D_ARRAY, (GL_1_1.GL_RGBA, GL_1_1.GL_UNSIGNED_BYTE)
    pandas = _answer(GL_1_1.glGetIntegerv, GL_3_0.GL_TEXTURE_BINDING_2D_ARRAY)
    GL_1_1.glBindTexture(target, texture)
    for level, pixels in enumerate(levels):
        side = len(pixels)
        GL_1_2.glTexSubImage3D(target, level, 0, 0, layer, side, side, 1, *kind, _address(pixels))
    GL_1_1.glBindTexture(target, pandas)


class QuadBuffers:
    """Belongs to the OpenGL context in which it is made."""

    def __init__(self) -> None:
        self._layout = _answer(GL_3_0.glGenVertexArrays, 1)
        # The triangles of every quad of the largest mesh, then of those that a frame has chosen.
        self._indices = _answer(GL_1_5.glGenBuffers, 1)
        self._most_quads = self._most_chosen = 0
        # Filling one again takes half the calls that deleting it and making another do.
        self._unused: list[int] = []
        self._calls_for = cache(_calls_for)

    def upload(self, quads: Quads) -> int:
        """Returns the name of a new buffer."""
        if len(quads) > self._most_quads:
            self._most_quads = 2 * len(quads)
            self._renew_indices()
        return _fill(self._unused.pop() if self._unused else _answer(GL_1_5.glGenBuffers, 1), quads)

    def choose(self, indices: NDArray[np.uint32], first: int) -> int:
        """Sends this frame's list of quads, [quad, index], of which those from `first` on are new.

        Returns where the list begins, for a stretch in `draw`.
        """
        if len(indices) > self._most_chosen:
            self._most_chosen, first = 2 * len(indices), 0
            self._renew_indices()
        _refill(self._indices, (self._most_quads + first) * INDEX_BYTES, indices[first:])
        return self._most_quads

    def _renew_indices(self) -> None:
        _fill(self._indices, triangle_indices(self._most_quads + self._most_chosen))

    def rewrite(self, buffer: int, first: int, quads: Quads) -> None:
        _refill(buffer, first * QUAD_BYTES, quads)

    def download(self, buffer: int, count: int) -> Quads:
        quads = np.empty((count, 4, WORDS), np.uint32)
        GL_1_5.glBindBuffer(_SPARE_TARGET, buffer)
        GL_1_5.glGetBufferSubData(_SPARE_TARGET, 0, quads.nbytes, _address(quads))
        return quads

    def delete(self, buffer: int) -> None:
        self._unused.append(buffer)
        if len(self._unused) > MOST_UNUSED:
            self._delete_unused()

    def _delete_unused(self) -> None:
        GL_1_5.glDeleteBuffers(len(self._unused), np.array(self._unused, np.uint32))
        self._unused.clear()

    def close(self) -> None:
        self._unused.append(self._indices)
        self._delete_unused()
        GL_3_0.glDeleteVertexArrays(1, np.array([self._layout], np.uint32))

    def draw(
        self, views: NDArray[np.void], meshes: NDArray[np.intp], parts: Parts, origin: Point
    ) -> int:
        """With the shader that Panda3D has set. Returns how many quads that was."""
        calls = self._calls_for(_answer(GL_1_1.glGetIntegerv, GL_2_0.GL_CURRENT_PROGRAM))
        pandas_layout = _answer(GL_1_1.glGetIntegerv, GL_3_0.GL_VERTEX_ARRAY_BINDING)
        GL_3_0.glBindVertexArray(self._layout)
        GL_1_5.glBindBuffer(GL_1_5.GL_ELEMENT_ARRAY_BUFFER, self._indices)
        GL_2_0.glEnableVertexAttribArray(calls.vertex)
        quads = draw_meshes(calls, views, meshes, parts, origin)
        GL_2_0.glDisableVertexAttribArray(calls.vertex)
        GL_1_5.glBindBuffer(GL_1_5.GL_ARRAY_BUFFER, 0)
        GL_3_0.glBindVertexArray(pandas_layout)
        return quads
