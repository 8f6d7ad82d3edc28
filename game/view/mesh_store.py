"""Meshes on the graphics card, and what is known of each."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from game.meshing.sight import INDEX_SHAPE, MESH
from game.meshing.vertices import Patch, Quads
from game.space import CHUNK
from game.view.gl import QuadBuffers
from game.view.window import Window

_ROWS_AT_FIRST = 4096


class MeshStore:
    def __init__(self, window: Window) -> None:
        self.quad_count = 0
        self.buffers = QuadBuffers()
        # A row for each mesh, and room for `lowest_seen` to find them by their place.
        self.table, self.index = np.zeros(0, MESH), np.zeros(INDEX_SHAPE, np.int32)
        self.extents: dict[int, NDArray[np.void]] = {}
        self._window = window
        self._rows: dict[Hashable, int] = {}
        self._free: list[int] = []
        self._grow()
        window.around_reopening.append(self._kept_in_memory)

    def put(self, key: Hashable, patch: Patch) -> None:
        corner, side, mesh = patch
        self.remove(key)
        if not self._free:
            self._grow()
        row = self._rows[key] = self._free.pop()
        self.table[row] = (
            (side // CHUNK).bit_length() - 1,
            corner,
            (mesh.bottom, mesh.top),
            self.buffers.upload(mesh.quads),
            mesh.light is not None,
            False,
            mesh.starts,
            mesh.solids,
        )
        self.extents[row] = mesh.extents
        self.quad_count += len(mesh.quads)

    def reorder_see_through(self, key: Hashable, quads: Quads) -> None:
        row = self._rows[key]
        self.buffers.rewrite(self.names.item(row), self.starts.item(row, -2), quads)

    def remove(self, key: Hashable) -> None:
        if (row := self._rows.pop(key, None)) is not None:
            self.buffers.delete(self.names.item(row))
            self.quad_count -= len(self.extents.pop(row))
            self.levels[row] = -1
            self._free.append(row)

    def clear(self) -> None:
        for key in list(self._rows):
            self.remove(key)

    def close(self) -> None:
        self.clear()
        self.buffers.close()
        self._window.around_reopening.remove(self._kept_in_memory)

    def _grow(self) -> None:
        more = np.zeros(len(self.table) or _ROWS_AT_FIRST, MESH)
        more["level"] = -1
        self._free += reversed(range(len(self.table), len(self.table) + len(more)))
        self.table = np.concatenate([self.table, more])
        self.levels, self.names, self.starts = (
            self.table[name] for name in ("level", "buffer", "starts")
        )

    @contextmanager
    def _kept_in_memory(self) -> Iterator[None]:
        """The buffers go with the old window."""
        kept = {
            row: self.buffers.download(self.names.item(row), self.starts.item(row, -1))
            for row in self._rows.values()
        }
        yield
        self.buffers = QuadBuffers()
        for row, quads in kept.items():
            self.names[row] = self.buffers.upload(quads)
