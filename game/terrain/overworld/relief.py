"""The base height that the 3D noise works around."""

from math import floor

from game.compiled import Record, kernel
from game.noise.curves import clamp, mix, smoothstep
from game.noise.fractal import fractal, ridged

# Ridges rise from a little below the height that they are added to.
RIDGE_FOOT = 0.3
# The lowest dry flat lies this far above the sea: between two blocks, and clear of the beach.
FLAT_OVER_SEA = 2.5


@kernel
def level_below(land: Record, c: float) -> tuple[int, float]:
    """The row of `relief.levels` at or below `c`, and how far `c` is toward the next."""
    levels = land.relief.levels
    upper = 1
    while upper < levels.count - 1 and levels.items[upper].c < c:
        upper += 1
    low, high = levels.items[upper - 1], levels.items[upper]
    return upper - 1, clamp((c - low.c) / (high.c - low.c), 0.0, 1.0)


@kernel
def gather_into_flats(land: Record, height: float) -> float:
    """Turns an even slope into level ground with banks between."""
    first = land.sea_level + FLAT_OVER_SEA
    steps = (height - first) / land.relief.flat_step
    whole = floor(steps)
    return float(first + (whole + smoothstep(0.28, 0.72, steps - whole)) * land.relief.flat_step)


@kernel
def base_height(land: Record, smooth_c: float, hilliness: float, x: int, z: int) -> float:
    """Continuous over the whole world. `hilliness` is the share of the height noise to add."""
    row, share = level_below(land, smooth_c)
    low, high = land.relief.levels.items[row], land.relief.levels.items[row + 1]
    height = mix(float(low.height), float(high.height), share)
    hills = fractal(land.tables, land.relief.hills, float(x), float(z))
    height += mix(low.hills, high.hills, share) * hills * hilliness
    ridges = mix(low.ridges, high.ridges, share)
    if ridges > 0.0:
        crest = ridged(land.tables, land.relief.ridges, float(x), float(z))
        height += ridges * (crest - RIDGE_FOOT)
    return mix(height, gather_into_flats(land, height), mix(low.flats, high.flats, share))


@kernel
def biome_lift(land: Record, biome: Record, base: float) -> float:
    """How far above the base height the heart of `biome` lies."""
    return float((land.sea_level - base) * biome.to_sea_level + biome.lift)


@kernel
def biome_ridges(land: Record, biome: Record, x: int, z: int) -> float:
    if biome.ridges == 0.0:
        return 0.0
    crest = ridged(land.tables, biome.ridge_noise, float(x), float(z))
    return float(biome.ridges * (crest - RIDGE_FOOT))


@kernel
def under_ceiling(land: Record, height: float) -> float:
    """Squeezes the highest peaks instead of cutting them off, and keeps the sea floor above 0."""
    start = 0.75 * land.relief.ceiling
    room = 0.2 * land.relief.ceiling
    excess = max(0.0, height - start)
    return float(max(2.0, min(height, start) + room * excess / (room + excess)))
