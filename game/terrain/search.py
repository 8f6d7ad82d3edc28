"""Finds the nearest biome or structure of a kind."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.space import Cell, Spot
from game.terrain.generator import Generator

STRUCTURES = ("cavern", "dungeon", "maze")
SAMPLES = 96
# In ever wider searches: the blocks between two samples, and the reach for structures.
STEPS, REACHES = (8, 32, 128), (256, 768, 2048)
BIOME_REACH, STRUCTURE_REACH = SAMPLES * STEPS[-1] // 2, REACHES[-1]


def _where_it_lies(
    generator: Generator, name: str, around: Spot, step: int
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The corner of a square of samples, and which of them are that biome."""
    corner = np.array(around) // step * step - step * SAMPLES // 2
    biomes = generator.biome_map(tuple(corner.tolist()), step, (SAMPLES, SAMPLES))
    return corner, biomes == generator.biome_names.index(name)


def _without_rim(area: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.pad(sliding_window_view(area, (3, 3)).all(axis=(2, 3)), 1)


def _nearest(
    area: NDArray[np.bool_], corner: NDArray[np.int64], step: int, to: Spot
) -> Spot | None:
    places = [(x, z) for x, z in (np.argwhere(area) * step + corner).tolist()]
    return min(places, key=lambda place: math.dist(place, to), default=None)


def nearest_biome(generator: Generator, name: str, x: int, z: int) -> Spot | None:
    """A column a little way inside it, if it is wide enough for that."""
    for step in STEPS:
        corner, found = _where_it_lies(generator, name, (x, z), step)
        if found.any():
            inside = _without_rim(found)
            return _nearest(inside if inside.any() else found, corner, step, (x, z))
    return None


def heart_of_biome(generator: Generator, name: str, x: int, z: int) -> Spot | None:
    """The column that lies deepest inside it, of those nearby."""
    if (near := nearest_biome(generator, name, x, z)) is None:
        return None
    step = max(2, generator.map_size // 64)
    corner, inside = _where_it_lies(generator, name, near, step)
    while (deeper := _without_rim(inside)).any():
        inside = deeper
    return _nearest(inside, corner, step, near) or near


def entrance_within(generator: Generator, kind: str, around: Spot, reach: int) -> Cell | None:
    """Where the feet stand at the way into the nearest structure of a kind."""
    plans = generator.structures((around[0] - reach, around[1] - reach), 2 * reach)
    found = [(math.dist(p.entrance[::2], around), p.entrance) for p in plans if p.kind == kind]
    return min(found)[1] if found and min(found)[0] <= reach else None


def nearest_structure(generator: Generator, kind: str, x: int, z: int) -> Cell | None:
    found = (entrance_within(generator, kind, (x, z), reach) for reach in REACHES)
    return next(filter(None, found), None)
