"""Which blocks of a column are solid."""

from math import sqrt

import numpy as np

from game.compiled import Record, kernel
from game.noise.curves import clamp, mix, smoothstep, soft_limit
from game.space import HEIGHT
from game.terrain.columns import fill
from game.terrain.overworld.climate import (
    band_of,
    biome_of,
    climate_at,
    frayed_biome,
    multipliers,
    raw_multiplier,
)
from game.terrain.overworld.lattice import SHARED, SPACING, add_noises
from game.terrain.overworld.relief import (
    base_height,
    biome_lift,
    biome_ridges,
    level_below,
    under_ceiling,
)
from game.terrain.overworld.rivers import cut_river

# A biome's lift needs a wider transition than its noise, or it would stand on a wall.
HEART = 0.34
# Islands sink over this much of C, until this share of their range is left.
SHELF, SUNKEN_RANGE = 0.3, 0.25
# The shared noise is gone once the main multiplier reaches this, and then costs nothing.
SHARED_UNTIL = 0.9
# Under a pull above 1, pulled y runs backward for a stretch: by at most this share of the range.
MOST_BACKSLIDE = 0.12

COLUMN = np.dtype(
    [
        *[(name, np.int64) for name in ("x", "z", "biome", "soil_biome")],
        # The base height, and how far above and below it the ground can lie.
        *[(name, np.float64) for name in ("base", "up", "down", "pull", "terraces")],
        # The weights of the biome's main noise, its fine noises, and the shared noise.
        *[(name, np.float64) for name in ("gentle", "steep", "shared")],
        # Everything below `low` is solid, and nothing above `top`.
        *[(name, np.int64) for name in ("low", "top")],
        ("solid", np.uint8, HEIGHT),
    ],
    align=True,
)


@kernel
def uneven_range(land: Record, c: float) -> tuple[float, float]:
    """What is left of the upward and downward halves of a biome's range.

    Ground that dipped just before the climb to the next band would leave a moat.
    """
    band = band_of(c)
    near_higher = smoothstep(0.5, 1.0, c - band) if band < 2 else 0.0
    near_lower = smoothstep(0.5, 0.0, c - band) if band > 0 else 0.0
    return mix(1.0, land.fade.uneven, near_higher), mix(1.0, land.fade.uneven, near_lower)


@kernel
def describe_column(land: Record, column: Record, x: int, z: int) -> None:
    """Fills in all of `column` that follows from 2D noise. It is exact, never interpolated."""
    a, b, c, smooth_c = climate_at(land, x, z)
    column.x, column.z = x, z
    column.biome, column.soil_biome = biome_of(a, b, c), frayed_biome(land, a, b, c, x, z)
    biome = land.biomes.items[column.biome]

    raw = raw_multiplier(a, b, c)
    gentle, steep = multipliers(land, raw, x, z)

    inshore = smoothstep(land.relief.open_sea - SHELF, land.relief.open_sea, smooth_c)
    heart = smoothstep(0.0, HEART, raw) * inshore
    base = base_height(land, smooth_c, 1.0 - biome.levelling * heart, x, z)
    base += biome_lift(land, biome, base) * heart
    base += biome_ridges(land, biome, x, z) * gentle * inshore
    row, share = level_below(land, smooth_c)
    low, high = land.relief.levels.items[row], land.relief.levels.items[row + 1]
    base, calm = cut_river(land, base, mix(low.rivers, high.rivers, share), x, z)
    column.base = under_ceiling(land, base)

    full_range = biome.range * land.relief.amplify * calm * mix(SUNKEN_RANGE, 1.0, inshore)
    own = full_range * gentle
    shared = mix(low.range, high.range, share) * calm * max(0.0, 1.0 - gentle / SHARED_UNTIL)
    up, down = uneven_range(land, c)
    column.up = min(own * up + shared, land.relief.ceiling - column.base)
    column.down = own * down + shared
    column.pull = mix(mix(low.pull, high.pull, share), biome.pull, gentle)
    column.terraces = biome.terraces * steep * calm
    # Unrelated noises add like the sides of a right triangle. Weighted so, the land is as rough
    # in the middle of a transition as on either side of it.
    total = sqrt(own * own + shared * shared)
    column.gentle, column.shared = own / total, shared / total
    column.steep = steep * min(1.0, full_range / total)


@kernel
def pull_toward_base(column: Record, y: float) -> float:
    """`y` as the density sees it: near the base over most of the range, itself at the ends."""
    reach = column.up if y > column.base else column.down
    along = (y - column.base) / reach
    return float(column.base + reach * along * (1.0 - column.pull + column.pull * along * along))


@kernel
def density(column: Record, noise: float, y: float) -> float:
    """Above 0 where a block is solid. `noise` is in -1..1."""
    reach = column.up if noise > 0.0 else column.down
    return float(noise * reach + column.base - pull_toward_base(column, y))


@kernel
def terraced(column: Record, step: int, y: int) -> float:
    """`y`, held back within each terrace so that it jumps between them."""
    if column.terraces == 0.0:
        return float(y)
    return float(y + column.terraces * ((step - 1) / 2.0 - y % step))


@kernel
def _sum_noises(land: Record, lattice: Record, column: Record, levels: range) -> None:
    """Writes the column's noise, in -1..1, into lattice.sum[levels]."""
    biome = land.biomes.items[column.biome]
    for level in levels:
        lattice.sum[level] = biome.bias * column.gentle
    own = (column.biome, column.x, column.z)
    add_noises(land.tables, lattice, biome.noises, own, (column.gentle, column.steep), levels)
    if column.shared > 0.0:
        place, weights = (SHARED, column.x, column.z), (column.shared, column.shared)
        add_noises(land.tables, lattice, land.relief.shared, place, weights, levels)
    for level in levels:
        lattice.sum[level] = soft_limit(lattice.sum[level])


@kernel
def _shape_span(land: Record, lattice: Record, column: Record, low: int, high: int) -> None:
    """Sets the solid blocks among column.solid[low : high + 1]."""
    step = land.biomes.items[column.biome].terrace_step
    slack = column.terraces * step / 2.0
    margin = MOST_BACKSLIDE * max(column.up, column.down) if column.pull > 1.0 else 0.0
    _sum_noises(land, lattice, column, range(low // SPACING, high // SPACING + 2))
    for level in range(low // SPACING, high // SPACING + 1):
        below, above = lattice.sum[level], lattice.sum[level + 1]
        start, stop = max(low, level * SPACING), min(high + 1, (level + 1) * SPACING)
        # Most stretches are clearly all rock or all air, and need no look at each block.
        if density(column, min(below, above), stop + slack) > margin:
            fill(column.solid, start, stop, 1)
        elif density(column, max(below, above), start - slack) > -margin:
            for y in range(start, stop):
                noise = mix(below, above, y % SPACING / SPACING)
                column.solid[y] = density(column, noise, terraced(column, step, y)) > 0.0


@kernel
def shape_column(land: Record, lattice: Record, column: Record, top_only: bool) -> None:
    """Fills in `solid`, `low` and `top` of a described column.

    With `top_only` it works downward, and takes all below the first rock that it finds for solid.
    """
    slack = column.terraces * land.biomes.items[column.biome].terrace_step / 2.0
    low = int(clamp(column.base - column.down - slack, 1.0, float(land.relief.ceiling)))
    top = int(min(column.base + column.up + slack, float(land.relief.ceiling)))
    fill(column.solid, 0, HEIGHT, 0)
    start = top + 1
    while top >= low and not column.solid[top]:
        if top < start:
            start = max(low, top - top % (2 * SPACING)) if top_only else low
            _shape_span(land, lattice, column, start, top)
        else:
            top -= 1
    fill(column.solid, 0, start, 1)
    column.top, column.low = top, start
    while column.solid[column.low]:
        column.low += 1
