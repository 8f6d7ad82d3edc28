"""Finds the nearest biome or structure of a kind."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.space import Cell
from game.terrain.generator import Generator

STRUCTURES = ("cavern", "dungeon", "maze")
SAMPLES = 96
# In ever wider searches: the blocks between two samples, and the sides of squares of structures.
STEPS, SIZES = (8, 32, 128), (512, 1536, 4096)
BIOME_REACH, STRUCTURE_REACH = SAMPLES * STEPS[-1] // 2, SIZES[-1] // 2


def nearest_biome(generator: Generator, name: str, x: int, z: int) -> tuple[int, int] | None:
    """A column a little way inside it, if it is wide enough for that."""
    for step in STEPS:
        corner = np.array([x, z]) // step * step - step * SAMPLES // 2
        biomes = generator.surface(tuple(corner.tolist()), step, SAMPLES)["biome"]
        found = biomes == generator.biome_names.index(name)
        inside = np.pad(sliding_window_view(found, (3, 3)).all(axis=(2, 3)), 1)
        places = (np.argwhere(inside if inside.any() else found) * step + corner).tolist()
        if places:
            east, south = min(places, key=lambda place: math.dist(place, (x, z)))
            return east, south
    return None


def nearest_structure(generator: Generator, kind: str, x: int, z: int) -> Cell | None:
    """Where the feet stand at its way in."""

    def distance(cell: Cell) -> float:
        return math.dist(cell[::2], (x, z))

    for size in SIZES:
        plans = generator.structures((x - size // 2, z - size // 2), size)
        found = min((p.entrance for p in plans if p.kind == kind), key=distance, default=None)
        # One in a corner of the square may be farther than one just outside it.
        if found is not None and (distance(found) <= size / 2 or size == SIZES[-1]):
            return found
    return None
