"""Where a player starts."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.space import CHUNK, HEIGHT, Cell
from game.terrain.generator import Generator

SEARCH_SIZE = 32
# Blocks between the columns that are looked at, in ever wider searches.
SEARCH_STEPS = (32, 128, 512)
TRIES_PER_SEARCH = 64
# The ground is level for about this many blocks around the spawn.
CLEARING = 8


def _level_and_dry(surface: NDArray[np.void], unevenness: int) -> NDArray[np.bool_]:
    """For each column but the outermost, whether it and its eight neighbours make good ground."""
    heights = sliding_window_view(surface["height"], (3, 3))
    wet = sliding_window_view(surface["water"], (3, 3)).any(axis=(2, 3))
    good: NDArray[np.bool_] = ~wet & (np.ptp(heights, axis=(2, 3)) <= unevenness)
    return good


def _candidates(generator: Generator, step: int) -> list[tuple[int, int]]:
    """Columns in wide stretches of gentle, dry ground, nearest to the origin first."""
    corner = -step * SEARCH_SIZE // 2
    surface = generator.surface((corner, corner), step, SEARCH_SIZE)
    places = (np.argwhere(_level_and_dry(surface, step // 3)) + 1) * step + corner
    return sorted(((x, z) for x, z in places.tolist()), key=lambda at: at[0] ** 2 + at[1] ** 2)


def find_spawn(generator: Generator) -> Cell:
    """The cell of the feet: on dry, level land under open sky.

    A recipe may leave no such land. Then it is the top of whatever lies at the origin.
    """
    for step in SEARCH_STEPS:
        for x, z in _candidates(generator, step)[:TRIES_PER_SEARCH]:
            around = generator.surface((x - CLEARING, z - CLEARING), CLEARING, 3)
            if not _level_and_dry(around, 2).all():
                continue
            feet = int(around["height"][1, 1]) + 1
            column = generator.chunk((x // CHUNK, z // CHUNK))[x % CHUNK, z % CHUNK]
            if column[:feet].all() and not column[feet:].any():
                return x, feet, z
    origin = generator.surface((0, 0), 1, 1)[0, 0]
    return 0, min(int(origin["height"]) + int(origin["water"]) + 1, HEIGHT - 1), 0
