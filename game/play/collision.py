"""Boxes that slide against boxes."""

from collections.abc import Iterable
from typing import TypeAlias

# The lowest corner, then the highest: (x, y, z, x, y, z).
Bounds: TypeAlias = tuple[float, ...]
X, Y, Z = range(3)
# Boxes that overlap by less than this only touch. Rounding is 4e-9 at the world's edge.
TOUCHING = 1e-6


def shifted(box: Bounds, axis: int, distance: float) -> Bounds:
    moved = list(box)
    moved[axis] += distance
    moved[axis + 3] += distance
    return tuple(moved)


def _overlap_along(one: Bounds, other: Bounds, axis: int) -> bool:
    return one[axis] < other[axis + 3] - TOUCHING and other[axis] < one[axis + 3] - TOUCHING


def overlaps_any(box: Bounds, obstacles: Iterable[Bounds]) -> bool:
    return any(all(_overlap_along(box, other, axis) for axis in (X, Y, Z)) for other in obstacles)


def free_distance(box: Bounds, axis: int, distance: float, obstacles: Iterable[Bounds]) -> float:
    """How much of `distance` the box can move along `axis` before it hits something."""
    for other in obstacles:
        if _overlap_along(box, other, (axis + 1) % 3) and _overlap_along(
            box, other, (axis + 2) % 3
        ):
            if distance > 0 and box[axis + 3] <= other[axis] + TOUCHING:
                distance = max(0.0, min(distance, other[axis] - box[axis + 3]))
            elif distance < 0 and box[axis] >= other[axis + 3] - TOUCHING:
                distance = min(0.0, max(distance, other[axis + 3] - box[axis]))
    return distance


def slide(box: Bounds, moves: Iterable[tuple[int, float]], obstacles: list[Bounds]) -> list[float]:
    """Makes each (axis, distance) move in turn, as far as it can. Returns the total [x, y, z]."""
    total = [0.0, 0.0, 0.0]
    for axis, distance in moves:
        if distance:
            distance = free_distance(box, axis, distance, obstacles)
            box = shifted(box, axis, distance)
            total[axis] += distance
    return total
