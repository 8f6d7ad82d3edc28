"""Boxes of blocks, and how they fall across chunks."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np

from game.errors import InvalidValueError
from game.space import CHUNK, EDGE, HEIGHT, Blocks, Cell, ChunkKey, chunk_of

Window = tuple[slice, slice, slice]


def told_size(shape: tuple[int, ...]) -> str:
    return "×".join(f"{side:,}" for side in shape)


class Box(NamedTuple):
    """The cells from `start` up to, and not including, `stop`."""

    start: Cell
    stop: Cell

    @classmethod
    def of_cell(cls, cell: Cell) -> Self:
        return cls(cell, (cell[0] + 1, cell[1] + 1, cell[2] + 1))

    @classmethod
    def at(cls, corner: Cell, shape: tuple[int, ...]) -> Self:
        return cls(corner, (corner[0] + shape[0], corner[1] + shape[1], corner[2] + shape[2]))

    @classmethod
    def of_chunk(cls, key: ChunkKey) -> Self:
        x, z = key[0] * CHUNK, key[1] * CHUNK
        return cls((x, 0, z), (x + CHUNK, HEIGHT, z + CHUNK))

    @classmethod
    def between(cls, corner: Cell, opposite: Cell) -> Self:
        """Both cells are included."""
        return cls.of_cell(corner).joined(cls.of_cell(opposite))

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> Self:
        starts, stops = zip(*boxes, strict=True)
        x0, y0, z0 = map(min, zip(*starts, strict=True))
        x1, y1, z1 = map(max, zip(*stops, strict=True))
        return cls((x0, y0, z0), (x1, y1, z1))

    def joined(self, other: "Box") -> Self:
        return self.around((self, other))

    def within(self, other: "Box") -> Self:
        """What the two share. It may be empty."""
        x0, y0, z0 = map(max, self.start, other.start)
        x1, y1, z1 = map(min, self.stop, other.stop)
        return type(self)((x0, y0, z0), (max(x0, x1), max(y0, y1), max(z0, z1)))

    def moved_into(self, outer: "Box") -> Self:
        """By as little as it takes."""
        ends = zip(self.start, self.shape, *outer, strict=True)
        x, y, z = (max(low, min(at, high - side)) for at, side, low, high in ends)
        return self.at((x, y, z), self.shape)

    def grown(self, margin: int) -> Self:
        (x0, y0, z0), (x1, y1, z1) = self
        start = (x0 - margin, y0 - margin, z0 - margin)
        return type(self)(start, (x1 + margin, y1 + margin, z1 + margin))

    def index_in(self, outer: "Box") -> Window:
        """Where it lies in an array [x, y, z] of `outer`."""
        (x0, y0, z0), (x1, y1, z1), (x, y, z) = *self, outer.start
        return slice(x0 - x, x1 - x), slice(y0 - y, y1 - y), slice(z0 - z, z1 - z)

    @property
    def shape(self) -> Cell:
        (x0, y0, z0), (x1, y1, z1) = self
        return x1 - x0, y1 - y0, z1 - z0

    @property
    def volume(self) -> int:
        return math.prod(self.shape)

    @property
    def footprint(self) -> int:
        """In chunks, if it began at the corner of one."""
        width, _, depth = (-(-side // CHUNK) for side in self.shape)
        return width * depth

    def check_size(self, what: str, most_blocks: int, most_chunks: int) -> None:
        if self.volume > most_blocks or self.footprint > most_chunks:
            limit = f"{most_blocks:,} blocks in {most_chunks:,} chunks"
            raise InvalidValueError(f"{what} holds at most {limit}, not {told_size(self.shape)}.")

    def changes(self, before: Blocks, after: Blocks) -> Self | None:
        """The smallest part in which two arrays [x, y, z] of the box differ."""
        different = before != after
        if not different.any():
            return None
        floor_plan = different.any(axis=1)
        x, y, z = floor_plan.any(axis=1), different.any(axis=(0, 2)), floor_plan.any(axis=0)
        ends = np.array([np.flatnonzero(along)[[0, -1]] for along in (x, y, z)]).T + self.start
        return self.between(*map(tuple, ends.tolist()))

    def chunks(self, margin: int = 0) -> list[ChunkKey]:
        """The chunks that the box reaches into when it is grown by `margin` blocks."""
        if 0 in self.shape:
            return []
        west, north = chunk_of(self.start[0] - margin, self.start[2] - margin)
        east, south = chunk_of(self.stop[0] - 1 + margin, self.stop[2] - 1 + margin)
        return [(x, z) for x in range(west, east + 1) for z in range(north, south + 1)]

    def parts(self) -> Iterator[tuple[ChunkKey, "Box"]]:
        """Each chunk, with the cells that it shares with the box."""
        (x0, y0, z0), (x1, y1, z1) = self
        for key in self.chunks():
            x, z = key[0] * CHUNK, key[1] * CHUNK
            yield (
                key,
                Box((max(x0, x), y0, max(z0, z)), (min(x1, x + CHUNK), y1, min(z1, z + CHUNK))),
            )

    def view_of(self, chunk: Blocks) -> Blocks:
        """Its cells [x, y, z] in the one chunk that holds them all."""
        (x0, y0, z0), (x1, y1, z1) = self
        x, z = x0 % CHUNK, z0 % CHUNK
        return chunk[x : x + x1 - x0, z : z + z1 - z0, y0:y1].swapaxes(1, 2)


WORLD = Box((-EDGE, 0, -EDGE), (EDGE, HEIGHT, EDGE))
