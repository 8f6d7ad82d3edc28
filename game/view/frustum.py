"""What the camera can see."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.play.looking import Look
from game.space import Point

# In a full circle. Each is about three pixels wide.
FANS = 1024
_FAN_ANGLE = 2 * math.pi / FANS
_ANGLES = (np.arange(FANS) + 0.5) * _FAN_ANGLE
_HEADINGS = np.stack([-np.sin(_ANGLES), np.cos(_ANGLES)], axis=1)


class Frustum(NamedTuple):
    eye: Point
    look: Look
    # The tangents of half the view, across and up.
    half_view: tuple[float, float]
    # Fog hides all that is farther, as seen from above.
    reach: float = 1.0

    def fans(self) -> NDArray[np.float64]:
        """Level directions [fan, x/z] across the whole view, and a little past it."""
        (across, up), pitch = self.half_view, math.radians(abs(self.look.pitch))
        ahead = math.cos(pitch) - up * math.sin(pitch)
        half = math.atan(across / ahead) if ahead > 0 else math.pi
        yaw = math.radians(self.look.yaw)
        # They keep their directions as the view turns, so that nothing flickers.
        first, last = (
            math.floor((yaw - half) / _FAN_ANGLE) - 1,
            math.ceil((yaw + half) / _FAN_ANGLE),
        )
        return _HEADINGS[np.arange(first, last + 1) % FANS]

    def sees(self, low: NDArray[np.float64], high: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Which boxes may be in view. Their corners are [box, axis], measured from the eye."""
        forward, edges = np.array(self.look.forward), np.array([self.look.right, self.look.up])
        leaning = np.outer(self.half_view, forward)
        inward = np.concatenate([leaning + edges, leaning - edges]).T
        deepest = high @ np.maximum(inward, 0) + low @ np.minimum(inward, 0)
        seen: NDArray[np.bool_] = (deepest >= 0).all(axis=1)
        return seen
