"""Fills a chunk from a height and a zone for each column."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import Packed, kernel
from game.space import CHUNK, Blocks
from game.terrain.columns import fill
from game.terrain.vegetation.plants import LAND, WATER, sow
from game.terrain.vegetation.trees import PLOT, grow_tree, grows_on, place_in_plot, tree_for


@kernel
def build_chunk(packed: Packed, x: int, z: int, surface: NDArray[np.void], blocks: Blocks) -> None:
    """`surface` covers the chunk at (x, z), and a rim as wide as any tree reaches."""
    land = packed[0]
    rim = (len(surface) - CHUNK) // 2
    for i in range(CHUNK):
        for j in range(CHUNK):
            ground, column = surface[i + rim, j + rim], blocks[i, j]
            zone, top = land.zones.items[ground.biome], int(ground.height)
            fill(column, 0, top, int(land.stone))
            fill(column, top - zone.soil_depth, top, int(zone.soil))
            fill(column, top + 1, land.sea_level, int(land.sea))
            column[top], column[0] = zone.top, land.floor

    for plot_x in range((x - rim) // PLOT, (x + CHUNK + rim) // PLOT + 1):
        for plot_z in range((z - rim) // PLOT, (z + CHUNK + rim) // PLOT + 1):
            at_x, at_z = place_in_plot(land.salt, plot_x, plot_z)
            i, j = at_x - x, at_z - z
            if -rim <= min(i, j) and max(i, j) < CHUNK + rim:
                ground = surface[i + rim, j + rim]
                kind = tree_for(land.zones.items[ground.biome].groves, at_x, at_z)
                dry = kind >= 0 and ground.water == 0
                if dry and grows_on(land.trees.items[kind].on, int(ground.block)):
                    grow_tree(land.trees.items[kind], at_x, at_z, (i, ground.height + 1, j), blocks)

    for i in range(CHUNK):
        for j in range(CHUNK):
            ground = surface[i + rim, j + rim]
            plants, habitat = land.zones.items[ground.biome].plants, WATER if ground.water else LAND
            place = (x + i, int(ground.height), z + j)
            sow(land.tables, plants, place, habitat, int(land.sea), blocks[i, j])
