"""A planet's elevation as plainly as it can be written, to time and test the kernels against."""

from collections.abc import Callable, Sequence

from game.terrain.planet.schema import NoiseLayer

Noise = Callable[[float, float, float], float]


def _value(noise: Noise, layer: NoiseLayer, point: Sequence[float]) -> float:
    (x, y, z), (east, up, south) = point, layer.centre
    total, frequency, amplitude = 0.0, layer.base_roughness, 1.0
    for _ in range(layer.octaves):
        value = noise(x * frequency + east, y * frequency + up, z * frequency + south)
        total += (value + 1) / 2 * amplitude
        frequency *= layer.roughness
        amplitude *= layer.persistence
    return max(0.0, total - layer.min_value) * layer.strength


def plain_elevation(noise: Noise, layers: Sequence[NoiseLayer], point: Sequence[float]) -> float:
    values = [_value(noise, layer, point) for layer in layers]
    return sum(
        value * (values[0] if layer.use_first_layer_as_mask else 1)
        for layer, value in zip(layers, values, strict=True)
        if layer.enabled
    )
