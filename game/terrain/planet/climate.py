"""The climate that a planet gives to the flat world around its landing spot."""

from game.compiled import Record, kernel
from game.noise.curves import mix, smoothstep
from game.noise.simplex import noise3
from game.space import Point
from game.terrain.planet.elevation import elevation_and_depth
from game.terrain.planet.schema import BLOCKS_PER_KILOMETRE


@kernel
def point_under(planet: Record, x: int, z: int) -> Point:
    """By stereographic projection, which keeps shapes and needs no sines. North is toward -z."""
    across = 2.0 * BLOCKS_PER_KILOMETRE * planet.radius
    u, v, axes = x / across, z / across, planet.landing.axes
    shrink = 1.0 / (1.0 + u * u + v * v)
    east, up, south = 2.0 * u * shrink, 2.0 * shrink - 1.0, 2.0 * v * shrink
    return (
        east * axes[0, 0] + up * axes[1, 0] + south * axes[2, 0],
        east * axes[0, 1] + up * axes[1, 1] + south * axes[2, 1],
        east * axes[0, 2] + up * axes[1, 2] + south * axes[2, 2],
    )


@kernel
def temperature(tables: Record, planet: Record, point: Point) -> float:
    """A. `point[1]` is the sine of the latitude."""
    x, y, z = point
    ragged = noise3(tables, 3.1 * x + 40.0, 3.1 * y, 3.1 * z)
    ragged += 0.4 * noise3(tables, 11.3 * x, 11.3 * y + 40.0, 11.3 * z)
    weather = planet.weather
    return float(mix(weather.equator, weather.poles, y * y) + weather.ragged * ragged)


@kernel
def height_value(planet: Record, elevation: float, depth: float) -> float:
    """C: 1 on the coast, 2 where the globe turns to rock, and never quite 0 or 3."""
    risen, sunk = elevation / planet.heights.rock, 2.0 * depth / planet.heights.deep_sea
    return float(1.0 + 2.0 * risen / (1.0 + risen) - sunk / (1.0 + sunk))


@kernel
def planet_climate(tables: Record, planet: Record, x: int, z: int) -> tuple[float, float]:
    """A and C, without their border noise."""
    point = point_under(planet, x, z)
    elevation, depth = elevation_and_depth(tables, planet, point)
    warmth, snow = temperature(tables, planet, point), planet.heights.snow
    alpine = smoothstep(0.6 * snow, 1.15 * snow, elevation)
    return mix(warmth, min(warmth, planet.weather.peaks), alpine), height_value(
        planet, elevation, depth
    )
