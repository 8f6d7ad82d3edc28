"""Worlds to test in."""

import time
from functools import cache

import numpy as np

from game.blocks.registry import Registry
from game.space import CHUNK_SHAPE
from game.terrain.recipes import load_recipe
from game.terrain.world_types import generator_for
from game.world.boxes import Box
from game.world.open_world import OpenWorld


@cache
def generator(seed, recipe="overworld"):
    registry = Registry()
    return generator_for(load_recipe(recipe, registry), seed, registry)


def empty_world(path=None):
    world = OpenWorld.create(path, 1, "overworld")
    world.generator.chunk = lambda key: np.zeros(CHUNK_SHAPE, np.uint16)
    return world


def fill(world, first, last, name):
    """Both corners are included."""
    world.write(Box(first, tuple(part + 1 for part in last)), world.registry.id_of(name))


def block_at(world, cell):
    return world.registry.names[world.read(Box.of_cell(cell)).item()]


def eventually(condition, seconds=60):
    """Returns the condition's value as soon as that is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


@cache
def _biome_map(seed):
    return generator(seed).surface((-3072, -3072), 48, 128)["biome"]


def heart_of(seed, biome):
    """A place deep inside the biome."""
    inside = _biome_map(seed) == generator(seed).biome_names.index(biome)
    score = np.lib.stride_tricks.sliding_window_view(inside, (5, 5)).sum(axis=(2, 3))
    return tuple(
        (int(index) + 2) * 48 - 3072 for index in np.unravel_index(score.argmax(), score.shape)
    )
