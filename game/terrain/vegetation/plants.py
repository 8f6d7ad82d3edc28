"""Grass, flowers, cacti, reeds and sea plants: at most one in each column."""

from game.blocks.registry import AIR
from game.compiled import Record, kernel
from game.noise.curves import mix, smoothstep
from game.noise.fractal import fractal
from game.noise.hashes import chance, pick
from game.space import HEIGHT, Blocks, Cell
from game.terrain.vegetation.schema import Habitat
from game.terrain.vegetation.trees import grows_on

LAND, BANK, WATER = range(len(Habitat))


@kernel
def sow(
    tables: Record, plants: Record, ground: Cell, habitat: int, sea: int, column: Blocks
) -> None:
    """Grows the first of `plants` that wants the block `ground` into column[y]."""
    x, y, z = ground
    medium = sea if habitat == WATER else AIR
    for index in range(plants.count):
        plant = plants.items[index]
        at_home = plant.habitat == habitat or (plant.habitat == LAND and habitat == BANK)
        roll = chance(plant.salt, x, 0, z)
        if not (at_home and roll < plant.share and grows_on(plant.on, int(column[y]))):
            continue
        if plant.clumping > 0.0:
            clump = smoothstep(0.1, 0.4, fractal(tables, plant.clumps, float(x), float(z)))
            if roll >= plant.share * mix(1.0, clump, plant.clumping):
                continue
        height = plant.height - pick(plant.salt, x, 1, z, (2 * plant.height + 2) // 3)
        for above in range(y + 1, min(y + 1 + height, HEIGHT - 1)):
            # The top block of water stays water, so that the surface is whole.
            if column[above] != medium or (habitat == WATER and column[above + 1] != sea):
                break
            column[above] = plant.block
        return
