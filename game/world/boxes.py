"""Boxes of blocks, and how they fall across chunks."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from game.space import CHUNK, EDGE, HEIGHT, Blocks, Cell, ChunkKey, chunk_of

Window = tuple[slice, slice, slice]


class Box(NamedTuple):
    """The cells from `start` up to, and not including, `stop`."""

    start: Cell
    stop: Cell

    @classmethod
    def of_cell(cls, cell: Cell) -> Self:
        return cls(cell, (cell[0] + 1, cell[1] + 1, cell[2] + 1))

    @classmethod
    def of_chunk(cls, key: ChunkKey) -> Self:
        x, z = key[0] * CHUNK, key[1] * CHUNK
        return cls((x, 0, z), (x + CHUNK, HEIGHT, z + CHUNK))

    @classmethod
    def between(cls, corner: Cell, opposite: Cell) -> Self:
        """Both cells are included."""
        return cls.of_cell(corner).joined(cls.of_cell(opposite))

    def joined(self, other: "Box") -> Self:
        """The smallest box that holds both."""
        x0, y0, z0 = map(min, self.start, other.start)
        x1, y1, z1 = map(max, self.stop, other.stop)
        return type(self)((x0, y0, z0), (x1, y1, z1))

    def within(self, other: "Box") -> Self:
        """What the two share. It may be empty."""
        x0, y0, z0 = map(max, self.start, other.start)
        x1, y1, z1 = map(min, self.stop, other.stop)
        return type(self)((x0, y0, z0), (max(x0, x1), max(y0, y1), max(z0, z1)))

    def grown(self, margin: int) -> Self:
        (x0, y0, z0), (x1, y1, z1) = self
        start = (x0 - margin, y0 - margin, z0 - margin)
        return type(self)(start, (x1 + margin, y1 + margin, z1 + margin))

    def index_in(self, outer: "Box") -> Window:
        """Where it lies in an array [x, y, z] of `outer`."""
        x, y, z = (
            slice(low - at, high - at)
            for low, high, at in zip(self.start, self.stop, outer.start, strict=True)
        )
        return x, y, z

    @property
    def shape(self) -> Cell:
        (x0, y0, z0), (x1, y1, z1) = self
        return x1 - x0, y1 - y0, z1 - z0

    def changes(self, before: Blocks, after: Blocks) -> Self | None:
        """The smallest part in which two arrays [x, y, z] of the box differ."""
        different = np.argwhere(before != after)
        if len(different) == 0:
            return None
        low, high = different.min(axis=0) + self.start, different.max(axis=0) + self.start
        return self.between(tuple(low.tolist()), tuple(high.tolist()))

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


WORLD = Box((-EDGE, 0, -EDGE), (EDGE, HEIGHT, EDGE))


def _overlap(start: int, stop: int, chunk_start: int) -> tuple[slice, slice]:
    low, high = max(start, chunk_start), min(stop, chunk_start + CHUNK)
    return slice(low - chunk_start, high - chunk_start), slice(low - start, high - start)
