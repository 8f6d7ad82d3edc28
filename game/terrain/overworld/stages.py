"""The overworld's stages in order, and the generator that runs them."""

import threading

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.compiled import Record, kernel
from game.noise.fractal import fractal
from game.space import CHUNK, CHUNK_SHAPE, HEIGHT, Blocks, ChunkKey
from game.terrain.generator import SURFACE, TINTS_SHAPE, Generator
from game.terrain.overworld.schema import OverworldRecipe
from game.terrain.overworld.soil import lay_rock, lay_soil, pour_sea
from game.terrain.overworld.survey import SURVEY, take_survey
from game.terrain.overworld.tints import blend_tints
from game.terrain.packing import pack


@kernel
def build_column(land: Record, survey: Record, i: int, j: int, blocks: Blocks) -> None:
    """Writes one surveyed column into blocks[y]."""
    column = survey.columns[i, j]
    column.wobble = fractal(land.tables, land.soil.wobble, float(column.x), float(column.z))
    lay_rock(land, column, blocks)
    lay_soil(land, survey, i, j, blocks)
    pour_sea(land, column, blocks)


@kernel
def build_chunk(land: Record, survey: Record, blocks: Blocks) -> None:
    """Writes a surveyed chunk into the zeroed blocks[x, z, y]."""
    for i in range(CHUNK):
        for j in range(CHUNK):
            build_column(land, survey, i, j, blocks[i, j])


@kernel
def read_surface(land: Record, survey: Record, blocks: Blocks, surface: NDArray[np.void]) -> None:
    """Writes the surveyed columns into surface[x, z]. blocks[y] is room to work in."""
    for i in range(surface.shape[0]):
        for j in range(surface.shape[1]):
            column = survey.columns[i, j]
            build_column(land, survey, i, j, blocks)
            found = surface[i, j]
            found.height, found.block, found.biome = column.top, blocks[column.top], column.biome
            found.water = max(0, land.sea_level - 1 - column.top)


class Overworld(Generator):
    def __init__(self, recipe: OverworldRecipe, seed: int, registry: Registry) -> None:
        self.biome_names = tuple(recipe.biomes)
        self.land = pack(recipe, seed, registry)
        self._per_thread = threading.local()

    def survey(self, x: int, z: int, step: int, size: int) -> Record:
        """Shapes a square of columns. The record is reused by this thread's next survey."""
        if not hasattr(self._per_thread, "survey"):
            self._per_thread.survey = np.zeros(1, SURVEY).view(np.recarray)[0]
        take_survey(self.land, self._per_thread.survey, x, z, step, size)
        return self._per_thread.survey

    def chunk(self, key: ChunkKey) -> Blocks:
        blocks = np.zeros(CHUNK_SHAPE, np.uint16)
        build_chunk(self.land, self.survey(key[0] * CHUNK, key[1] * CHUNK, 1, CHUNK), blocks)
        return blocks

    def surface(self, origin: tuple[int, int], step: int, size: int) -> NDArray[np.void]:
        side = min(size, CHUNK)
        tile, blocks = np.empty((side, side), SURFACE), np.empty(HEIGHT, np.uint16)
        surface = np.empty((size + side, size + side), SURFACE)
        for i in range(0, size, side):
            for j in range(0, size, side):
                survey = self.survey(origin[0] + i * step, origin[1] + j * step, step, side)
                read_surface(self.land, survey, blocks, tile)
                surface[i : i + side, j : j + side] = tile
        return surface[:size, :size]

    def tints(self, key: ChunkKey) -> NDArray[np.float64]:
        tints = np.zeros(TINTS_SHAPE)
        blend_tints(self.land, key[0] * CHUNK, key[1] * CHUNK, tints)
        return tints
