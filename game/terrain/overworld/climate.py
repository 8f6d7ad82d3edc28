"""Which biome lies where, and how its noise fades toward its border."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from game.compiled import Packed, Record, kernel
from game.noise.curves import clamp
from game.noise.fractal import fractal
from game.noise.hashes import chance
from game.space import Spot
from game.terrain.overworld.schema import BANDS
from game.terrain.planet.climate import planet_climate


@kernel
def broad_value(land: Record, axis: Record, x: int, z: int) -> float:
    """A, B or C in 0..3, without the border noise."""
    # Scaled so that the curve below passes 1 and 2 where the noise is ±third.
    raw = fractal(land.tables, axis.noise, float(x), float(z)) / (land.climate.third * sqrt(8.0))
    return float(1.5 + 1.5 * raw / sqrt(1.0 + raw * raw))


@kernel
def wound(land: Record, axis: Record, broad: float, x: int, z: int) -> float:
    return float(broad + axis.winding * fractal(land.tables, axis.border, float(x), float(z)))


@kernel
def climate_at(land: Record, x: int, z: int) -> tuple[float, float, float, float]:
    """A, B and C with their border noise, then C without it."""
    climate = land.climate
    b = broad_value(land, climate.moisture, x, z) + land.planet.weather.wetness
    if land.planet.layers.count > 0:
        a, c = planet_climate(land.tables, land.planet, x, z)
    else:
        a, c = broad_value(land, climate.temperature, x, z), broad_value(land, climate.height, x, z)
    return (
        wound(land, climate.temperature, a, x, z),
        wound(land, climate.moisture, b, x, z),
        wound(land, climate.height, c, x, z),
        c,
    )


@kernel
def band_of(value: float) -> int:
    return int(clamp(value, 0.0, BANDS - 1.0))


@kernel
def biome_of(a: float, b: float, c: float) -> int:
    return (band_of(a) * BANDS + band_of(b)) * BANDS + band_of(c)


@kernel
def read_biomes(packed: Packed, grid: tuple[int, int, int], biomes: NDArray[np.uint16]) -> None:
    """Writes biomes[x, z]. `grid` is x and z of the first, and the step."""
    land = packed[0]
    for i in range(biomes.shape[0]):
        for j in range(biomes.shape[1]):
            a, b, c, _ = climate_at(land, grid[0] + i * grid[2], grid[1] + j * grid[2])
            biomes[i, j] = biome_of(a, b, c)


def biome_map(
    packed: Packed, origin: Spot, step: int, shape: tuple[int, int]
) -> NDArray[np.uint16]:
    biomes = np.empty(shape, np.uint16)
    read_biomes(packed, (*origin, step), biomes)
    return biomes


@kernel
def frayed_biome(land: Record, a: float, b: float, c: float, x: int, z: int) -> int:
    """The biome whose soil a column takes. Near a border it may be the neighbour."""
    salt = land.climate.salt
    shift = land.climate.fray * (chance(salt, x, 0, z) - chance(salt, x, 1, z))
    return biome_of(a + shift, b + shift, c + shift)


@kernel
def nearness_to_centre(value: float) -> float:
    """1 at the centre of a band and 0 at a border. The outer ends, 0 and 3, are not borders."""
    return min(1.0, 2.0 * min(abs(value - 1.0), abs(value - 2.0)))


@kernel
def raw_multiplier(a: float, b: float, c: float) -> float:
    return nearness_to_centre(a) * nearness_to_centre(b) * nearness_to_centre(c)


@kernel
def biome_multiplier(raw: float, inflection: float) -> float:
    """Four smoothly joined quadratics: 0 at 0, steepest at `inflection`, 1 from 7 times that."""
    along = raw / inflection
    if along < 1.0:
        return 0.4 * along * along
    if along < 2.0:
        return 0.4 + (along - 1.0) * (0.8 - 0.35 * (along - 1.0))
    if along < 4.0:
        return 0.85 + (along - 2.0) * (0.1 - 0.02 * (along - 2.0))
    left = max(0.0, 7.0 - along)
    return 1.0 - left * left / 300.0


@kernel
def multipliers(land: Record, raw: float, x: int, z: int) -> tuple[float, float]:
    """For a biome's main noise, and for its fine ones."""
    wobble = fractal(land.tables, land.fade.noise, float(x), float(z))
    width = max(1.0 + land.fade.variation * 2.0 * wobble, 0.25)
    gentle, steep = land.fade.gentle * width, land.fade.steep * width
    return biome_multiplier(raw, gentle), biome_multiplier(raw, steep)
