"""The colours of sky and light at an hour of the day."""

import math
from bisect import bisect
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS

Colours = NDArray[np.float64]
Keys = dict[float, list[int | tuple[int, int, int]]]

# The sun's path leans south, so that north and south faces differ.
_LEAN = 0.4
_EAST, _NOON = np.array([1.0, 0, 0]), np.array([0, math.cos(_LEAN), math.sin(_LEAN)])
POLE = np.cross(_EAST, _NOON)
# Both by the sun's height, and in hundredths. Zenith, horizon, glow around the sun, and stars:
_SKY: Keys = {
    -1.0: [(1, 3, 9), (6, 9, 18), 0, 100],
    -0.3: [(2, 4, 12), (7, 10, 21), 0, 100],
    -0.12: [(7, 10, 28), (24, 21, 38), (52, 17, 4), 50],
    0.0: [(17, 24, 52), (56, 43, 54), (72, 28, -22), 1],
    0.1: [(24, 40, 74), (76, 65, 64), (44, 20, -22), 0],
    0.38: [(24, 50, 92), (72, 85, 98), (13, 9, 0), 0],
    1.0: [(24, 50, 92), (72, 85, 98), (11, 9, 2), 0],
}
# Light from the sky, direct light, the sun's disc and the moon's:
_LIGHT: Keys = {
    -1.0: [(17, 21, 33), (9, 12, 17), 0, (84, 86, 82)],
    -0.3: [(17, 21, 33), (8, 10, 15), 0, (84, 86, 82)],
    -0.12: [(28, 28, 42), (2, 3, 5), 0, (74, 74, 66)],
    0.0: [(50, 45, 55), 0, (100, 48, 16), 50],
    0.1: [(60, 56, 64), (68, 40, 14), (90, 66, 34), 0],
    0.38: [(73, 75, 81), (35, 30, 21), (100, 92, 70), 0],
    1.0: [(73, 75, 81), (32, 28, 21), (100, 92, 70), 0],
}
_HEIGHTS = list(_SKY)
_ROWS = [_SKY[height] + _LIGHT[height] for height in _HEIGHTS]
_TABLE = np.array([[np.broadcast_to(colour, 3) for colour in row] for row in _ROWS]) / 100
# How much of the sky's light each face gets, in the order of NORMALS.
_SKY_SHARE = np.array([0.86, 0.86, 1.0, 0.74, 0.98, 0.98])[:, None]
_BLACK = np.zeros(3)


class Daylight(NamedTuple):
    """Each field is the shader input of the same name."""

    sun: Colours
    shining: Colours
    zenith: Colours
    horizon: Colours
    glow: Colours
    sun_disc: Colours
    moon_disc: Colours
    starlight: Colours
    glint: Colours
    skylight: Colours
    sunlight: Colours


def daylight(hour: float) -> Daylight:
    """The sun rises in the east at 6 and sets at 18."""
    angle = (hour - 6) / 12 * math.pi
    sun = math.cos(angle) * _EAST + math.sin(angle) * _NOON
    above = bisect(_HEIGHTS, sun[1])
    share = (sun[1] - _HEIGHTS[above - 1]) / (_HEIGHTS[above] - _HEIGHTS[above - 1])
    colours = _TABLE[above - 1] + share * (_TABLE[above] - _TABLE[above - 1])
    zenith, horizon, glow, starlight, ambient, direct, sun_disc, moon_disc = colours
    shining, glint = (sun, sun_disc) if sun[1] >= 0 else (-sun, 0.5 * moon_disc)
    return Daylight(
        sun,
        shining,
        zenith,
        horizon,
        glow,
        sun_disc,
        moon_disc,
        starlight,
        glint * min(12 * shining[1], 0.8),
        skylight=_SKY_SHARE * ambient,
        sunlight=np.maximum(NORMALS @ shining, 0)[:, None] * direct,
    )


def enclosed(light: Daylight, murk: Colours, share: float = 1.0) -> Daylight:
    """The same light, with `murk` in place of that share of the sky."""
    hidden = dict.fromkeys(("glow", "sun_disc", "moon_disc", "starlight"), _BLACK)
    return light._replace(
        **{
            name: getattr(light, name) * (1 - share) + colour * share
            for name, colour in (hidden | {"zenith": murk, "horizon": murk}).items()
        }
    )


def under_water(light: Daylight, daylit: float) -> Daylight:
    """`daylit` is how much daylight reaches the eye, from 0 to 1."""
    blue = np.array([0.78, 1.08, 1.25])
    murk = light.skylight[2] * np.array([0.16, 0.52, 0.78]) * (0.4 + 0.6 * daylit)
    return enclosed(light, murk)._replace(
        skylight=light.skylight * blue, sunlight=light.sunlight * blue
    )
