"""Mazes by recursive backtracking."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel
from game.noise.hashes import pick

STEPS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)], dtype=np.int64)


@kernel
def _backtrack(salt: int, floor: NDArray[np.bool_], stack: NDArray[np.int32]) -> None:
    """Opens floor[x, z], which starts as all wall. `stack` has room for every cell."""
    stack[0, 0] = stack[0, 1] = 2 * pick(salt, 0, 0, 0, min(floor.shape) // 2) + 1
    floor[stack[0, 0], stack[0, 1]] = True
    depth, moves = 0, 0
    while depth >= 0:
        x, z, moves = int(stack[depth, 0]), int(stack[depth, 1]), moves + 1
        chosen, unvisited = -1, 0
        for step in range(4):
            next_x, next_z = x + 2 * STEPS[step, 0], z + 2 * STEPS[step, 1]
            inside = 0 < next_x < floor.shape[0] and 0 < next_z < floor.shape[1]
            if inside and not floor[next_x, next_z]:
                unvisited += 1
                if pick(salt, moves, step, 0, unvisited) == 0:  # leaves each equally likely
                    chosen = step
        if chosen < 0:
            depth -= 1
            continue
        dx, dz = STEPS[chosen, 0], STEPS[chosen, 1]
        floor[x + dx, z + dz] = floor[x + 2 * dx, z + 2 * dz] = True
        depth += 1
        stack[depth, 0], stack[depth, 1] = x + 2 * dx, z + 2 * dz


def maze(width: int, depth: int, seed: int) -> NDArray[np.bool_]:
    """A grid of (2·width + 1) × (2·depth + 1), True for floor. Cells lie at odd indices.

    Exactly one path joins any two cells.
    """
    if min(width, depth) < 1:
        raise ValueError("A maze needs at least one cell.")
    floor = np.zeros((2 * width + 1, 2 * depth + 1), np.bool_)
    _backtrack(int(seed), floor, np.empty((width * depth, 2), np.int32))
    return floor
