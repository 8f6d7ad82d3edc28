"""Meshes on the graphics card, and the choice of what a frame draws of them."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.meshing.sight import INDEX_SHAPE, MESH, lowest_seen
from game.meshing.vertices import BAND_HEIGHT, BANDS, GROUPS, Patch, Quads
from game.space import CHUNK, HEIGHT, Point
from game.view.frustum import Frustum
from game.view.gl import QuadBuffers
from game.view.window import Window

# Plants sway out of their chunk.
_MARGIN = 0.2
_GROUP_STARTS = np.arange(GROUPS) * BANDS
_ROWS_AT_FIRST = 4096


class InView(NamedTuple):
    """Meshes that can be seen, the nearest first. Places are measured from the eye."""

    rows: NDArray[np.intp]
    levels: NDArray[np.int64]
    detailed: NDArray[np.bool_]
    # The corners of what is seen of each, and the way to its nearest point.
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    gaps: NDArray[np.float64]
    # The band that holds its lowest quads that can be seen.
    bands: NDArray[np.int64]

    def only(self, which: NDArray[Any]) -> "InView":
        return InView(*(part[which] for part in self))


class MeshStore:
    def __init__(self, window: Window) -> None:
        self.quad_count = 0
        self._window, self._buffers = window, QuadBuffers()
        self._index = np.zeros(INDEX_SHAPE, np.int32)
        self._rows: dict[Hashable, int] = {}
        self._free: list[int] = []
        self._table = np.zeros(0, MESH)
        self._grow()
        window.around_reopening.append(self._kept_in_memory)

    def put(self, key: Hashable, patch: Patch) -> None:
        corner, side, mesh = patch
        self.remove(key)
        if not self._free:
            self._grow()
        row = self._rows[key] = self._free.pop()
        self._table[row] = (
            (side // CHUNK).bit_length() - 1,
            corner,
            (mesh.bottom, mesh.top),
            self._buffers.upload(mesh.quads),
            mesh.light is not None,
            False,
            mesh.starts,
            mesh.solids,
        )
        self.quad_count += len(mesh.quads)

    def reorder_see_through(self, key: Hashable, quads: Quads) -> None:
        row = self._rows[key]
        self._buffers.rewrite(self._names.item(row), self._starts.item(row, -2), quads)

    def remove(self, key: Hashable) -> None:
        if (row := self._rows.pop(key, None)) is not None:
            self._buffers.delete(self._names.item(row))
            self.quad_count -= self._starts.item(row, -1)
            self._levels[row] = -1
            self._free.append(row)

    def clear(self) -> None:
        for key in list(self._rows):
            self.remove(key)

    def close(self) -> None:
        self.clear()
        self._buffers.close()
        self._window.around_reopening.remove(self._kept_in_memory)

    def in_view(self, frustum: Frustum, from_outside: bool) -> InView:
        """`from_outside`, the meshes need not form a quadtree, and none counts as hidden."""
        table, eye = self._table, frustum.eye
        lowest = np.where((self._levels >= 0) & from_outside, 0, np.inf)
        if not from_outside:
            view = (tuple(map(float, eye)), float(frustum.reach))
            lowest_seen(table, self._index, view, frustum.fans(), lowest)  # type: ignore[arg-type]
        rows = np.flatnonzero(lowest <= table["heights"][:, 1])
        (x, z), (bottom, top), levels = (
            table["corner"][rows].T,
            table["heights"][rows].T,
            self._levels[rows],
        )
        bottom, side = np.maximum(bottom, lowest[rows] - 1), CHUNK << levels
        low, high = np.stack([x, bottom, z], 1) - eye, np.stack([x + side, top, z + side], 1) - eye
        gaps = np.maximum(np.maximum(low, -high), 0)
        bands = (np.minimum(bottom, HEIGHT - 1) // BAND_HEIGHT).astype(int)
        meshes = InView(rows, levels, table["detailed"][rows], low, high, gaps, bands)
        seen = np.flatnonzero(frustum.sees(low - _MARGIN, high + _MARGIN))
        # A square can only be in front of one that is more steps away.
        return meshes.only(seen[(gaps[seen, 0] + gaps[seen, 2]).argsort()])

    def draw_solid(
        self, meshes: InView, groups: slice, origin: Point, reaches: dict[int, float]
    ) -> None:
        """Only the sides that can face the eye, and some groups only within their `reaches`."""
        facing = np.ones((len(meshes.rows), GROUPS), np.bool_)
        facing[:, 0:6:2], facing[:, 1:6:2] = meshes.low < 0, meshes.high > 0
        for group, reach in reaches.items():
            facing[:, group] = (meshes.gaps**2).sum(axis=1) < reach**2
        rows, group_starts = meshes.rows[:, None], _GROUP_STARTS[groups]
        firsts = self._starts[rows, group_starts + meshes.bands[:, None]]
        counts = (self._starts[rows, group_starts + BANDS] - firsts) * facing[:, groups]
        self._draw(meshes.rows, origin, firsts, counts)

    def draw_see_through(self, meshes: InView, origin: Point) -> None:
        rows = meshes.rows[::-1]
        starts = self._starts[rows, -2:]
        self._draw(rows, origin, starts[:, :1], np.diff(starts))

    def _draw(
        self, rows: NDArray[np.intp], origin: Point, firsts: NDArray[Any], counts: NDArray[Any]
    ) -> None:
        if (has_quads := counts.any(axis=1)).any():
            rows = rows[has_quads]
            x, z = self._table["corner"][rows].T
            places = np.stack([x - origin[0], 1 << self._levels[rows], z - origin[2]], axis=1)
            self._buffers.draw(self._names[rows], places, firsts[has_quads], counts[has_quads])

    def _grow(self) -> None:
        more = np.zeros(len(self._table) or _ROWS_AT_FIRST, MESH)
        more["level"] = -1
        self._free += reversed(range(len(self._table), len(self._table) + len(more)))
        self._table = np.concatenate([self._table, more])
        self._levels, self._names, self._starts = (
            self._table[name] for name in ("level", "buffer", "starts")
        )

    @contextmanager
    def _kept_in_memory(self) -> Iterator[None]:
        """The buffers go with the old window."""
        kept = {
            row: self._buffers.download(self._names.item(row), self._starts.item(row, -1))
            for row in self._rows.values()
        }
        yield
        self._buffers = QuadBuffers()
        for row, quads in kept.items():
            self._names[row] = self._buffers.upload(quads)
