"""The colours of sky and light at an hour of the day."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS
from game.play.surroundings import Medium

Colours = NDArray[np.float64]

# The sun's path leans south, so that north and south faces differ.
_LEAN = 0.42
# By the sun's height: zenith, horizon, glow around the sun, light from the sky, direct light.
_KEYS = {
    -0.25: [(2, 4, 12), (7, 10, 20), (0, 0, 0), (22, 26, 40), (8, 10, 15)],
    0.0: [(16, 22, 44), (72, 50, 46), (55, 26, 2), (48, 44, 52), (0, 0, 0)],
    0.12: [(26, 44, 76), (90, 74, 62), (34, 20, 0), (58, 56, 64), (62, 42, 18)],
    0.4: [(24, 50, 92), (72, 85, 98), (13, 10, 3), (72, 75, 82), (34, 29, 20)],
}
# How much of the sky's light each face gets, in the order of NORMALS.
_SKY_SHARE = np.array([0.88, 0.88, 1.0, 0.8, 1.02, 1.02])


class Daylight(NamedTuple):
    """Each field is the shader input of the same name."""

    sun: Colours
    zenith: Colours
    horizon: Colours
    glow: Colours
    sun_disc: Colours
    moon_disc: Colours
    skylight: Colours
    sunlight: Colours
    hue: Colours


def daylight(hour: float) -> Daylight:
    """The sun rises in the east at 6 and sets at 18."""
    angle = (hour - 6) / 12 * math.pi
    sun = np.array([math.cos(angle), math.sin(angle), _LEAN * math.sin(angle)])
    sun /= np.linalg.norm(sun)
    table = np.array(list(_KEYS.values())).reshape(len(_KEYS), -1) / 100
    blended = [np.interp(sun[1], list(_KEYS), channel) for channel in table.T]
    zenith, horizon, glow, ambient, direct = np.reshape(blended, (-1, 3))
    facing = np.maximum(NORMALS @ (sun if sun[1] >= 0 else -sun), 0)
    return Daylight(
        sun,
        zenith,
        horizon,
        glow,
        sun_disc=np.array([1.0, 0.92, 0.7]),
        moon_disc=np.array([0.72, 0.74, 0.72]),
        skylight=_SKY_SHARE[:, None] * ambient,
        sunlight=facing[:, None] * direct,
        hue=(ambient + direct / 2) / (ambient + direct / 2)[1],
    )


def enclosed(light: Daylight, murk: Colours, filtered: Colours) -> Daylight:
    """The same light seen through the colour `filtered`, with `murk` in place of the sky."""
    black = np.zeros(3)
    return light._replace(
        zenith=murk,
        horizon=murk,
        glow=black,
        sun_disc=black,
        moon_disc=black,
        skylight=light.skylight * filtered,
        sunlight=light.sunlight * filtered,
        hue=light.hue * filtered / filtered[1],
    )


def seen_through(medium: Medium, light: Daylight) -> Daylight:
    if medium is Medium.WATER:
        blue = np.array([0.85, 1.15, 1.35])
        return enclosed(light, light.horizon * np.array([0.2, 0.48, 0.62]), blue)
    if medium is Medium.LAVA:
        return enclosed(light, np.array([0.85, 0.3, 0.04]), np.ones(3))
    if medium is Medium.CAVE:
        return enclosed(light, np.array([0.03, 0.03, 0.045]), np.ones(3))
    return light
