"""Height maps, islands and the tile map."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import Record, kernel
from game.noise.hashes import chance
from game.noise.simplex import NOISE_PERIOD, noise2, permutation

Field = NDArray[np.float64]
WATER, SAND, GRASS, FOREST = range(4)


class FractalNoise(NamedTuple):
    seed: int
    frequency: float = 0.01
    octaves: int = 4
    amplitude: float = 0.5
    lacunarity: float = 2.0
    gain: float = 0.5


@kernel
def _add_octave(
    tables: Record,
    grid: tuple[int, int, int],
    wave: tuple[float, float, float],
    amplitude: float,
    field: Field,
) -> None:
    """Adds to field[x, z]. `grid` is (x, z, step), and `wave` is two offsets and the frequency."""
    (x, z, step), (u, v, frequency) = grid, wave
    for i in range(field.shape[0]):
        for j in range(field.shape[1]):
            at = (x + i * step) * frequency + u, (z + j * step) * frequency + v
            field[i, j] += amplitude * noise2(tables, at[0], at[1])


def height_map(noise: FractalNoise, origin: tuple[int, int], step: int, size: int) -> Field:
    """The sum of the octaves at size × size columns, `step` blocks apart from `origin`."""
    field, tables = np.zeros((size, size)), permutation(noise.seed)
    frequency, amplitude = float(noise.frequency), float(noise.amplitude)
    for octave in range(noise.octaves):
        # Noise is 0 at its origin, whatever the seed.
        u, v = (NOISE_PERIOD * chance(noise.seed, octave, axis, 0) for axis in range(2))
        _add_octave(tables, (*origin, step), (u, v, frequency), amplitude, field)
        frequency, amplitude = frequency * noise.lacunarity, amplitude * noise.gain
    return field


def island_falloff(radius: float, origin: tuple[int, int], step: int, size: int) -> Field:
    """0 at the world's origin, rising ever faster to 1 at `radius` and staying there."""
    x, z = (start + step * np.arange(size, dtype=np.float64) for start in origin)
    falloff: Field = np.minimum((x[:, None] * x[:, None] + z * z) / (radius * radius), 1.0)
    return falloff


def tile_values(noise: FractalNoise, size: int) -> Field:
    """A height map, stretched so that its lowest value is exactly 0 and its highest exactly 1."""
    field = height_map(noise, (0, 0), 1, size)
    stretched: Field = (field - field.min()) / (np.ptp(field) or 1.0)
    return stretched


def tile_map(
    values: Field, water: float = 0.35, sand: float = 0.45, grass: float = 0.6
) -> NDArray[np.intp]:
    """WATER, SAND or GRASS up to and including each limit, and FOREST above."""
    return np.digitize(values, (water, sand, grass), right=True)
