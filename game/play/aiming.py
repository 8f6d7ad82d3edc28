"""Which block the crosshair is on."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from game.play.collision import Bounds
from game.space import Cell, Point

REACH = 5.0
# sin(180°) is not quite 0, and must not tip a ray along a face into the next cell.
_PARALLEL = 1e-9


class Hit(NamedTuple):
    cell: Cell
    # The face that the ray meets, and where.
    side: int
    point: Point


def cells_along(start: Point, direction: Point, reach: float = REACH) -> Iterator[Cell]:
    """Those within `reach`, in order. `direction` is a unit vector."""
    cell = [math.floor(part) for part in start]

    def distance_to_exit(axis: int) -> float:
        if abs(direction[axis]) < _PARALLEL:
            return math.inf
        return (cell[axis] + (direction[axis] > 0) - start[axis]) / direction[axis]

    distance, exits = 0.0, [distance_to_exit(axis) for axis in range(3)]
    while distance <= reach:
        yield cell[0], cell[1], cell[2]
        axis = exits.index(distance := min(exits))
        cell[axis] += 1 if direction[axis] > 0 else -1
        exits[axis] = distance_to_exit(axis)


def _entry(box: Bounds, start: Point, direction: Point, reach: float) -> tuple[float, int] | None:
    """How far along the ray it enters the box, and through which face."""
    entered, left = (-math.inf, 0), reach
    for axis, (at, pace) in enumerate(zip(start, direction, strict=True)):
        if abs(pace) >= _PARALLEL:
            near, far = sorted(((box[axis] - at) / pace, (box[axis + 3] - at) / pace))
            entered, left = max(entered, (near, 2 * axis + (pace > 0))), min(left, far)
        elif not box[axis] <= at <= box[axis + 3]:
            return None
    return entered if 0 <= entered[0] <= left else None


def cast_ray(
    boxes_in: Callable[[Cell], Iterable[Bounds]],
    start: Point,
    direction: Point,
    reach: float = REACH,
) -> Hit | None:
    for cell in cells_along(start, direction, reach):
        entries = [
            entry for box in boxes_in(cell) if (entry := _entry(box, start, direction, reach))
        ]
        if entries:
            distance, side = min(entries)
            x, y, z = (at + distance * pace for at, pace in zip(start, direction, strict=True))
            return Hit(cell, side, (x, y, z))
    return None
