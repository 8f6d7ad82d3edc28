"""Where a player starts."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.blocks.registry import AIR, Registry
from game.space import CHUNK, HEIGHT, Cell, Spot, chunk_of
from game.terrain.generator import Generator

SEARCH_SIZE = 32
# Blocks between the columns that are looked at, in ever wider searches. The last is for worlds
# with little land.
SEARCH_STEPS = (32, 128, 512, 16)
TRIES_PER_SEARCH = 400
# The ground is level and open for this many blocks around the spawn.
CLEARING = 3
# How far a player may start from a chosen spot.
CLOSE_BY = 64


def _candidates(generator: Generator, step: int, near: Spot | None) -> list[Spot]:
    """The middles of chunks on dry land, the nearest first.

    With no spot to be `near`, wide and gentle stretches come before all others.
    """
    middle = near or (0, 0)
    corner = np.array(middle) // CHUNK * CHUNK + CHUNK // 2 - step * SEARCH_SIZE // 2
    surface = generator.surface(tuple(corner.tolist()), step, SEARCH_SIZE)
    unevenness = np.ptp(sliding_window_view(surface["height"], (3, 3)), axis=(2, 3))
    coastal = sliding_window_view(surface["water"], (3, 3)).any(axis=(2, 3))
    rough = coastal | (unevenness > step // 3)
    places = np.argwhere(surface["water"][1:-1, 1:-1] == 0)
    ranked = sorted(
        (bool(rough[i, j]) and near is None, (x - middle[0]) ** 2 + (z - middle[1]) ** 2, x, z)
        for (i, j), (x, z) in zip(places, ((places + 1) * step + corner).tolist(), strict=True)
    )
    return [(x, z) for _, _, x, z in ranked]


def _tops(filled: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The y above the highest True of each column."""
    tops: NDArray[np.intp] = HEIGHT - filled[..., ::-1].argmax(axis=-1)
    return tops


def _feet_in_clearing(generator: Generator, registry: Registry, x: int, z: int) -> int | None:
    natural = generator.surface((x - 2 * CLEARING, z - 2 * CLEARING), 2 * CLEARING, 3)
    if natural["water"].any() or np.ptp(natural["height"]) > CLEARING:
        return None
    feet, near = (
        int(natural["height"][1, 1]) + 1,
        slice(CHUNK // 2 - CLEARING, CHUNK // 2 + CLEARING + 1),
    )
    blocks = generator.chunk(chunk_of(x, z))[near, near]
    solid = registry.properties["solid"][blocks]
    is_open = (blocks[CLEARING, CLEARING, feet:] == AIR).all() and np.abs(
        _tops(solid) - feet
    ).max() <= 1
    return feet if is_open and solid[CLEARING, CLEARING, feet - 1] else None


def _on_top(generator: Generator, x: int, z: int) -> Cell:
    return x, int(_tops(generator.chunk(chunk_of(x, z))[x % CHUNK, z % CHUNK] != AIR)), z


def _spawn_at(generator: Generator, registry: Registry, spot: Spot) -> Cell:
    """In a clearing close by, or else on the nearest ground or ice, or else in the sea."""
    for x, z in _candidates(generator, CHUNK, spot):
        if math.dist((x, z), spot) > CLOSE_BY:
            break
        if (feet := _feet_in_clearing(generator, registry, x, z)) is not None:
            return x, feet, z
    corner = np.array(spot) - CLOSE_BY
    covers = generator.surface(tuple(corner.tolist()), 4, CLOSE_BY // 2)["cover"]
    firm = (np.argwhere(registry.properties["solid"][covers]) * 4 + corner).tolist()
    return _on_top(generator, *min(firm, key=lambda at: math.dist(at, spot), default=spot))


def find_spawn(generator: Generator, registry: Registry, at: Spot | None = None) -> Cell:
    """The cell of the feet: on dry, level land under open sky, clear of trees and pits.

    A recipe may leave no such land. Then it is the top of whatever lies at the origin. A player
    who has chosen to start `at` a spot starts close to it, whatever is there.
    """
    if (fixed := generator.fixed_spawn()) is not None:
        return fixed
    if at is not None:
        return _spawn_at(generator, registry, at)
    near = generator.landing
    for step in SEARCH_STEPS if near is None else sorted(SEARCH_STEPS):
        for x, z in _candidates(generator, step, near)[:TRIES_PER_SEARCH]:
            if (feet := _feet_in_clearing(generator, registry, x, z)) is not None:
                return x, feet, z
    return _on_top(generator, 0, 0)
