"""Edits of any size, each as a box and what to do to the cells in it."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import AIR
from game.space import Blocks
from game.world.boxes import WORLD, Box


class Brush(NamedTuple):
    box: Box
    # Is given one chunk's part of the box at a time, and changes its ids [x, y, z] in place.
    paint: Callable[[Box, Blocks], None]


def filling(box: Box, ids: int | Blocks, where: NDArray[np.bool_] | None = None) -> Brush:
    """`ids` is one id or an array [x, y, z], and so is `where`."""
    source = np.broadcast_to(np.asarray(ids, np.uint16), box.shape)

    def paint(part: Box, cells: Blocks) -> None:
        here = part.index_in(box)
        np.copyto(cells, source[here], where=True if where is None else where[here])

    return Brush(box, paint)


def replacing(box: Box, table: Blocks) -> Brush:
    """`table` holds what each id becomes."""
    return Brush(box, lambda part, cells: np.copyto(cells, table[cells]))


def walling(box: Box, block: int) -> Brush:
    """Walls, floor and ceiling, with air inside."""

    def paint(part: Box, cells: Blocks) -> None:
        cells[...] = block
        cells[part.within(box.grown(-1)).index_in(part)] = AIR

    return Brush(box, paint)


def hollowing(box: Box, read: Callable[[Box], Blocks], is_full: NDArray[np.bool_]) -> Brush:
    """Empties every cell that has full blocks of the box on all six sides.

    `read` must give the world as it was before the first cell changed.
    """

    def paint(part: Box, cells: Blocks) -> None:
        rimmed = part.grown(1)
        full, real = np.zeros(rimmed.shape, np.bool_), rimmed.within(box)
        full[real.index_in(rimmed)] = is_full[read(real)]
        sides = [np.roll(full, way, axis) for axis in range(3) for way in (-1, 1)]
        cells[np.logical_and.reduce(sides)[part.index_in(rimmed)]] = AIR

    return Brush(box, paint)


def rounding(box: Box, block: int, axes: Collection[int]) -> Brush:
    """The largest shape in the box that is round along `axes`: a sphere for all three."""

    def paint(part: Box, cells: Blocks) -> None:
        grid: Any = np.ogrid[part.index_in(box)]
        reach = sum(((2 * grid[axis] + 1) / box.shape[axis] - 1) ** 2 for axis in axes)
        np.copyto(cells, block, where=reach <= 1)

    return Brush(box.within(WORLD), paint)
