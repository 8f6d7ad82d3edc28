"""The world types that are a height for each column, with at most one structure."""

from collections.abc import Iterable
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.space import CHUNK, CHUNK_SHAPE, HEIGHT, Blocks, Cell, ChunkKey
from game.terrain.generator import SURFACE, TINTS_SHAPE, BiomeLook, Generator
from game.terrain.grids import heights as maps
from game.terrain.packing import pack
from game.terrain.simple import schema
from game.terrain.simple.columns import build_chunk
from game.terrain.structures.cavern import cavern_plan
from game.terrain.structures.dungeon import dungeon_plan
from game.terrain.structures.maze import maze_plan
from game.terrain.structures.plan import Plan, stamp
from game.terrain.vegetation.trees import widest_reach

Recipe = TypeVar("Recipe", bound=schema.SimpleRecipe)
Origin = tuple[int, int]
Whole = NDArray[np.int64]


class Flat(Generator, Generic[Recipe]):
    """Level ground. The other types change its heights, or add a plan."""

    map_size = 256

    def __init__(self, recipe: Recipe, seed: int, registry: Registry) -> None:
        land = recipe.land
        self.biomes = {
            name: BiomeLook(land.grass, land.foliage, land.water, zone.trees_from(land.trees))
            for name, zone in land.zones.items()
        }
        self._recipe, self._seed, self._registry = recipe, seed, registry
        self._packed = pack(land, seed, registry)
        self._land = self._packed[0]
        self._zones = self._land.zones["items"][: len(land.zones)]
        has_trees = any(zone.groves for zone in land.zones.values())
        self._rim = widest_reach(self._land.trees) if has_trees else 0
        self._tints: NDArray[np.float64] = np.zeros(TINTS_SHAPE) + [
            self._land[kind] for kind in ("grass", "foliage", "water")
        ]

    @cached_property
    def _plan(self) -> Plan | None:
        return None

    def _heights(self, origin: Origin, step: int, size: int) -> maps.Field:
        return np.full((size, size), float(self._recipe.height))

    def _ground(self, origin: Origin, step: int, size: int) -> tuple[Whole, Whole]:
        """The height and the zone of each column."""
        heights = np.floor(self._heights(origin, step, size)).astype(np.int64)
        return heights, np.searchsorted(self._zones["up_to"][:-1], heights)

    def surface(self, origin: Origin, step: int, size: int) -> NDArray[np.void]:
        heights, zones = self._ground(origin, step, size)
        heights = heights.clip(1, HEIGHT - 3)
        surface = np.empty((size, size), SURFACE)
        surface["height"], surface["footing"], surface["biome"] = heights, heights + 1, zones
        surface["block"], surface["rock"] = self._zones["top"][zones], self._land["stone"]
        surface["water"] = np.maximum(self._recipe.land.sea_level - 1 - heights, 0)
        surface["cover"] = np.where(surface["water"], self._land["sea"], surface["block"])
        return surface

    def chunk(self, key: ChunkKey) -> Blocks:
        x, z, blocks = key[0] * CHUNK, key[1] * CHUNK, np.zeros(CHUNK_SHAPE, np.uint16)
        surface = self.surface((x - self._rim, z - self._rim), 1, CHUNK + 2 * self._rim)
        build_chunk(self._packed, x, z, surface, blocks)
        if self._plan is not None:
            stamp(self._plan, key, blocks)
        return blocks

    def tints(self, origin: Origin, step: int = 1) -> NDArray[np.float64]:
        return self._tints

    def structures(self, origin: Origin, size: int) -> Iterable[Plan]:
        return [] if self._plan is None else [self._plan]

    def fixed_spawn(self) -> Cell | None:
        return None if self._plan is None else self._plan.entrance

    def _noise(self, settings: schema.Fractal) -> maps.FractalNoise:
        return maps.FractalNoise(self._seed, **settings.model_dump())


HillyRecipe = TypeVar("HillyRecipe", bound=schema.HillsRecipe)


class Hills(Flat[HillyRecipe]):
    map_size = 1024

    def _heights(self, origin: Origin, step: int, size: int) -> maps.Field:
        field = maps.height_map(self._noise(self._recipe.noise), origin, step, size)
        return self._recipe.height + self._recipe.relief * field


class Island(Hills[schema.IslandRecipe]):
    @property
    def map_size(self) -> int:  # type: ignore[override]
        return min(int(2.1 * self._recipe.radius), 8192)

    def _heights(self, origin: Origin, step: int, size: int) -> maps.Field:
        heights = super()._heights(origin, step, size)
        falloff = maps.island_falloff(self._recipe.radius, origin, step, size)
        return heights + (self._recipe.sea_floor - heights) * falloff


class Tiles(Flat[schema.TilesRecipe]):
    """The map is centred on the origin."""

    map_layer = "tiles"

    @property
    def map_size(self) -> int:  # type: ignore[override]
        return self._recipe.size

    @cached_property
    def _values(self) -> maps.Field:
        """With a rim of the lowest value, for all that lies beyond."""
        return np.pad(maps.tile_values(self._noise(self._recipe.noise), self._recipe.size), 1)

    def _ground(self, origin: Origin, step: int, size: int) -> tuple[Whole, Whole]:
        recipe = self._recipe
        x, z = (
            np.clip(start + recipe.size // 2 + 1 + step * np.arange(size), 0, recipe.size + 1)
            for start in origin
        )
        values = self._values[np.ix_(x, z)]
        heights = np.ceil(recipe.relief * (values - recipe.water)) + recipe.height - 1
        return heights.astype(np.int64), maps.tile_map(
            values, recipe.water, recipe.sand, recipe.grass
        )


class Planned(Flat[Recipe]):
    """Level ground with one structure in the middle."""

    map_layer = "structures"

    @property
    def buried_below(self) -> int:  # type: ignore[override]
        return self._recipe.height

    @property
    def map_size(self) -> int:  # type: ignore[override]
        return 16 + len(self._plan.floor) if self._plan else 0


class Caverns(Planned[schema.CavernsRecipe]):
    @cached_property
    def _plan(self) -> Plan:
        corner = -self._recipe.cavern.size // 2
        return cavern_plan(self._recipe.cavern, self._seed, corner, corner, self._registry)


class Dungeon(Planned[schema.DungeonRecipe]):
    @cached_property
    def _plan(self) -> Plan:
        settings = self._recipe.dungeon
        ruin = (-settings.size // 2 - settings.stair - 1, self._recipe.height + 1, 0)
        return dungeon_plan(settings, self._seed, ruin, self._registry)


class Maze(Planned[schema.MazeRecipe]):
    @cached_property
    def _plan(self) -> Plan:
        corner = -self._recipe.maze.size // 2
        feet = (corner, self._recipe.height + 1, corner)
        return maze_plan(self._recipe.maze, self._seed, feet, self._registry)
