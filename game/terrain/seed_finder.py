"""Tells which seeds have some biomes or structures near their spawn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.blocks.registry import Registry
from game.errors import unknown_name
from game.space import Cell, Spot
from game.terrain.overworld.climate import biome_map
from game.terrain.overworld.schema import OverworldRecipe
from game.terrain.packing import Packing
from game.terrain.planet.schema import PlanetRecipe
from game.terrain.recipes import Recipe
from game.terrain.search import STRUCTURES, entrance_within
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for

# Samples from the middle of the circle to its rim: for a first look, and for the real one.
ROUGH_SAMPLES, FINE_SAMPLES = 5, 32
# All of a recipe that its biomes' places depend on.
_CLIMATE = (".climate", ".planet")


class Find(NamedTuple):
    seed: int
    spawn: Cell
    # The nearest place of each thing that was wanted.
    places: dict[str, Spot]


class _Circle:
    def __init__(self, radius: int, samples: int) -> None:
        self.step = max(1, radius // samples)
        self.reach = radius // self.step * self.step
        along = np.arange(-self.reach, self.reach + 1, self.step)
        self.distances = np.hypot(along[:, None], along)
        self.shape, self.inside = (len(along), len(along)), self.distances <= radius


class SeedFinder:
    def __init__(self, recipe: Recipe, wanted: Sequence[str], within: int) -> None:
        self.recipe, self._within, self._registry = recipe, within, Registry()
        names = generator_for(recipe, 0, self._registry).biome_names
        for name in wanted:
            if name not in names and name not in STRUCTURES:
                raise unknown_name(
                    "biome or structure in this recipe called", name, [*names, *STRUCTURES]
                )
        self._biomes = {name: names.index(name) for name in wanted if name in names}
        self._structures = [name for name in wanted if name not in names]
        self._rough, self._fine = _Circle(within, ROUGH_SAMPLES), _Circle(within, FINE_SAMPLES)
        has_climate = isinstance(recipe, OverworldRecipe) and self._biomes
        self._packing = Packing(recipe, self._registry, PlanetRecipe) if has_climate else None

    def is_promising(self, seed: int) -> bool:
        """A look around the origin, where most spawns are. It costs a hundredth of finding one."""
        if self._packing is None:
            return True
        packed, circle = self._packing.seeded(seed, _CLIMATE), self._rough
        biomes = biome_map(packed, (-circle.reach, -circle.reach), circle.step, circle.shape)
        return set(biomes[circle.inside].tolist()).issuperset(self._biomes.values())

    def check(self, seed: int) -> Find | None:
        """Around the spawn that a player gets."""
        generator = generator_for(self.recipe, seed, self._registry)
        spawn, circle = find_spawn(generator, self._registry), self._fine
        west, north = spawn[0] - circle.reach, spawn[2] - circle.reach
        biomes, places = generator.biome_map((west, north), circle.step, circle.shape), {}
        for name, biome in self._biomes.items():
            distances = np.where((biomes == biome) & circle.inside, circle.distances, np.inf)
            if distances.min() == np.inf:
                return None
            i, j = divmod(int(distances.argmin()), len(distances))
            places[name] = (west + i * circle.step, north + j * circle.step)
        for kind in self._structures:
            if (entrance := entrance_within(generator, kind, spawn[::2], self._within)) is None:
                return None
            places[kind] = entrance[::2]
        return Find(seed, spawn, places)
