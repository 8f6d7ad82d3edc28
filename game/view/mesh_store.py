"""Meshes on the graphics card, and the choice of what a frame draws of them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CallbackNode, NodePath, OmniBoundingVolume, PythonCallbackObject

from game.meshing.vertices import GROUPS, Patch, Quads
from game.space import CHUNK, Point
from game.view.frustum import Frustum
from game.view.gl import QuadBuffers
from game.view.window import Window

_ROW = np.dtype(
    [
        # 0 in a row that is free.
        ("buffer", np.int64),
        ("low", np.float64, 3),
        ("high", np.float64, 3),
        # Where each group of solid quads begins, then the see-through ones, and where those end.
        ("starts", np.int64, GROUPS + 2),
        ("detailed", np.bool_),
    ],
    align=True,
)
# Plants sway out of their chunk.
_MARGIN = 0.2


class InView(NamedTuple):
    """Meshes in the frustum. `low` and `high` are their corners, measured from the eye."""

    rows: NDArray[np.void]
    low: NDArray[np.float64]
    high: NDArray[np.float64]

    def only(self, which: NDArray[Any]) -> "InView":
        return InView(self.rows[which], self.low[which], self.high[which])

    @property
    def gaps(self) -> NDArray[np.float64]:
        """From the eye to the nearest point of each, along each axis."""
        return np.maximum(np.maximum(self.low, -self.high), 0)


def draw_pass(parent: NodePath, draw: Callable[[], None]) -> NodePath:
    """A node that has Panda3D apply its state, and then calls `draw`."""

    def called(drawing: Any) -> None:
        drawing.set_lost_state(False)
        draw()

    node = CallbackNode("pass")
    node.set_draw_callback(PythonCallbackObject(called))
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    path = parent.attach_new_node(node)
    # Panda3D wants a value for every uniform. `QuadBuffers.draw` sets the real ones.
    path.set_shader_input("place", (0, 0, 0))
    return path


class MeshStore:
    def __init__(self, window: Window) -> None:
        self.quad_count = 0
        self._window, self._buffers = window, QuadBuffers()
        self._table = np.zeros(0, _ROW)
        self._rows: dict[Hashable, int] = {}
        self._free: list[int] = []
        window.around_reopening.append(self._kept_in_memory)

    def put(self, key: Hashable, patch: Patch) -> None:
        corner, side, mesh = patch
        self.remove(key)
        solid, count = len(mesh.solid), len(mesh.solid) + len(mesh.see_through)
        if count == 0:
            return
        if not self._free:
            self._free = list(range(len(self._table), 2 * len(self._table) + 64))[::-1]
            self._table = np.concatenate([self._table, np.zeros(len(self._free), _ROW)])
        row = self._rows[key] = self._free.pop()
        self._table[row] = (
            self._buffers.upload(mesh.solid, mesh.see_through),
            (corner[0], mesh.bottom, corner[1]),
            (corner[0] + side, mesh.top, corner[1] + side),
            (*mesh.group_starts, solid, count),
            mesh.light is not None,
        )
        self.quad_count += count

    def reorder_see_through(self, key: Hashable, quads: Quads) -> None:
        row = self._table[self._rows[key]]
        self._buffers.rewrite(int(row["buffer"]), int(row["starts"][GROUPS]), quads)

    def remove(self, key: Hashable) -> None:
        if (row := self._rows.pop(key, None)) is not None:
            buffers = self._table["buffer"]
            self._buffers.delete(buffers.item(row))
            self.quad_count -= self._table["starts"].item(row, -1)
            buffers[row] = 0
            self._free.append(row)

    def clear(self) -> None:
        for key in list(self._rows):
            self.remove(key)

    def close(self) -> None:
        self.clear()
        self._buffers.close()
        self._window.around_reopening.remove(self._kept_in_memory)

    def in_view(self, frustum: Frustum) -> InView:
        table = self._table
        low, high = table["low"] - frustum.eye, table["high"] - frustum.eye
        seen = frustum.sees(low - _MARGIN, high + _MARGIN) & (table["buffer"] > 0)
        return InView(table, low, high).only(seen)

    def draw_solid(self, meshes: InView, origin: Point) -> None:
        """The nearest first, and only the sides that can face the eye."""
        rows, low, high = meshes.only((meshes.gaps**2).sum(axis=1).argsort())
        facing = np.ones((len(rows), GROUPS), np.bool_)
        facing[:, 0:6:2], facing[:, 1:6:2] = low < 0, high > 0
        starts = rows["starts"][:, : GROUPS + 1]
        self._draw(rows, origin, starts[:, :-1], np.diff(starts) * facing)

    def draw_see_through(self, meshes: InView, origin: Point) -> None:
        meshes = meshes.only(meshes.rows["starts"][:, -1] > meshes.rows["starts"][:, -2])
        # A square can only be in front of one that is more steps away.
        rows = meshes.rows[np.argsort(-meshes.gaps[:, ::2].sum(axis=1))]
        starts = rows["starts"][:, -2:]
        self._draw(rows, origin, starts[:, :-1], np.diff(starts))

    def _draw(
        self,
        rows: NDArray[np.void],
        origin: Point,
        firsts: NDArray[np.int64],
        counts: NDArray[np.int64],
    ) -> None:
        places = rows["low"] - origin
        places[:, 1] = (rows["high"][:, 0] - rows["low"][:, 0]) / CHUNK
        self._buffers.draw(rows["buffer"], places, firsts, counts)

    @contextmanager
    def _kept_in_memory(self) -> Iterator[None]:
        """The buffers go with the old window."""
        buffers, counts = self._table["buffer"], self._table["starts"][:, -1]
        kept = {
            row: self._buffers.download(buffers.item(row), counts.item(row))
            for row in self._rows.values()
        }
        yield
        self._buffers = QuadBuffers()
        for row, quads in kept.items():
            buffers[row] = self._buffers.upload(quads)
