"""Noise as a recipe describes it: a wavelength, octaves, and an offset of its own."""

from math import sqrt

from game.compiled import Record, kernel
from game.noise.simplex import noise2, noise3

# Not quite 2, and shifted, so that the octaves' grids never line up.
LACUNARITY = 2.03
OCTAVE_SHIFT = 17.31


@kernel
def fractal(tables: Record, noise: Record, x: float, z: float) -> float:
    """A sum of octaves, scaled to the deviation of one, so that adding detail adds no height."""
    u = x / noise.wavelength + noise.offset[0]
    v = z / noise.wavelength + noise.offset[2]
    total, power, amplitude = 0.0, 0.0, 1.0
    for _ in range(noise.octaves):
        total += amplitude * noise2(tables, u, v)
        power += amplitude * amplitude
        amplitude *= noise.gain
        u, v = u * LACUNARITY + OCTAVE_SHIFT, v * LACUNARITY - OCTAVE_SHIFT
    return total / sqrt(power)


@kernel
def ridged(tables: Record, noise: Record, x: float, z: float) -> float:
    """Sharp crests, in 0..1. Finer octaves ride on the crests and leave the valleys smooth."""
    u = x / noise.wavelength + noise.offset[0]
    v = z / noise.wavelength + noise.offset[2]
    total, most, amplitude, weight = 0.0, 0.0, 1.0, 1.0
    for _ in range(noise.octaves):
        crest = max(0.0, 1.0 - 1.15 * abs(noise2(tables, u, v)))
        crest *= crest * weight
        total += amplitude * crest
        most += amplitude
        weight = min(1.0, 1.6 * crest)
        amplitude *= noise.gain
        u, v = u * LACUNARITY + OCTAVE_SHIFT, v * LACUNARITY - OCTAVE_SHIFT
    return total / most


@kernel
def volume(tables: Record, noise: Record, x: float, y: float, z: float) -> float:
    """3D noise times its amplitude. A `fold` turns its zero surface into standing fins."""
    value = noise3(
        tables,
        x / noise.wavelength + noise.offset[0],
        y / (noise.wavelength * noise.stretch) + noise.offset[1],
        z / noise.wavelength + noise.offset[2],
    )
    folded = 0.45 - 1.8 * abs(value)
    return float(noise.amplitude * (value + noise.fold * (folded - value)))
