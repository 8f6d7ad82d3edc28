"""Where the overworld's trees and plants stand."""

from game.compiled import Packed, Record, kernel
from game.space import CHUNK, Blocks
from game.terrain.overworld.climate import biome_of, climate_at
from game.terrain.overworld.soil import cover_blocks
from game.terrain.overworld.survey import take_survey
from game.terrain.overworld.underground import Area, is_inside, may_open
from game.terrain.vegetation.plants import BANK, LAND, WATER, sow
from game.terrain.vegetation.trees import (
    PLOT,
    grow_tree,
    grows_on,
    place_in_plot,
    reach_of,
    tree_for,
    widest_reach,
)


@kernel
def _root_height(land: Record, survey: Record, i: int, j: int, tree: Record) -> int:
    """The y of the lowest log, or -1 where the ground does not suit the tree."""
    top = survey.columns[i, j].top
    if top + 1 < land.sea_level or not grows_on(tree.on, cover_blocks(land, survey, i, j, top)[0]):
        return -1
    return int(top + 1)


@kernel
def plant_trees(
    packed: Packed, room: Record, x: int, z: int, clearing: Area, blocks: Blocks
) -> None:
    """Grows every tree that reaches into the surveyed chunk at (x, z), always in the same order."""
    land = packed[0]
    widest = widest_reach(land.trees)
    for plot_x in range((x - widest) // PLOT, (x + CHUNK + widest) // PLOT + 1):
        for plot_z in range((z - widest) // PLOT, (z + CHUNK + widest) // PLOT + 1):
            at_x, at_z = place_in_plot(land.climate.salt + 1, plot_x, plot_z)
            i, j = at_x - x, at_z - z
            outside = max(-i, -j, i - CHUNK + 1, j - CHUNK + 1)
            if outside > widest or is_inside(clearing, at_x, at_z):
                continue
            if outside > 0:
                a, b, c, _ = climate_at(land, at_x, at_z)
                biome = biome_of(a, b, c)
            else:
                biome = room.chunk.columns[i, j].biome
            kind = tree_for(land.biomes.items[biome].groves, at_x, at_z)
            if kind < 0:
                continue
            tree = land.trees.items[kind]
            if outside > reach_of(tree) or may_open(land, at_x, at_z):
                continue
            survey, in_x, in_z = room.chunk, i, j
            if outside > 0:
                survey, in_x, in_z = room.probe, 0, 0
                take_survey(packed, room.lattice, survey, (at_x, at_z, 1, 1))
            y = _root_height(land, survey, in_x, in_z, tree)
            if y > 0:
                grow_tree(tree, at_x, at_z, (i, y, j), blocks)


@kernel
def sow_plants(packed: Packed, survey: Record, clearing: Area, blocks: Blocks) -> None:
    land = packed[0]
    for i in range(CHUNK):
        for j in range(CHUNK):
            column = survey.columns[i, j]
            if is_inside(clearing, column.x, column.z):
                continue
            habitat = WATER if column.top + 1 < land.sea_level else LAND
            if column.top + 1 == land.sea_level:
                for di, dj in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    if not survey.columns[i + di, j + dj].solid[column.top]:
                        habitat = BANK
            plants = land.biomes.items[column.soil_biome].plants
            ground = (column.x, column.top, column.z)
            sow(land.tables, plants, ground, habitat, int(land.sea), blocks[i, j])
