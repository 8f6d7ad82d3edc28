"""Rivers: valleys along the zero line of a noise, cut down to just below sea level."""

from game.compiled import Record, kernel
from game.noise.curves import mix, smoothstep
from game.noise.fractal import fractal


@kernel
def cut_river(land: Record, base: float, strength: float, x: int, z: int) -> tuple[float, float]:
    """The base height with the valley cut in, and the share of the 3D noise that is left there."""
    rivers = land.rivers
    if strength == 0.0 or rivers.width == 0.0:
        return base, 1.0
    away = abs(fractal(land.tables, rivers.noise, float(x), float(z)))
    if away >= rivers.width + rivers.valley:
        return base, 1.0
    bed = land.sea_level - rivers.depth * (1.0 - smoothstep(0.0, 2.0 * rivers.width, away))
    valley = strength * (1.0 - smoothstep(rivers.width, rivers.width + rivers.valley, away))
    return mix(base, min(base, bed), valley), 1.0 - 0.95 * valley
