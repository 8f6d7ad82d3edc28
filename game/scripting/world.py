"""`World`: create, read, edit and save a world from Python."""

import math
import operator
import os
from pathlib import Path
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from game.errors import InvalidValueError, OutsideWorldError, SaveError
from game.space import CHUNK, EDGE, HEIGHT, Blocks, Cell, chunk_of
from game.terrain.recipes import DEFAULT_RECIPE
from game.world.boxes import Box
from game.world.open_world import OpenWorld

MAX_SLICE_BLOCKS = 2**28
MAX_SLICE_CHUNKS = 2**16
_BOUNDS = {"x": (-EDGE, EDGE), "y": (0, HEIGHT), "z": (-EDGE, EDGE)}

Index: TypeAlias = tuple[int | slice, int | slice, int | slice]
StrPath: TypeAlias = str | os.PathLike[str]


def _whole(coordinate: Any) -> int:
    try:
        return operator.index(coordinate)
    except TypeError:
        message = f"A coordinate is a whole number, not {coordinate!r}. Use math.floor."
        raise InvalidValueError(message) from None


def _span(axis: str, index: int | slice) -> tuple[int, int]:
    low, high = _BOUNDS[axis]
    if not isinstance(index, slice):
        start = _whole(index)
        stop = start + 1
    elif index.step not in (None, 1):
        raise InvalidValueError("A slice of the world cannot have a step.")
    elif axis != "y" and None in (index.start, index.stop):
        raise InvalidValueError(f"The world is endless, so a slice along {axis} needs both ends.")
    else:
        start = low if index.start is None else _whole(index.start)
        stop = high if index.stop is None else _whole(index.stop)
    if start < low or stop > high:
        raise OutsideWorldError(f"{axis} must lie between {low:,} and {high - 1:,}.")
    return start, max(start, stop)


def _box(index: Index) -> Box:
    if not isinstance(index, tuple) or len(index) != 3:
        raise TypeError("Index a world with three numbers or slices: world[x, y, z].")
    (x0, x1), (y0, y1), (z0, z1) = map(_span, "xyz", index)
    box = Box((x0, y0, z0), (x1, y1, z1))
    chunks = math.ceil((x1 - x0) / CHUNK) * math.ceil((z1 - z0) / CHUNK)
    if math.prod(box.shape) > MAX_SLICE_BLOCKS or chunks > MAX_SLICE_CHUNKS:
        raise InvalidValueError(
            f"A slice holds at most {MAX_SLICE_BLOCKS:,} blocks in {MAX_SLICE_CHUNKS:,} chunks."
        )
    return box


def _sliced_shape(index: Index, box: Box) -> list[int]:
    """As in numpy, an axis that is given as a number drops out."""
    return [size for size, part in zip(box.shape, index, strict=True) if isinstance(part, slice)]


class World:
    """A world of blocks. x runs east, y up and z south; negative numbers are coordinates.

    Use it in a `with` block, which saves on the way out, or call `close()`.
    """

    def __init__(self, opened: OpenWorld) -> None:
        """Use `World.create` or `World.open`."""
        self._opened: OpenWorld | None = opened
        self.seed: int = opened.seed
        self.spawn: Cell = opened.spawn
        self.block_names: tuple[str, ...] = opened.registry.names

    @classmethod
    def create(
        cls,
        path: StrPath | None = None,
        seed: int | str | None = None,
        recipe: StrPath = DEFAULT_RECIPE,
    ) -> Self:
        """A new world in the file `path`, which must not exist, or in memory if that is None."""
        file = None if path is None else Path(path)
        return cls(OpenWorld.create(file, seed, recipe))

    @classmethod
    def open(cls, path: StrPath) -> Self:
        return cls(OpenWorld.open(Path(path)))

    @property
    def _world(self) -> OpenWorld:
        if self._opened is None:
            raise SaveError("The world is closed.")
        return self._opened

    def height(self, x: int, z: int) -> int:
        """The y of the highest solid block, or -1 if the column has none."""
        solid = self._world.registry.properties["solid"][self[x, :, z]]
        return int(np.flatnonzero(solid).max(initial=-1))

    def biome(self, x: int, z: int) -> str:
        return self._world.generator.biome(_span("x", x)[0], _span("z", z)[0])

    @overload
    def __getitem__(self, index: Cell) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: Index) -> Blocks: ...
    def __getitem__(self, index: Index) -> str | Blocks:
        """A block's name, or for slices a copy of the ids as uint16 [x, y, z]."""
        box = _box(index)
        if shape := _sliced_shape(index, box):
            return self._world.read(box).reshape(shape)
        x, y, z = box.start
        return self.block_names[
            self._world.chunks.get(chunk_of(x, z)).item(x % CHUNK, z % CHUNK, y)
        ]

    def __setitem__(self, index: Index, blocks: str | ArrayLike) -> None:
        """Sets a block or a slice to a block's name, an id, or an array of ids."""
        box = _box(index)
        if len(keys := box.chunks()) > 1:
            # So that a damaged chunk stops the edit before any of it is made.
            for key in self._world.edited_between(keys[0], keys[-1]):
                self._world.chunks.get(key)
        if isinstance(blocks, str):
            self._world.write(box, self._world.registry.id_of(blocks))
            return
        ids = np.asarray(blocks)
        if ids.dtype.kind not in "iu":
            raise InvalidValueError("Blocks are given as one name, or as whole-number ids.")
        if ids.size and not 0 <= ids.min() <= ids.max() < len(self.block_names):
            raise InvalidValueError(f"Block ids lie between 0 and {len(self.block_names) - 1}.")
        shape = _sliced_shape(index, box)
        try:
            ids = np.broadcast_to(ids.astype(np.uint16, copy=False), shape)
        except ValueError as error:
            message = f"An array of shape {ids.shape} does not fit a slice of shape {tuple(shape)}."
            raise InvalidValueError(message) from error
        self._world.write(box, ids.reshape(box.shape))

    def save(self) -> None:
        """Saves every edit. It is on the disk when this returns."""
        self._world.save_later().result()

    def close(self) -> None:
        """Saves, and lets go of the file. If saving fails, the world stays open."""
        if self._opened is not None:
            self.save()
            self._opened.close()
            self._opened = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()
