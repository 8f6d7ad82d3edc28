"""Dungeons by binary space partitioning."""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Rectangle(NamedTuple):
    x: int
    z: int
    width: int
    depth: int

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(self.x, self.x + self.width), slice(self.z, self.z + self.depth)

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.z + self.depth // 2


class Dungeon(NamedTuple):
    # [x, z]: True in rooms and corridors.
    floor: NDArray[np.bool_]
    rooms: list[Rectangle]


def _between(dice: random.Random, low: int, high: int) -> int:
    # Python promises the same stream in every version only for random().
    return low + int(dice.random() * (high - low + 1))


def _cut(dice: random.Random, least: int, length: int) -> int:
    """Near the middle, or some rooms would be halls and others cupboards."""
    least = max(least, int(0.35 * length))
    return _between(dice, least, length - least)


def _halves(area: Rectangle, least: int, dice: random.Random) -> tuple[Rectangle, Rectangle] | None:
    """Splits at a random place, more likely across the longer side, if both halves have room."""
    x, z, width, depth = area
    spare_x, spare_z = max(0, width - 2 * least + 1), max(0, depth - 2 * least + 1)
    if not spare_x + spare_z:
        return None
    if dice.random() * (spare_x + spare_z) < spare_x:
        cut = _cut(dice, least, width)
        return Rectangle(x, z, cut, depth), Rectangle(x + cut, z, width - cut, depth)
    cut = _cut(dice, least, depth)
    return Rectangle(x, z, width, cut), Rectangle(x, z + cut, width, depth - cut)


def _room_in(leaf: Rectangle, smallest: int, dice: random.Random) -> Rectangle:
    """With a wall on every side."""
    width, depth = (_between(dice, max(smallest, side // 2), side - 2) for side in leaf[2:])
    x = leaf.x + _between(dice, 1, leaf.width - width - 1)
    return Rectangle(x, leaf.z + _between(dice, 1, leaf.depth - depth - 1), width, depth)


def _nearest(rooms: list[Rectangle], to: tuple[int, int]) -> tuple[int, int]:
    centres = (room.centre for room in rooms)
    return min(centres, key=lambda at: abs(at[0] - to[0]) + abs(at[1] - to[1]))


def bsp_dungeon(
    width: int, depth: int, seed: int, splits: int = 4, smallest_room: int = 5
) -> Dungeon:
    """No two rooms overlap or touch, and every room can be reached."""
    if min(width, depth) < smallest_room + 2:
        raise ValueError("The dungeon is too small for one room and its walls.")
    dice, floor = random.Random(seed % 2**64), np.zeros((width, depth), np.bool_)

    def build(area: Rectangle, splits_left: int) -> list[Rectangle]:
        halves = _halves(area, smallest_room + 2, dice) if splits_left else None
        if halves is None:
            room = _room_in(area, smallest_room, dice)
            floor[room.cells] = True
            return [room]
        one, other = (build(half, splits_left - 1) for half in halves)
        x0, z0 = _nearest(one, halves[1].centre)
        x1, z1 = _nearest(other, (x0, z0))
        floor[min(x0, x1) : max(x0, x1) + 1, z0] = True
        floor[x1, min(z0, z1) : max(z0, z1) + 1] = True
        return one + other

    return Dungeon(floor, build(Rectangle(0, 0, width, depth), splits))
