"""Boxes of blocks, and how they fall across chunks."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from game.space import CHUNK, Cell, ChunkKey, chunk_of

Window = tuple[slice, slice, slice]


class Box(NamedTuple):
    """The cells from `start` up to, and not including, `stop`."""

    start: Cell
    stop: Cell

    @classmethod
    def of_cell(cls, cell: Cell) -> Self:
        return cls(cell, (cell[0] + 1, cell[1] + 1, cell[2] + 1))

    @property
    def shape(self) -> Cell:
        (x0, y0, z0), (x1, y1, z1) = self
        return x1 - x0, y1 - y0, z1 - z0

    def chunks(self, margin: int = 0) -> list[ChunkKey]:
        """The chunks that the box reaches into when it is grown by `margin` blocks."""
        if 0 in self.shape:
            return []
        west, north = chunk_of(self.start[0] - margin, self.start[2] - margin)
        east, south = chunk_of(self.stop[0] - 1 + margin, self.stop[2] - 1 + margin)
        return [(x, z) for x in range(west, east + 1) for z in range(north, south + 1)]

    def parts(self) -> Iterator[tuple[ChunkKey, Window, Window]]:
        """Each chunk, with the shared cells as an index into it and into the box, as [x, z, y]."""
        (x0, y0, z0), (x1, y1, z1) = self
        for key in self.chunks():
            x_in_chunk, x_in_box = _overlap(x0, x1, key[0] * CHUNK)
            z_in_chunk, z_in_box = _overlap(z0, z1, key[1] * CHUNK)
            yield key, (x_in_chunk, z_in_chunk, slice(y0, y1)), (x_in_box, z_in_box, slice(None))


def _overlap(start: int, stop: int, chunk_start: int) -> tuple[slice, slice]:
    low, high = max(start, chunk_start), min(stop, chunk_start + CHUNK)
    return slice(low - chunk_start, high - chunk_start), slice(low - start, high - start)
