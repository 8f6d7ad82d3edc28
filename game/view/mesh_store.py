"""Meshes on the graphics card."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from game.meshing.vertices import Patch, Quads
from game.sight.table import MeshTable
from game.view.gl import QuadBuffers
from game.view.window import Window


class MeshStore:
    def __init__(self, window: Window) -> None:
        self.buffers, self.table = QuadBuffers(), MeshTable()
        self._window = window
        window.around_reopening.append(self._kept_in_memory)

    def put(self, key: Hashable, patch: Patch) -> None:
        self.remove(key)
        self.table.add(key, patch, self.buffers.upload(patch.mesh.quads))

    def reorder_see_through(self, key: Hashable, quads: Quads) -> None:
        table, row = self.table, self.table.rows[key]
        self.buffers.rewrite(table.buffers.item(row), table.starts.item(row, 0, -2), quads)

    def remove(self, key: Hashable) -> None:
        if key in self.table.rows:
            self.buffers.delete(self.table.remove(key))

    def clear(self) -> None:
        for key in list(self.table.rows):
            self.remove(key)

    def close(self) -> None:
        self.clear()
        self.buffers.close()
        self._window.around_reopening.remove(self._kept_in_memory)

    @contextmanager
    def _kept_in_memory(self) -> Iterator[None]:
        """The buffers go with the old window."""
        names = self.table.buffers
        kept = {
            row: self.buffers.download(names.item(row), len(extents))
            for row, extents in self.table.extents.items()
        }
        yield
        self.buffers = QuadBuffers()
        for row, quads in kept.items():
            names[row] = self.buffers.upload(quads)
