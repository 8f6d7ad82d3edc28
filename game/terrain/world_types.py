"""Which generator a recipe is for."""

from collections.abc import Callable
from typing import Any

from game.blocks.registry import Registry
from game.terrain.generator import Generator
from game.terrain.overworld.stages import Overworld
from game.terrain.recipes import Recipe
from game.terrain.simple import generators as simple

GENERATORS: dict[str, Callable[[Any, int, Registry], Generator]] = {
    "overworld": Overworld,
    "planet": Overworld,
    "hills": simple.Hills,
    "island": simple.Island,
    "tiles": simple.Tiles,
    "caverns": simple.Caverns,
    "dungeon": simple.Dungeon,
    "maze": simple.Maze,
    "flat": simple.Flat,
}


def generator_for(recipe: Recipe, seed: int, registry: Registry) -> Generator:
    return GENERATORS[recipe.generator](recipe, seed, registry)
