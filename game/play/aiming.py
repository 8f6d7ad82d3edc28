"""Which block the crosshair is on."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.space import Cell, Point

REACH = 5.0


class Hit(NamedTuple):
    cell: Cell
    # The cell that the ray came from, and the axis (0, 1, 2) along which it did.
    before: Cell
    axis: int


def cast_ray(stops: Callable[[Cell], bool], start: Point, direction: Point) -> Hit | None:
    """The first cell within REACH that `stops` the ray. `direction` is a unit vector."""
    cell = [math.floor(part) for part in start]

    def distance_to_exit(axis: int) -> float:
        # sin(180°) is not quite 0, and must not tip a ray along a face into the next cell.
        if abs(direction[axis]) < 1e-9:
            return math.inf
        return (cell[axis] + (direction[axis] > 0) - start[axis]) / direction[axis]

    while True:
        distance, axis = min((distance_to_exit(axis), axis) for axis in range(3))
        if distance > REACH:
            return None
        before = (cell[0], cell[1], cell[2])
        cell[axis] += 1 if direction[axis] > 0 else -1
        if stops(entered := (cell[0], cell[1], cell[2])):
            return Hit(entered, before, axis)
