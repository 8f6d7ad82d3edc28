"""The overworld's stages in order, and the generator that runs them."""

import threading
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.compiled import Packed, Record, kernel, spare_room
from game.space import CHUNK, CHUNK_SHAPE, HEIGHT, Blocks, ChunkKey, Spot
from game.terrain.generator import SURFACE, TINTS_SHAPE, BiomeLook, Generator
from game.terrain.overworld.climate import biome_map
from game.terrain.overworld.density import describe_column, shape_column
from game.terrain.overworld.flora import plant_trees, sow_plants
from game.terrain.overworld.lattice import LATTICE, SPACING
from game.terrain.overworld.schema import OverworldRecipe
from game.terrain.overworld.sites import Sites
from game.terrain.overworld.soil import lay_rock, lay_soil, pour_sea, usual_rock
from game.terrain.overworld.survey import SURVEY, take_survey
from game.terrain.overworld.tints import blend_tints
from game.terrain.overworld.underground import (
    CAVE_NOISE_SHAPE,
    carve_caves,
    find_cave_tops,
    scatter_ores,
)
from game.terrain.overworld.workings import WORKINGS, read_workings
from game.terrain.packing import pack
from game.terrain.planet.schema import BLOCKS_PER_KILOMETRE, PlanetRecipe
from game.terrain.structures.plan import Plan, stamp

# What a thread works in: the survey of a chunk, and one for a tree that stands outside it.
_ROOM = np.dtype([("lattice", LATTICE), ("chunk", SURVEY), ("probe", SURVEY)], align=True)


@kernel
def build_column(land: Record, survey: Record, i: int, j: int, blocks: Blocks) -> None:
    """Writes one surveyed column into blocks[y]."""
    column = survey.columns[i, j]
    lay_rock(land, column, blocks)
    lay_soil(land, survey, i, j, blocks)
    pour_sea(land, column, blocks)


@kernel
def build_chunk(packed: Packed, survey: Record, blocks: Blocks) -> None:
    """Writes a surveyed chunk into the zeroed blocks[x, z, y]."""
    land = packed[0]
    for i in range(CHUNK):
        for j in range(CHUNK):
            build_column(land, survey, i, j, blocks[i, j])


@kernel
def read_surface(packed: Packed, survey: Record, blocks: Blocks, surface: NDArray[np.void]) -> None:
    """Writes the surveyed columns into surface[x, z]. blocks[y] is room to work in."""
    land = packed[0]
    for i in range(surface.shape[0]):
        for j in range(surface.shape[1]):
            column = survey.columns[i, j]
            build_column(land, survey, i, j, blocks)
            found = surface[i, j]
            found.height, found.block, found.biome = column.top, blocks[column.top], column.biome
            found.water = max(0, land.sea_level - 1 - column.top)
            found.cover = blocks[column.top + found.water]
            found.footing, found.rock = column.low, usual_rock(land, column)


@kernel
def read_heights(
    packed: Packed, room: Record, grid: tuple[int, int, int], surface: NDArray[np.void]
) -> None:
    """Writes the heights of surface[x, z] only. `grid` is x and z of the first, and the step."""
    land, column, (x, z, step) = packed[0], room.probe.columns[0, 0], grid
    for i in range(surface.shape[0]):
        for j in range(surface.shape[1]):
            at_x, at_z = x + i * step + SPACING // 2, z + j * step + SPACING // 2
            describe_column(land, column, at_x - at_x % SPACING, at_z - at_z % SPACING)
            shape_column(land, room.lattice, column, False)
            found = surface[i, j]
            found.height, found.footing = column.top, column.low
            found.water = max(0, land.sea_level - 1 - column.top)


class _Room(threading.local):
    def __init__(self) -> None:
        self.whole = spare_room(1, _ROOM)[0]
        self.lattice, self.survey = self.whole["lattice"], self.whole["chunk"]


class Overworld(Generator):
    def __init__(self, recipe: OverworldRecipe, seed: int, registry: Registry) -> None:
        self.biomes = {
            name: BiomeLook(biome.grass, biome.foliage, biome.water, biome.trees_from(recipe.trees))
            for name, biome in recipe.biomes.items()
        }
        self.buried_below = recipe.sea_level
        # One layout with and without a planet, so that the kernels are compiled once.
        self._packed = pack(recipe, seed, registry, PlanetRecipe)
        if isinstance(recipe, PlanetRecipe):
            self.landing = (0, 0)
            self.map_size = int(np.clip(recipe.planet.radius * BLOCKS_PER_KILOMETRE, 1024, 8192))
        self.land = self._packed[0]
        self._sites = Sites(
            recipe.structures, self.land.structures, self._rough, self.surface, registry
        )
        self._room = _Room()

    def survey(self, x: int, z: int, step: int, size: int) -> Record:
        """Shapes a square of columns. The record is reused by this thread's next survey."""
        take_survey(self._packed, self._room.lattice, self._room.survey, (x, z, step, size))
        return self._room.survey

    def ground(self, key: ChunkKey) -> Blocks:
        """Rock, soil and sea, before anything is carved or grown. It surveys the chunk."""
        blocks = np.zeros(CHUNK_SHAPE, np.uint16)
        build_chunk(self._packed, self.survey(key[0] * CHUNK, key[1] * CHUNK, 1, CHUNK), blocks)
        return blocks

    def chunk(self, key: ChunkKey) -> Blocks:
        land, x, z = self._packed, key[0] * CHUNK, key[1] * CHUNK
        # Finding and planning a site takes surveys of its own, so it comes first.
        cavern, building, clearing = self._sites.for_chunk(key)
        blocks, room, survey = self.ground(key), self._room.whole, self._room.survey

        scatter_ores(land, x, z, blocks)
        cave_tops = np.empty((CHUNK, CHUNK), np.int64)
        find_cave_tops(land, survey, clearing, cave_tops)
        carve_caves(land, x, z, cave_tops, np.empty(CAVE_NOISE_SHAPE), blocks)
        if cavern is not None:
            stamp(cavern, key, blocks, below=cave_tops)
        plant_trees(land, room, x, z, clearing, blocks)
        sow_plants(land, survey, clearing, blocks)
        # Last, so that no cave or tree cuts into it.
        if building is not None:
            stamp(building, key, blocks)
        return blocks

    def structures(self, origin: tuple[int, int], size: int) -> Iterable[Plan]:
        return self._sites.plans_in(origin, size)

    def surface(self, origin: tuple[int, int], step: int, size: int) -> NDArray[np.void]:
        side = min(size, CHUNK)
        tile, blocks = np.empty((side, side), SURFACE), np.empty(HEIGHT, np.uint16)
        surface = np.empty((size + side, size + side), SURFACE)
        for i in range(0, size, side):
            for j in range(0, size, side):
                survey = self.survey(origin[0] + i * step, origin[1] + j * step, step, side)
                read_surface(self._packed, survey, blocks, tile)
                surface[i : i + side, j : j + side] = tile
        return surface[:size, :size]

    def biome_map(self, origin: Spot, step: int, shape: tuple[int, int]) -> NDArray[np.uint16]:
        return biome_map(self._packed, origin, step, shape)

    def workings(self, origin: tuple[int, int], step: int, size: int) -> NDArray[np.void]:
        """WORKINGS records [x, z], for the same columns as `surface`."""
        workings = np.empty((size, size), WORKINGS)
        read_workings(self._packed, self._room.whole["probe"], (*origin, step), workings)
        return workings

    def _rough(self, origin: tuple[int, int], step: int, size: int) -> NDArray[np.void]:
        """A quick `surface` with no blocks or biomes, at the nearest points of the lattice."""
        surface = np.zeros((size, size), SURFACE)
        read_heights(self._packed, self._room.whole, (*origin, step), surface)
        return surface

    def tints(self, origin: tuple[int, int], step: int = 1) -> NDArray[np.float64]:
        tints = np.zeros(TINTS_SHAPE)
        blend_tints(self._packed, *origin, step, tints)
        return tints
