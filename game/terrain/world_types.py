"""Which generator a recipe is for."""

from game.blocks.registry import Registry
from game.terrain.generator import Generator
from game.terrain.overworld.stages import Overworld
from game.terrain.recipes import Recipe

GENERATORS = {"overworld": Overworld}


def generator_for(recipe: Recipe, seed: int, registry: Registry) -> Generator:
    return GENERATORS[recipe.generator](recipe, seed, registry)
