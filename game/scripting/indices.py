"""Reads what a program gives `World`: coordinates, slices and blocks."""

import operator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.blocks.registry import Registry
from game.errors import InvalidValueError, OutsideWorldError
from game.space import EDGE, HEIGHT, Blocks, Cell, in_world
from game.world.boxes import Box

MOST_BLOCKS, MOST_CHUNKS = 2**28, 2**16
_BOUNDS = {"x": (-EDGE, EDGE), "y": (0, HEIGHT), "z": (-EDGE, EDGE)}

Span: TypeAlias = int | slice
Index: TypeAlias = tuple[Span, Span, Span]
Mask: TypeAlias = NDArray[np.bool_]


def _whole(coordinate: Any) -> int:
    try:
        return operator.index(coordinate)
    except TypeError:
        message = f"A coordinate is a whole number, not {coordinate!r}. Use math.floor."
        raise InvalidValueError(message) from None


def _span(axis: str, index: Span) -> tuple[int, int]:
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
    if not (low <= start <= high and low <= stop <= high):
        raise OutsideWorldError(f"{axis} must lie between {low:,} and {high - 1:,}.")
    return start, max(start, stop)


def box_of(index: Index) -> Box:
    if not isinstance(index, tuple) or len(index) != 3:
        raise TypeError("Index a world with three numbers or slices: world[x, y, z].")
    (x0, x1), (y0, y1), (z0, z1) = map(_span, "xyz", index)
    box = Box((x0, y0, z0), (x1, y1, z1))
    box.check_size("A slice", MOST_BLOCKS, MOST_CHUNKS)
    return box


def single_cell(index: Any) -> Cell | None:
    """None for anything but one cell of the world. It is all that a single block has to pass."""
    try:
        x, y, z = map(operator.index, index)
    except (TypeError, ValueError):
        return None
    return (x, y, z) if in_world(x, y, z) else None


def sliced_shape(index: Index, box: Box) -> tuple[int, ...]:
    """As in numpy, an axis that is given as a number drops out."""
    return tuple(n for n, part in zip(box.shape, index, strict=True) if isinstance(part, slice))


def spread(values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    try:
        return np.broadcast_to(values, shape)
    except ValueError as error:
        message = f"An array of shape {values.shape} does not fit a slice of shape {shape}."
        raise InvalidValueError(message) from error


def mask_of(mask: ArrayLike, shape: tuple[int, ...]) -> Mask:
    if (given := np.asarray(mask)).dtype != np.bool_:
        raise InvalidValueError(f"A mask is an array of True and False, not of {given.dtype}.")
    return spread(given, shape)


def ids_of(blocks: str | ArrayLike, registry: Registry) -> Blocks:
    """From a name or an id, or an array of either."""
    given = np.asarray(blocks)
    if given.dtype.kind == "U":
        names, places = np.unique(given, return_inverse=True)
        return np.array([registry.id_of(str(name)) for name in names], np.uint16)[places]
    if given.size and given.dtype.kind not in "iu":
        raise InvalidValueError("Blocks are given as names, or as whole-number ids.")
    if given.size and not 0 <= given.min() <= given.max() < len(registry.names):
        raise InvalidValueError(f"Block ids lie between 0 and {len(registry.names) - 1}.")
    return given.astype(np.uint16, copy=False)
