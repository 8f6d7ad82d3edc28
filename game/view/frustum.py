"""What the camera can see."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import Packed
from game.play.looking import Look
from game.sight.camera import CAMERA
from game.sight.fans import FAN_ANGLE
from game.space import Point


class Frustum(NamedTuple):
    eye: Point
    look: Look
    # The tangents of half the view, across and up.
    half_view: tuple[float, float]
    # Fog hides all that is farther, as seen from above.
    reach: float = 1.0
    # Beyond the first no plant is left, and beyond the second a face has one colour.
    detail_distance: float = math.inf
    textured_distance: float = math.inf

    def packed(self, is_outside: bool = False) -> Packed:
        look, (across, up) = self.look, self.half_view
        forward = look.forward
        sides = [
            [half * ahead + way * aside for ahead, aside in zip(forward, edge, strict=True)]
            for half, edge in ((up, look.up), (across, look.right))
            for way in (1, -1)
        ]
        pitch = math.radians(abs(look.pitch))
        ahead = math.cos(pitch) - up * math.sin(pitch)
        # A little past the view, for what lies between its edge and the last fan in it.
        least_cosine = math.cos(math.atan(across / ahead) + 2 * FAN_ANGLE) if ahead > 0 else -2
        distances = (self.reach, self.detail_distance, self.textured_distance)
        return np.array(
            [(self.eye, sides, look.heading, least_cosine, *distances, is_outside)], CAMERA
        )
