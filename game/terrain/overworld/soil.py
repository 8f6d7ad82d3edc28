"""What the solid blocks are made of, and the sea around them."""

from game.blocks.registry import AIR
from game.compiled import Record, kernel, signed
from game.noise.fractal import fractal
from game.space import Blocks
from game.terrain.columns import fill
from game.terrain.overworld.survey import is_steep

# Strata begin this far below sea level, so that they show in sea cliffs too.
STRATA_BELOW_SEA = 16
# Snow holds on slopes this many times as steep as soil does.
SNOW_GRIP = 1.5


@kernel
def _noise_at(land: Record, noise: Record, column: Record) -> float:
    return fractal(land.tables, noise, float(column.x), float(column.z))


@kernel
def _thickness(land: Record, layer: Record, index: int, column: Record) -> int:
    depth = layer.depth
    if layer.vary > 0.0:
        depth += 2.0 * layer.vary * _noise_at(land, land.soil.thickness.items[index], column)
    return max(0, int(depth + 0.5))


@kernel
def soil_depths(land: Record, biome: Record, column: Record) -> tuple[int, int, int]:
    """How far below a surface the top layer, the soil and the subsoil end."""
    top = max(1, _thickness(land, biome.top, 0, column))
    soil = top + _thickness(land, biome.soil, 1, column)
    return top, soil, soil + _thickness(land, biome.subsoil, 2, column)


@kernel
def patched(land: Record, patches: Record, column: Record, block: int) -> int:
    """The block of the first patch that lies on `column`, or else `block`."""
    for index in range(patches.count):
        patch = patches.items[index]
        if _noise_at(land, patch.noise, column) > patch.above:
            return int(patch.block)
    return block


@kernel
def cover_blocks(land: Record, survey: Record, i: int, j: int, y: int) -> tuple[int, int]:
    """The top and soil blocks of a surface at `y`. Both are AIR where it is bare rock."""
    column = survey.columns[i, j]
    biome = land.biomes.items[column.soil_biome]
    wobble = _noise_at(land, land.soil.wobble, column)
    snowy = y > biome.snow_line + 2.0 * land.soil.snow_wobble * wobble
    if is_steep(survey, i, j, y, biome.cliff * (SNOW_GRIP if snowy else 1.0)):
        return AIR, AIR
    if snowy:
        return int(land.soil.snow), int(land.soil.snow)
    over_sea = y + 1 - land.sea_level
    if over_sea < -land.soil.shore_depth * (1.0 + wobble):
        return patched(land, biome.seabed_patches, column, int(biome.seabed)), int(biome.seabed)
    if over_sea <= land.soil.shore_height * (1.0 + wobble):
        return int(biome.shore), int(biome.shore)
    return patched(land, biome.patches, column, int(biome.top.block)), int(biome.soil.block)


@kernel
def lay_rock(land: Record, column: Record, blocks: Blocks) -> None:
    """Fills blocks[y] with stone and strata, up to the column's top."""
    biome = land.biomes.items[column.biome]
    fill(blocks, 0, column.top + 1, int(biome.stone))
    if biome.strata.count > 0:
        bend = 2.0 * land.soil.strata_wobble * _noise_at(land, land.soil.wobble, column)
        y, index = int(land.sea_level - STRATA_BELOW_SEA + bend), 0
        while y <= column.top:
            stratum = biome.strata.items[index % biome.strata.count]
            fill(blocks, y, min(y + stratum.depth, column.top + 1), int(stratum.block))
            y, index = y + stratum.depth, index + 1


@kernel
def usual_rock(land: Record, column: Record) -> int:
    """What a cliff there looks like from afar: its thickest stratum, or its stone."""
    biome = land.biomes.items[column.biome]
    rock, thickest = signed(biome.stone), 0
    for index in range(biome.strata.count):
        stratum = biome.strata.items[index]
        if stratum.depth > thickest:
            rock, thickest = signed(stratum.block), signed(stratum.depth)
    return rock


@kernel
def lay_soil(land: Record, survey: Record, i: int, j: int, blocks: Blocks) -> None:
    """Opens the gaps in a column of rock, and covers every upward face, under overhangs too."""
    column = survey.columns[i, j]
    biome = land.biomes.items[column.soil_biome]
    top_end, soil_end, subsoil_end = soil_depths(land, biome, column)
    top, soil, depth = AIR, AIR, 0
    for y in range(column.top, max(0, column.low - 1 - subsoil_end), -1):
        if not column.solid[y]:
            blocks[y] = land.sea if y < land.sea_level else AIR
            depth = 0
            continue
        if depth == 0:
            top, soil = cover_blocks(land, survey, i, j, y)
        if top != AIR and depth < subsoil_end:
            blocks[y] = (
                top if depth < top_end else soil if depth < soil_end else biome.subsoil.block
            )
        depth += 1
    blocks[0] = land.soil.floor


@kernel
def pour_sea(land: Record, column: Record, blocks: Blocks) -> None:
    """Fills the open space above a column's top, up to sea level, and floats ice on it."""
    fill(blocks, column.top + 1, land.sea_level, int(land.sea))
    if column.top + 1 < land.sea_level:
        floes = land.biomes.items[column.soil_biome].floes
        blocks[land.sea_level - 1] = patched(land, floes, column, int(land.sea))
