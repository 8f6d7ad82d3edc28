"""Caves by cellular automata."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel
from game.noise.hashes import chance
from game.terrain.grids.maze import STEPS

Grid = NDArray[np.bool_]


@kernel
def scatter(salt: int, share: float, grid: Grid) -> None:
    """Sets that share of grid[x, z], at random."""
    for x in range(grid.shape[0]):
        for z in range(grid.shape[1]):
            grid[x, z] = chance(salt, x, 0, z) < share


def neighbours(grid: Grid, outside: bool) -> NDArray[np.uint8]:
    """How many of each cell's eight neighbours are set."""
    padded = np.pad(grid, 1, constant_values=outside).view(np.uint8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.uint8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - grid
    return counts


def smooth(walls: Grid, balance: int = 4) -> Grid:
    """One step, for all cells at once. More than `balance` walls around a cell make it a wall, and
    fewer make it floor. Beyond the edge is wall.
    """
    around = neighbours(walls, outside=True)
    return np.where(around == balance, walls, around > balance)


@kernel
def _dig_between_pockets(
    floor: Grid, came_from: NDArray[np.int32], queue: NDArray[np.int32]
) -> None:
    """Digs from each pocket of `floor` to the nearest floor that is already joined.

    A breadth-first search, in which walking on floor is free. `came_from` starts as -1, and
    `queue` is a ring with room for every cell. Cells are numbered x · depth + z.
    """
    width, depth = floor.shape
    first = 0
    while first < floor.size and not floor[first // depth, first % depth]:
        first += 1
    if first == floor.size:
        return
    queue[0], came_from[first] = first, first
    head, waiting = 0, 1
    while waiting:
        cell = queue[head]
        head, waiting = (head + 1) % len(queue), waiting - 1
        for step in range(4):
            x, z = cell // depth + STEPS[step, 0], cell % depth + STEPS[step, 1]
            if not (0 <= x < width and 0 <= z < depth) or came_from[x * depth + z] >= 0:
                continue
            came_from[x * depth + z] = cell
            if floor[x, z]:
                back = cell
                while not floor[back // depth, back % depth]:
                    floor[back // depth, back % depth] = True
                    back = came_from[back]
                head = (head - 1) % len(queue)
                queue[head] = x * depth + z
            else:
                queue[(head + waiting) % len(queue)] = x * depth + z
            waiting += 1


def join_pockets(floor: Grid) -> Grid:
    """`floor` with short tunnels dug, so that all of it is connected."""
    joined = np.array(floor, np.bool_, order="C")
    _dig_between_pockets(joined, np.full(floor.size, -1, np.int32), np.empty(floor.size, np.int32))
    return joined


def cellular_caves(
    width: int, depth: int, seed: int, wall_share: float = 0.5, steps: int = 5, balance: int = 4
) -> Grid:
    """True for floor, all of which is connected."""
    walls = np.empty((width, depth), np.bool_)
    scatter(int(seed), float(wall_share), walls)
    for _ in range(steps):
        walls = smooth(walls, balance)
    return join_pockets(~walls)
