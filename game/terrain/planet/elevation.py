"""How high a planet is at each point of the unit sphere."""

from game.compiled import Record, kernel
from game.noise.simplex import noise3
from game.space import Point

# The depth of the sea where no layer could ever rise.
_BOTTOMLESS = 10.0


@kernel
def layer_excess(tables: Record, layer: Record, point: Point) -> float:
    """How far the sum of the layer's octaves lies above its `min_value`."""
    total, frequency, amplitude, centre = 0.0, layer.base_roughness, 1.0, layer.centre.items
    for _ in range(layer.octaves):
        x, y, z = point[0] * frequency, point[1] * frequency, point[2] * frequency
        total += (noise3(tables, x + centre[0], y + centre[1], z + centre[2]) + 1) / 2 * amplitude
        frequency *= layer.roughness
        amplitude *= layer.persistence
    return float(total - layer.min_value)


@kernel
def elevation_and_depth(tables: Record, planet: Record, point: Point) -> tuple[float, float]:
    """One of them is 0. The depth is how far the noise is from making any land here."""
    first = layer_excess(tables, planet.layers.items[0], point)
    mask = max(0.0, first) * planet.layers.items[0].strength
    elevation, depth = 0.0, _BOTTOMLESS
    for index in range(planet.layers.count):
        layer = planet.layers.items[index]
        if not layer.enabled or layer.strength == 0.0:
            continue
        masked = layer.use_first_layer_as_mask
        if masked and mask == 0.0:
            depth = min(depth, -first) if first < 0.0 else depth
            continue
        excess = first if index == 0 else layer_excess(tables, layer, point)
        elevation += max(0.0, excess) * layer.strength * (mask if masked else 1.0)
        depth = min(depth, max(0.0, -excess))
    return elevation, depth
